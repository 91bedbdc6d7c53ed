"""The console as an application. It guards its own routes only, so that others can be added to it."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from sqlalchemy import Engine
from starlette.exceptions import HTTPException

from bot.core.checker import Checker
from bot.core.waiting import PASSING_FAULTS
from bot.review.queue import DecisionError
from bot.settings import Settings
from bot.web import claims, corrections, dashboard, queue, sign_in, trial
from bot.web.pages import problem
from bot.web.visits import MAX_FORM_BYTES, Site, visit

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def console(settings: Settings, engine: Engine, checker: Checker) -> FastAPI:
    # Nothing is built from the Host header, not even the redirect for a trailing slash.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = Site(settings, engine, checker)
    closed = APIRouter(dependencies=[Depends(visit)], max_body_size=MAX_FORM_BYTES)
    for pages in (queue, claims, corrections, dashboard, trial):
        closed.include_router(pages.router)
    app.include_router(closed)
    app.include_router(sign_in.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.middleware("http")(_with_headers)
    for kind in (HTTPException, DecisionError, RequestValidationError, ValidationError, *PASSING_FAULTS):
        app.add_exception_handler(kind, _explain)
    return app


async def _with_headers(request: Request, respond: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await respond(request)
    response.headers.update(HEADERS)
    return response


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(request, error.status_code, error.detail)
    if isinstance(error, DecisionError):
        return problem(request, 409, str(error))
    if isinstance(error, PASSING_FAULTS):
        return problem(request, 503, "The database or the workers are away. Try again in a minute.")
    return problem(request, 400, "That address or form is not one that the console made.")
