"""Rendering. Every value is escaped, so a post stays text."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from babel.dates import format_timedelta
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.core.citing import NOTE_CHARS, URL_CHARS
from bot.review.queue import Filters
from bot.store.access import now
from bot.store.decision_log import LogStore, counted, describe
from bot.store.decisions import MAX_ID
from bot.store.pseudonyms import nickname
from bot.store.tables.review import DecisionRow
from bot.web import charts
from bot.web.visits import Visit
from inference.labels import Verdict
from retrieval.library.cleaning import MAX_TEXT_CHARACTERS
from retrieval.sources.addresses import site_of

PAGE_SIZE = 30
VERDICTS = {
    Verdict.TRUE: "True",
    Verdict.FALSE: "False",
    Verdict.MIXED: "Misleading",
    Verdict.UNVERIFIED: "Unverified",
    Verdict.NO_CLAIM: "No claim",
}


@dataclass(frozen=True)
class Paging:
    number: int  # From 1.
    total: int

    @property
    def pages(self) -> int:
        return max(1, math.ceil(self.total / PAGE_SIZE))


def offset_of(page: int) -> int:
    return (page - 1) * PAGE_SIZE


def _ago(moment: datetime) -> str:
    return format_timedelta(min(moment, now()) - now(), granularity="minute", add_direction=True, locale="en")


def _percent(confidence: float) -> str:
    return f"{min(confidence, 0.99):.0%}"  # As in replies, a model is never certain.


def _query(filters: Filters) -> dict[str, str]:
    return filters.model_dump(mode="json", exclude_defaults=True)


_TEMPLATES = Environment(
    loader=PackageLoader("bot.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters.update(
    ago=_ago,
    counted=counted,
    describe=describe,
    nickname=nickname,
    percent=_percent,
    query=_query,
    site=site_of,
    commas="{:,}".format,
)
_TEMPLATES.globals.update(
    VERDICTS=VERDICTS, MAX_WORDING=MAX_TEXT_CHARACTERS, MAX_NOTE=NOTE_CHARS, MAX_URL=URL_CHARS, charts=charts, now=now
)


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    def turned_to(page: int) -> str:
        kept = {name: value for name, value in request.query_params.items() if value and name != "done"}
        return f"?{urlencode(kept | {'page': page})}"

    shared = {"visit": getattr(request.state, "visit", None), "turned_to": turned_to, "done": None}
    html = _TEMPLATES.get_template(f"{template}.html").render(shared | values)
    return HTMLResponse(html.encode(errors="replace"), status)


async def page(visit: Visit, template: str, status: int = 200, **values: Any) -> Response:
    """With the decision that was just made, if the address names one."""
    number = visit.request.query_params.get("done", "")[: len(str(MAX_ID)) - 1]
    done = await LogStore(visit.engine).get(int(number)) if number.isdecimal() else None
    return render(visit.request, template, status, done=done, **values)


def problem(request: Request, status: int, message: str) -> Response:
    if status == 401:
        return render(request, "sign_in", status, token="", message="")
    return render(request, "problem", status, message=message)


def after(decision: DecisionRow, path: str = "/") -> Response:
    return RedirectResponse(f"{path}?done={decision.id}", 303)
