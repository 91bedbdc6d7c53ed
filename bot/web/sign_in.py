"""Signing in and out."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from bot.store.access import storable
from bot.store.sign_in import SESSION_LIFETIME, SignInStore
from bot.web.pages import render
from bot.web.visits import MAX_FORM_BYTES, Site, Visiting

router = APIRouter(max_body_size=MAX_FORM_BYTES)


@router.get("/sign-in")
def offer(request: Request, token: str = "") -> Response:
    """It takes a press to use the link up, as chat apps fetch links for their previews."""
    return render(request, "sign_in", token=token, message="")


@router.post("/sign-in")
async def sign_in(request: Request, token: Annotated[str, Form()] = "") -> Response:
    site: Site = request.app.state.site
    session = await SignInStore(site.engine).redeem(storable(token))
    if session is None:
        return render(request, "sign_in", 403, token="", message="That link has expired or has been used.")
    response = RedirectResponse("/", 303)
    response.set_cookie(
        site.cookie, session, int(SESSION_LIFETIME.total_seconds()), secure=site.is_https, httponly=True
    )
    return response


@router.post("/sign-out")
async def sign_out(visit: Visiting) -> Response:
    await SignInStore(visit.engine).sign_out(visit.token)
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(visit.site.cookie, secure=visit.site.is_https, httponly=True)
    return response
