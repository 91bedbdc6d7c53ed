"""Making, withdrawing and reopening corrections. Each change reaches caches and earlier replies in its transaction."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, time
from itertools import batched

from sqlalchemy import delete, func, insert, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from bot.core.checker import key_of
from bot.review.draft import Draft
from bot.store.access import Store, now, storable, transaction
from bot.store.follow_ups import request_rechecks
from bot.store.tables.checks import CheckRow
from bot.store.tables.corrections import CorrectionRow, CorrectionState
from bot.store.tables.review import Action, ChangeRow, DecisionRow
from retrieval.library.sql import REVISION, insert_new, mark_changed
from retrieval.library.tables import CounterRow

AT_A_TIME = 5000  # Values in one IN, of which databases take only so many.
IS_STANDING = col(CorrectionRow.state) != CorrectionState.WITHDRAWN


class CorrectionStore(Store):
    @transaction
    def page(
        self, session: Session, state: str, search: str, offset: int, limit: int
    ) -> tuple[Sequence[CorrectionRow], int]:
        """Newest first, and how many there are in all."""
        words = [col(CorrectionRow.claim).icontains(word, autoescape=True) for word in storable(search).split()]
        found = select(CorrectionRow).filter_by(state=state).where(*words)
        total = session.exec(select(func.count()).select_from(found.subquery())).one()
        return session.exec(found.order_by(col(CorrectionRow.id).desc()).offset(offset).limit(limit)).all(), total

    @transaction
    def live(self, session: Session) -> list[Draft]:
        rows = select(CorrectionRow).filter_by(state=CorrectionState.LIVE).order_by(col(CorrectionRow.id))
        return [draft_of(row) for row in session.exec(rows)]


def draft_of(row: CorrectionRow) -> Draft:
    return Draft(row.claim, row.label, row.claim_key, row.note, row.url, row.evidence, row.approved_at.date())


def take_turn(session: Session) -> None:
    """Call it first. Writing the revision's row, even unchanged, keeps other decisions waiting until the commit."""
    insert_new(session.connection(), CounterRow(name=REVISION, value=0), or_set={"value": CounterRow.value})


def publish(session: Session, decision: DecisionRow, drafts: Sequence[Draft]) -> None:
    """They replace the standing corrections of their claims, and those of their wording that disagree."""
    labels = {key: draft.label for draft in drafts for key in (draft.claim_key, key_of(draft.claim))}
    claim_keys = {draft.claim_key for draft in drafts}
    standing = select(CorrectionRow.id, CorrectionRow.claim_key, CorrectionRow.claim, CorrectionRow.label)
    replaced = [
        row_id
        for row_id, claim_key, claim, label in session.exec(standing.where(IS_STANDING))
        if claim_key in claim_keys or any(labels.get(key, label) != label for key in (claim_key, key_of(claim)))
    ]
    withdraw(session, decision, list(filter(None, replaced)))
    rows = [_row(draft, decision.decided_at) for draft in drafts]
    ids = session.connection().scalars(insert(CorrectionRow).returning(col(CorrectionRow.id)), rows).all()
    session.connection().execute(insert(ChangeRow), [{"decision_id": decision.id, "correction_id": n} for n in ids])
    decision.corrections, decision.correction_id = len(ids), ids[0] if len(ids) == 1 else None
    for keys in batches(labels):
        request_rechecks(session, keys, None, is_news=True)
    mark_changed(session.connection())


def withdraw(session: Session, decision: DecisionRow, ids: Sequence[int]) -> None:
    for batch in batches(ids):
        before = select(CorrectionRow.id, CorrectionRow.state).where(col(CorrectionRow.id).in_(batch))
        rows = [{"decision_id": decision.id, "correction_id": n, "state_before": s} for n, s in session.exec(before)]
        session.connection().execute(insert(ChangeRow), rows)
    _set_state(session, ids, CorrectionState.WITHDRAWN)


def take_back(session: Session, decision: DecisionRow) -> None:
    changes = session.exec(select(ChangeRow.correction_id, ChangeRow.state_before).filter_by(decision_id=decision.id))
    states = dict(changes.all())
    _leave_to_later_decisions(session, states)
    for state in set(states.values()):
        _set_state(session, [n for n in states if states[n] == state], state or CorrectionState.WITHDRAWN)
    # Undoing a later decision must not bring back what this one made.
    for batch in batches([n for n in states if states[n] is None]):
        session.exec(delete(ChangeRow).where(col(ChangeRow.correction_id).in_(batch)))


def reopen(session: Session, correction_id: int, disputed_by: str) -> None:
    """Of several processes that meet the fact-check together, one logs it."""
    take_turn(session)
    live = update(CorrectionRow).filter_by(id=correction_id, state=CorrectionState.LIVE)
    if session.exec(live.values(disputed_by=storable(disputed_by))).rowcount:
        _set_state(session, [correction_id], CorrectionState.REOPENED)
        session.add(DecisionRow(decided_at=now(), maintainer="", action=Action.REOPEN, correction_id=correction_id))


def batches[Value](values: Iterable[Value]) -> Iterator[Sequence[Value]]:
    return batched(values, AT_A_TIME, strict=False)


def _leave_to_later_decisions(session: Session, states: dict[int, str | None]) -> None:
    """A claim that has been corrected again gets its old correction back only when that is undone too."""
    old, new = aliased(CorrectionRow), CorrectionRow
    later = (
        select(old.id, ChangeRow.decision_id, new.id)
        .join_from(old, new, (col(new.claim_key) == old.claim_key) & (col(new.id) > old.id))
        .join(ChangeRow, (col(ChangeRow.correction_id) == new.id) & col(ChangeRow.state_before).is_(None))
        .where(IS_STANDING)
    )
    made_now = {n for n in states if states[n] is None}
    for batch in batches([n for n in states if n not in made_now]):
        for n, decision_id, new_id in session.exec(later.where(col(old.id).in_(batch))).all():
            if new_id not in made_now and n in states:
                insert_new(
                    session.connection(),
                    ChangeRow(decision_id=decision_id, correction_id=n, state_before=states.pop(n)),
                )


def _set_state(session: Session, ids: Sequence[int], state: str) -> None:
    for batch in batches(ids):
        changed = update(CorrectionRow).where(col(CorrectionRow.id).in_(batch)).values(state=state)
        rows = session.connection().execute(changed.returning(col(CorrectionRow.claim_key), col(CorrectionRow.claim)))
        keys = {key for claim_key, claim in rows.all() for key in (claim_key, key_of(claim))}
        keys.update(session.exec(select(CheckRow.claim_key).where(col(CheckRow.correction_id).in_(batch))))
        for some in batches(keys - {""}):
            request_rechecks(session, some, None, is_news=True)
        mark_changed(session.connection())


def _row(draft: Draft, decided_at: datetime) -> dict[str, object]:
    is_older = draft.approved is not None and draft.approved < decided_at.date()
    approved_at = datetime.combine(draft.approved, time(), UTC) if draft.approved and is_older else decided_at
    fields = {name: value for name, value in vars(draft).items() if name != "approved"}
    return fields | {"approved_at": approved_at, "state": CorrectionState.LIVE, "disputed_by": ""}
