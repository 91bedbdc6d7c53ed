"""How the bot and its models are doing."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from bot.store.dashboard import DashboardStore
from bot.store.models import ModelStore, VersionError
from bot.web.pages import after, page
from bot.web.visits import Number, Visit, Visiting
from inference.learning.base import base_version

MAX_DAYS = 90

router = APIRouter()


@router.get("/dashboard")
async def show_dashboard(visit: Visiting, days: Annotated[int, Query(ge=1, le=MAX_DAYS)] = 14) -> Response:
    return await page(visit, "dashboard", figures=await DashboardStore(visit.engine).figures(days), days=days)


@router.get("/models")
async def show_models(visit: Visiting) -> Response:
    return await page(visit, "models", versions=await (await _models(visit)).versions())


@router.post("/models/{number}/live")
async def make_live(visit: Visiting, number: Number) -> Response:
    try:
        await (await _models(visit)).make_live(number)
    except VersionError as error:
        raise HTTPException(409, str(error)) from None
    return after(await visit.decisions.note_model(number), "/models")


async def _models(visit: Visit) -> ModelStore:
    return ModelStore(visit.engine, await asyncio.to_thread(base_version, visit.site.settings.model))
