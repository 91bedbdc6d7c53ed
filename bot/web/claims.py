"""One claim: what members say of it, what the bot read, and the form that corrects it."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Response

from bot.review.draft import KEY_PATTERN, read_draft
from bot.review.queue import Filters
from bot.store.queue import QueueStore
from bot.web.pages import after, page
from bot.web.visits import Visit, Visiting
from retrieval.library.report import BrokenRecordError

FLAGS_SHOWN = 50
TYPED = ("text", "label", "note", "url")

Key = Annotated[str, Path(pattern=KEY_PATTERN)]
router = APIRouter()


@router.get("/claims/{key}")
async def show_claim(visit: Visiting, key: Key) -> Response:
    return await _claim_page(visit, key)


@router.post("/claims/{key}")
async def approve(visit: Visiting, key: Key) -> Response:
    typed = {name: visit.fields.get(name, "") for name in TYPED}
    try:
        draft = read_draft(typed)
    except BrokenRecordError as error:
        return await _claim_page(visit, key, typed, f"Not saved: {error}.")
    seen = Filters.model_validate({"until": visit.fields.get("until")}).until
    return after(await visit.decisions.approve(key, draft, seen))


async def _claim_page(visit: Visit, key: str, typed: dict[str, str] | None = None, error: str = "") -> Response:
    claim = await QueueStore(visit.engine).claim(key)
    if not (claim.item or claim.checks or claim.correction or typed):
        raise HTTPException(404, "Nothing is kept of that claim. It may have been erased.")
    flags = sorted(claim.item.of_kind("flag") if claim.item else [], key=lambda f: (not f.reason, -f.reliability))
    return await page(
        visit,
        "claim",
        400 if error else 200,
        claim=claim,
        flags=flags[:FLAGS_SHOWN],
        more_flags=len(flags[FLAGS_SHOWN:]),
        typed=typed or claim.suggested.as_line(),
        error=error,
    )
