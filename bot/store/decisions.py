"""What a maintainer can decide. Each decision is logged, and can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Engine, delete, update
from sqlmodel import Session, col, select

from bot.review.draft import Draft
from bot.review.queue import DecisionError, Filters, Kind, Suggestion
from bot.store import corrections
from bot.store.access import Store, now, transaction
from bot.store.pseudonyms import Pseudonyms
from bot.store.queue import read_claim
from bot.store.suggestions import IS_BLOCK_IN_FORCE, open_suggestions
from bot.store.tables.corrections import CorrectionRow, CorrectionState
from bot.store.tables.review import Action, DecisionRow, ProposalRow, RulingRow
from retrieval.library.sql import upsert

MAX_ID = 2**31 - 1
FINAL = (Action.REOPEN, Action.MODEL, Action.UNDO)


class MaintainerStore(Store):
    """Acts in one maintainer's name."""

    def __init__(self, engine: Engine, maintainer: str) -> None:
        super().__init__(engine)
        self.maintainer = maintainer

    def log(self, session: Session, action: Action, **details: Any) -> DecisionRow:
        maintainer = Pseudonyms(session).of("maintainer", self.maintainer)
        decision = DecisionRow(decided_at=now(), maintainer=maintainer, action=action, **details)
        session.add(decision)
        session.flush()
        return decision


class DecisionStore(MaintainerStore):
    """Its methods raise `DecisionError`. They take turns, so that nothing is decided twice."""

    @transaction
    def approve(self, session: Session, key: str, draft: Draft, seen: datetime | None = None) -> DecisionRow:
        """Flags that came after `seen` stay in the queue."""
        corrections.take_turn(session)
        claim = read_claim(session, key)
        waiting = Filters(until=seen).apply(claim.item.suggestions if claim.item else [])
        has_no_claim = any(check.id == key for check, _ in claim.checks)
        draft = replace(draft, claim_key=draft.claim_key if has_no_claim else key, evidence=claim.suggested.evidence)
        standing = corrections.draft_of(claim.correction) if claim.correction else None
        if not waiting and standing == replace(draft, approved=now().date()):
            raise DecisionError("That correction is already live.")
        agreed = Action.APPROVE if draft.label == claim.suggested.label else Action.RELABEL
        decision = self.log(session, agreed if waiting else Action.CORRECT)
        corrections.publish(session, decision, [draft])
        settle(session, decision, waiting, {key: draft.label})
        return decision

    @transaction
    def reject(self, session: Session, filters: Filters) -> DecisionRow:
        """The present answers stand, so a reopened correction among these is withdrawn."""
        corrections.take_turn(session)
        waiting = filters.apply(open_suggestions(session, filters.key))
        if not waiting:
            raise DecisionError("Nothing like that is waiting. It may have been decided already.")
        reopened = [each.row for each in waiting if each.kind is Kind.REOPENED]
        decision = self.log(session, Action.REJECT, correction_id=reopened[0] if len(reopened) == 1 else None)
        corrections.withdraw(session, decision, reopened)
        settle(session, decision, waiting, {})
        return decision

    @transaction
    def withdraw(self, session: Session, correction_id: int) -> DecisionRow:
        corrections.take_turn(session)
        correction = session.get(CorrectionRow, correction_id)
        if correction is None or correction.state == CorrectionState.WITHDRAWN:
            raise DecisionError("There is no such correction, or it is already withdrawn.")
        decision = self.log(session, Action.WITHDRAW, correction_id=correction_id)
        corrections.withdraw(session, decision, [correction_id])
        return decision

    @transaction
    def block(self, session: Session, member: str) -> DecisionRow:
        """Their flags, present and future, stay out of the queue."""
        corrections.take_turn(session)
        flags = [each for each in open_suggestions(session) if each.kind is Kind.FLAG and each.member == member]
        if not flags:
            raise DecisionError("That member has no waiting flag, or is already blocked.")
        return self.log(session, Action.BLOCK, member=member, settled=len(flags))

    @transaction
    def blocks(self, session: Session) -> Sequence[DecisionRow]:
        return session.exec(select(DecisionRow).where(IS_BLOCK_IN_FORCE).order_by(col(DecisionRow.id).desc())).all()

    @transaction
    def note_model(self, session: Session, version_id: int) -> DecisionRow:
        return self.log(session, Action.MODEL, target=version_id)

    @transaction
    def undo(self, session: Session, decision_id: int) -> DecisionRow:
        corrections.take_turn(session)
        undoable = update(DecisionRow).filter_by(id=decision_id, is_undone=False)
        if not session.exec(undoable.where(col(DecisionRow.action).not_in(FINAL)).values(is_undone=True)).rowcount:
            raise DecisionError("There is no such decision, or it cannot be undone again.")
        undone = session.get_one(DecisionRow, decision_id)
        corrections.take_back(session, undone)
        session.exec(delete(RulingRow).filter_by(decision_id=decision_id))
        session.exec(update(ProposalRow).filter_by(decision_id=decision_id).values(decision_id=None))
        about = undone.model_dump(include={"correction_id", "member", "settled"})
        return self.log(session, Action.UNDO, target=decision_id, **about)


def settle(session: Session, decision: DecisionRow, waiting: Sequence[Suggestion], labels: Mapping[str, str]) -> None:
    """Takes them out of the queue. A flag is upheld if its claim got its label, or any new one if it named none."""
    rulings = [
        dict(zip(("check_id", "platform", "member_id"), flag.row, strict=True))
        | {"cast_at": flag.made_at, "decision_id": decision.id, "is_upheld": _is_upheld(flag, labels.get(flag.key))}
        for flag in waiting
        if flag.kind is Kind.FLAG
    ]
    upsert(session.connection(), RulingRow, rulings)
    imported = [each.row for each in waiting if each.kind is Kind.IMPORT]
    for keys in corrections.batches(imported):
        session.exec(update(ProposalRow).where(col(ProposalRow.key).in_(keys)).values(decision_id=decision.id))
    decision.settled = len(rulings) + len(imported)


def _is_upheld(flag: Suggestion, label: str | None) -> bool:
    return label == flag.label if flag.label else label not in (None, flag.answered)
