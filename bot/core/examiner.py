"""One claim and its queue go through SEE, and come back as a result."""

from collections.abc import Callable, Sequence

from bot.core.checker import Basis, CheckResult, Examined, Note
from inference.labels import Stance, Verdict
from inference.language import LanguageGuard
from inference.see.encoder import item_text
from inference.see.model import See
from inference.see.stopping import Step
from retrieval.records import Evidence
from retrieval.sources.addresses import address_of

CanConfirm = Callable[[Sequence[Evidence]], bool]


class Examiner:
    def __init__(self, model: See, languages: LanguageGuard, model_version: str) -> None:
        self._model = model
        self._languages = languages
        self.model_version = model_version
        self.max_items = model.config.steps

    def reads_whole(self, claim: str) -> bool:
        return self._model.reads_whole(claim)

    def examine(self, claim: str, queue: Sequence[Evidence], can_confirm: CanConfirm | None = None) -> CheckResult:
        """Blocks. `can_confirm` is asked whether the supporting items may make the claim true."""
        unread = CheckResult(verdict=Verdict.UNVERIFIED, claims=[claim], about=claim, available=len(queue))
        if not self._languages.is_english(claim):
            return unread.model_copy(update={"notes": [Note.OTHER_LANGUAGE]})
        # Its unread end could deny the rest, or add something false.
        if not self.reads_whole(claim):
            return unread.model_copy(update={"notes": [Note.TOO_LONG]})

        def may_confirm(read: Sequence[Step]) -> bool:
            supporting = [item for item, step in zip(queue, read, strict=False) if step.stance is Stance.SUPPORTS]
            return can_confirm is None or can_confirm(supporting)

        outcome = self._model.examine(claim, [item_text(item.title, item.snippet) for item in queue], may_confirm)
        return unread.model_copy(
            update={
                "verdict": outcome.verdict,
                "basis": Basis.EVIDENCE if outcome.steps else Basis.NONE,
                "confidence": outcome.confidence,
                "examined": [_examined(item, step) for item, step in zip(queue, outcome.steps, strict=False)],
                "notes": [Note.WEAK_SOURCES] if outcome.unconfirmed else [],
            }
        )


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
