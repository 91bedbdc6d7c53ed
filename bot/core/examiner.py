"""One claim and its queue go through SEE, and come back as a result."""

from collections.abc import Sequence
from functools import partial

from bot.core.batcher import Batcher
from bot.core.checker import Basis, CheckResult, Examined
from bot.core.finding import unread
from bot.core.model_thread import ModelThread, gives_way
from bot.core.notes import Note
from bot.core.source_rules import SourceRules
from inference.labels import Stance, Verdict
from inference.see.encoder import item_text
from inference.see.model import See
from inference.see.stopping import Step
from retrieval.records import Evidence
from retrieval.sources.addresses import address_of


class Examiner:
    def __init__(self, model: See, model_version: str, model_thread: ModelThread) -> None:
        self.model = model
        # Apart, so that a member's question never carries a check that gives way.
        self._batchers = {giving_way: Batcher(model_thread) for giving_way in (False, True)}
        self.model_version = model_version
        self.max_items = model.config.steps

    def use(self, model: See, model_version: str) -> None:
        """From any thread. `model` differs in its assessor and threshold only. Checks under way keep the old one."""
        self.model, self.model_version = model, model_version

    def reads_whole(self, claim: str) -> bool:
        return self.model.reads_whole(claim)

    async def examine(self, claim: str, queue: Sequence[Evidence], rules: SourceRules | None = None) -> CheckResult:
        result = unread(claim).model_copy(update={"available": len(queue)})
        # Its unread end could deny the rest, or add something false.
        if not self.reads_whole(claim):
            return result.noting(Note.TOO_LONG)

        may_decide = partial(_may_decide, rules, queue) if rules else None
        texts = [item_text(item.title, item.snippet) for item in queue]
        outcome = await self._batchers[gives_way.get()].finish(self.model.begin(claim, texts, may_decide))
        return result.model_copy(
            update={
                "verdict": outcome.verdict,
                "basis": Basis.EVIDENCE if outcome.steps else Basis.NONE,
                "confidence": outcome.confidence,
                "examined": [_examined(item, step) for item, step in zip(queue, outcome.steps, strict=False)],
                "notes": [Note.WEAK_SOURCES] if outcome.overruled else [],
            }
        )


def _may_decide(rules: SourceRules, queue: Sequence[Evidence], read: Sequence[Step]) -> bool:
    def taking(side: Stance) -> list[Evidence]:
        return [item for item, step in zip(queue, read, strict=False) if step.stance is side]

    if read[-1].answer is Verdict.TRUE:
        return rules.can_confirm(taking(Stance.SUPPORTS))
    return rules.can_refute(taking(Stance.DISPUTES))


def _examined(item: Evidence, step: Step) -> Examined:
    return Examined(
        title=item.title,
        url=item.url,
        stance=step.stance or Stance.NEUTRAL,
        site=address_of(item.url).host,
        published=item.published,
        snippet=item.snippet,
        confidence=step.confidence,
        storable=item.storable,
    )
