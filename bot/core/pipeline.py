"""The check itself, cheapest step first: read, recall, select, search, examine, read deeper."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from bot.core.checker import CheckRequest, CheckResult, Occasion, Platform
from bot.core.examiners import PATIENCE_S, Examiners
from bot.core.finding import Findings, combine, unread
from bot.core.language import speaking
from bot.core.model_thread import ModelThread, gives_way
from bot.core.notes import Note
from bot.core.post import Post
from bot.core.reading import Reader
from bot.core.recalling import Recaller
from bot.core.selection import Selection, Selector
from bot.core.settling import Settler
from inference.labels import Verdict
from retrieval.library.library import Library
from retrieval.records import Evidence


def today() -> date:
    return datetime.now(UTC).date()


@dataclass
class Pipeline:
    """The `Checker` that runs where the models are. It stores nothing."""

    reader: Reader
    selector: Selector
    recaller: Recaller
    settler: Settler
    examiners: Examiners
    library: Library
    model_thread: ModelThread
    catch_up: Callable[[], None]  # Takes up new corrections and a new assessor. Blocks.
    today: Callable[[], date] = today

    async def check(self, request: CheckRequest) -> CheckResult:
        with gives_way.set(request.occasion is not Occasion.ASKED), speaking(request.language):
            await asyncio.to_thread(self.catch_up)
            model_version = self.examiners.model_version
            return (await self._check(request)).but(model=model_version)

    async def _check(self, request: CheckRequest) -> CheckResult:
        reading = await self.reader.read(request)
        if reading.evidence is not None:
            return await self._examine_given(reading.posts[0], reading.evidence)
        day, is_auto = self.today(), request.occasion is Occasion.AUTO
        # The command line has no later chance, so it waits for a download. Mere chat in a group starts none.
        if request.platform is Platform.CLI or not is_auto:
            for post in reading.posts:
                await self.examiners.prepare(post.text, None if request.platform is Platform.CLI else PATIENCE_S)
        recalled = [await self.recaller.recall(post, day, select_first=is_auto) for post in reading.posts]
        # One claim known to be false answers the post, and the rest need not leave this server.
        if not any(finding.verdict is Verdict.FALSE for part in recalled for finding in part.findings):
            parts = zip(recalled, reading.posts, strict=True)
            recalled = await asyncio.gather(*(self.settler.settle(*part, request.search, day) for part in parts))
        result = combine(recalled)
        if result.claims and not result.fact_checks and await asyncio.to_thread(self.library.is_loading):
            result = result.noting(Note.LIBRARY_LOADING)
        return reading.added_to(result)

    async def _examine_given(self, post: Post, queue: Sequence[Evidence]) -> CheckResult:
        """Whoever brings evidence has a claim in mind, so a short text is taken whole."""
        is_short = post.statement and self.examiners.reads_whole(post.statement)
        selection = Selection([post.statement]) if is_short else await self.selector.select(post)
        findings = [
            unread(claim) if post.rejects(claim) else await self.examiners.examine(claim, queue)
            for claim in selection.claims
        ]
        return combine([Findings(findings, selection.left_out)]).but(available=len(queue))
