"""The queue, and the decisions that are about many claims."""

import asyncio
from collections.abc import Mapping

from fastapi import APIRouter, Response

from bot.review.bursts import Burst, bursts_in
from bot.review.queue import Filters, Item, Suggestion, queue_of
from bot.store.access import now, storable
from bot.store.queue import QueueStore
from bot.web.pages import PAGE_SIZE, Paging, after, offset_of, page
from bot.web.visits import PageNumber, Visiting

router = APIRouter()


@router.get("/")
async def show_queue(visit: Visiting, page_number: PageNumber = 1) -> Response:
    filters, seen = _filters(visit.request.query_params), now()
    items, bursts = await asyncio.to_thread(_arrange, await QueueStore(visit.engine).suggestions(), filters)
    return await page(
        visit,
        "queue",
        items=items[offset_of(page_number) :][:PAGE_SIZE],
        paging=Paging(page_number, len(items)),
        waiting=sum(len(item.suggestions) for item in items),
        bursts=bursts,
        filters=filters,
        # So that "reject these" never takes a flag that the maintainer has not seen.
        shown=filters.model_copy(update={"until": min(filters.until or seen, seen)}),
    )


@router.post("/reject")
async def reject(visit: Visiting) -> Response:
    return after(await visit.decisions.reject(_filters(visit.fields)))


@router.post("/block")
async def block(visit: Visiting) -> Response:
    return after(await visit.decisions.block(visit.fields.get("member", "")))


def _arrange(suggestions: list[Suggestion], filters: Filters) -> tuple[list[Item], list[Burst]]:
    return queue_of(filters.apply(suggestions)), bursts_in(suggestions) if filters == Filters() else []


def _filters(fields: Mapping[str, str]) -> Filters:
    return Filters.model_validate({name: storable(value) for name, value in fields.items() if value.strip()})
