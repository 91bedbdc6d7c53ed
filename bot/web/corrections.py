"""What has been decided: the corrections and the log."""

import asyncio

from fastapi import APIRouter, Response

from bot.review.files import as_csv
from bot.store.corrections import CorrectionStore
from bot.store.decision_log import LogStore
from bot.store.tables.corrections import CorrectionState
from bot.web.pages import PAGE_SIZE, Paging, after, offset_of, page
from bot.web.visits import Number, PageNumber, Visiting

MAX_SEARCH_CHARS = 200

router = APIRouter()


@router.get("/corrections")
async def show_corrections(
    visit: Visiting, state: CorrectionState = CorrectionState.LIVE, q: str = "", page_number: PageNumber = 1
) -> Response:
    search = q[:MAX_SEARCH_CHARS]
    rows, total = await CorrectionStore(visit.engine).page(state, search, offset_of(page_number), PAGE_SIZE)
    return await page(visit, "corrections", rows=rows, paging=Paging(page_number, total), state=state, q=search)


@router.get("/corrections.csv")
async def export(visit: Visiting) -> Response:
    content = await asyncio.to_thread(as_csv, await CorrectionStore(visit.engine).live())
    headers = {"Content-Disposition": 'attachment; filename="corrections.csv"'}
    return Response(content, headers=headers, media_type="text/csv")


@router.post("/corrections/{number}/withdraw")
async def withdraw(visit: Visiting, number: Number) -> Response:
    return after(await visit.decisions.withdraw(number), "/corrections")


@router.get("/log")
async def show_log(visit: Visiting, page_number: PageNumber = 1) -> Response:
    maintainers = visit.site.settings.maintainers
    entries, total = await LogStore(visit.engine).page(maintainers, offset_of(page_number), PAGE_SIZE)
    blocks = await visit.decisions.blocks()
    return await page(visit, "log", entries=entries, paging=Paging(page_number, total), blocks=blocks)


@router.post("/log/{number}/undo")
async def undo(visit: Visiting, number: Number) -> Response:
    return after(await visit.decisions.undo(number), "/log" if "from_log" in visit.fields else "/")
