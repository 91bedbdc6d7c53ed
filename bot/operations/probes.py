"""/healthz, /readyz and /metrics."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST

from bot.operations.metrics import Metered
from bot.settings import Settings, reveal

type Probe = Callable[[], Awaitable[bool]]


def probes(settings: Settings, metered: Metered, readiness: Mapping[str, Probe]) -> APIRouter:
    router = APIRouter()
    token = reveal(settings.metrics_token)
    is_local = settings.host in ("127.0.0.1", "::1", "localhost") and not settings.public_url

    @router.get("/healthz")
    async def alive() -> dict[str, bool]:
        return {"alive": True}

    @router.get("/readyz")
    async def ready() -> Response:
        states = {name: await probe() for name, probe in readiness.items()}
        return JSONResponse(states, HTTPStatus.OK if all(states.values()) else HTTPStatus.SERVICE_UNAVAILABLE)

    @router.get("/metrics")
    async def metrics(authorization: Annotated[str, Header()] = "") -> Response:
        if not (secrets.compare_digest(authorization.encode(), f"Bearer {token}".encode()) if token else is_local):
            raise HTTPException(HTTPStatus.UNAUTHORIZED, "Set FACTSTOP_METRICS_TOKEN, and send it as a bearer token.")
        return Response(await metered.exposition(), media_type=CONTENT_TYPE_LATEST)

    return router
