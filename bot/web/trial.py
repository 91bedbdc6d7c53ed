"""Trying a post, so that the product can be used with no bot token."""

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from bot.core.checker import MAX_PICTURE_BYTES, CheckRequest, CheckResult, Platform, RefusedError, Search, key_of
from bot.core.compose import compose
from bot.web.pages import page
from bot.web.visits import Visit, Visiting

MAX_TEXT_BYTES = 1_000_000

router = APIRouter()


@router.get("/try")
async def show_form(visit: Visiting) -> Response:
    return await page(visit, "trial", text="", result=None, error="")


@router.post("/try", max_body_size=MAX_PICTURE_BYTES + MAX_TEXT_BYTES)
async def try_post(visit: Visiting) -> Response:
    text = visit.fields.get("text", "").replace("\r\n", "\n")
    try:
        result = await _check(visit, text)
    except RefusedError as refusal:
        return await page(visit, "trial", 400, text=text, result=None, error=str(refusal))
    claim = result.about or text
    return await page(
        visit, "trial", text=text, result=result, error="", reply=compose(result), claim=claim, key=key_of(claim)
    )


async def _check(visit: Visit, text: str) -> CheckResult:
    upload = visit.form.get("picture")
    picture = await upload.read() if isinstance(upload, UploadFile) else b""
    if not (text.strip() or picture):
        raise RefusedError("Type or paste a post, or choose a picture.")
    if len(picture) > MAX_PICTURE_BYTES:
        raise RefusedError(f"A picture may have at most {MAX_PICTURE_BYTES // 10**6} MB.")
    search = Search.ALLOWED if "search" in visit.fields else Search.UNLESS_PERSONAL
    request = CheckRequest(text=text, pictures=[picture] if picture else [], search=search, platform=Platform.WEB)
    return await visit.site.checker.check(request)
