"""The queue, and all that is shown of one claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import exists
from sqlmodel import Session, col, select

from bot.core.checker import Basis
from bot.review.draft import Draft, read_draft
from bot.review.queue import Item, Kind, Suggestion, queue_of
from bot.store.access import Store, transaction
from bot.store.corrections import IS_STANDING, draft_of
from bot.store.suggestions import IS_VISIBLE, is_of_claim, open_suggestions
from bot.store.tables.checks import CheckRow, EvidenceRow, VoteRow
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.review import ProposalRow

CHECKS_SHOWN = 3


@dataclass(frozen=True)
class Claim:
    key: str
    item: Item | None  # None when nothing waits.
    checks: Sequence[tuple[CheckRow, Sequence[EvidenceRow]]]  # The flagged first, then the latest.
    correction: CorrectionRow | None  # Its own, or else one that answered it as a rewording.
    written: Draft | None  # By a maintainer: an imported line, or else the standing correction.

    @property
    def suggested(self) -> Draft:
        """Where the form starts. With nothing `written`, its wording is a member's."""
        draft = self.written or Draft(self.checks[0][0].about if self.checks else "", "", self.key)
        label = self.item.label if self.item else draft.label
        if label != draft.label:
            draft = replace(draft, label=label, note="", url="")
        return replace(draft, evidence=draft.evidence or self._evidence, approved=None)

    @property
    def _evidence(self) -> list[dict[str, str]]:
        """What the model read, which retraining learns from."""
        read = next((items for check, items in self.checks if check.basis == Basis.EVIDENCE), [])
        return [item.model_dump(include={"title", "snippet", "url"}) for item in read if item.title or item.snippet]


class QueueStore(Store):
    @transaction
    def suggestions(self, session: Session) -> list[Suggestion]:
        return open_suggestions(session)

    @transaction
    def claim(self, session: Session, key: str) -> Claim:
        return read_claim(session, key)


def read_claim(session: Session, key: str) -> Claim:
    item = next(iter(queue_of(open_suggestions(session, key))), None)
    is_flagged = exists().where(col(VoteRow.check_id) == CheckRow.id, ~col(VoteRow.helpful))
    visible = select(CheckRow).where(is_of_claim(key), IS_VISIBLE)
    checks = session.exec(visible.order_by(is_flagged.desc(), col(CheckRow.created_at).desc()).limit(CHECKS_SHOWN))
    in_order = select(EvidenceRow).order_by(col(EvidenceRow.position))
    read = [(check, session.exec(in_order.filter_by(check_id=check.id)).all()) for check in checks.all()]
    is_own = col(CorrectionRow.claim_key) == key
    has_answered = col(CorrectionRow.id).in_([check.correction_id for check, _ in read if check.correction_id])
    standing = select(CorrectionRow).where(IS_STANDING, is_own | has_answered)
    correction = session.exec(standing.order_by(is_own.desc(), col(CorrectionRow.id).desc())).first()
    written = draft_of(correction) if correction and correction.claim_key == key else None
    if item and (imported := item.of_kind(Kind.IMPORT)):
        written = read_draft(session.get_one(ProposalRow, imported[0].row).draft)
    return Claim(key, item, read, correction, written)
