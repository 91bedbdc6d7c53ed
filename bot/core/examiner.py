"""One claim and its queue go through SEE, and come back as a result."""

from collections.abc import Sequence
from functools import partial

from bot.core.checker import Basis, CheckResult, Examined, Note
from bot.core.finding import unread, with_notes
from bot.core.source_rules import SourceRules
from inference.labels import Stance, Verdict
from inference.see.encoder import item_text
from inference.see.model import See
from inference.see.stopping import Step
from retrieval.matching.post import is_foreign, read_post
from retrieval.records import Evidence
from retrieval.sources.addresses import address_of


class Examiner:
    def __init__(self, model: See, model_version: str) -> None:
        self._model = model
        self.model_version = model_version
        self.max_items = model.config.steps

    def reads_whole(self, claim: str) -> bool:
        return self._model.reads_whole(claim)

    def examine(self, claim: str, queue: Sequence[Evidence], rules: SourceRules | None = None) -> CheckResult:
        """Blocks."""
        result = unread(claim).model_copy(update={"available": len(queue)})
        if is_foreign(read_post(claim).text):
            return with_notes(result, [Note.OTHER_LANGUAGE])
        # Its unread end could deny the rest, or add something false.
        if not self.reads_whole(claim):
            return with_notes(result, [Note.TOO_LONG])

        may_decide = partial(_may_decide, rules, queue) if rules else None
        outcome = self._model.examine(claim, [item_text(item.title, item.snippet) for item in queue], may_decide)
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
        storable=item.storable,
    )
