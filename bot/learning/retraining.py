"""Retrains the assessor on the live corrections. Slow to import, so do it on the thread that retrains."""

import threading
from dataclasses import dataclass

from sqlalchemy import Engine, func
from sqlmodel import Session, col, select

from bot.core.examiner import Examiner
from bot.learning.lessons import IS_LIVE, Lessons, encode_new, load_lessons
from bot.learning.live import patch_of
from bot.learning.reference import reference_for
from bot.store.access import now
from bot.store.leases import Lease
from bot.store.models import base_of, live_id, set_live
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.models import LiveModelRow, ModelVersionRow
from inference.learning.candidate import Candidate, train_candidate
from inference.learning.figures import Figures, left_out_lines
from inference.learning.patch import unpatched
from inference.see.model import See
from retrieval.library.sql import mark_changed

LEASE = "retraining"
CHANGES_WORTH_A_RUN = 20
FEWEST_TO_TRAIN_ON = 15
FEWEST_HELD_OUT = 5


@dataclass(frozen=True)
class Outcome:
    explanation: str
    version_id: int | None = None  # Of the candidate, if one was trained.
    went_live: bool = False

    def __str__(self) -> str:
        return self.explanation


def retrain(engine: Engine, examiner: Examiner, stop: threading.Event | None = None) -> Outcome:
    """Blocks. Nothing but the corrections' states is written before the last step, which is one transaction."""
    lease, lost = Lease(engine, LEASE), threading.Event()
    if not lease.take():
        return Outcome("Another process is retraining now.")
    model, base = unpatched(examiner.model), base_of(examiner.model_version)

    def should_stop() -> bool:
        return lost.is_set() or (stop is not None and stop.is_set())

    with lease.kept(lost.set):
        with engine.connect() as connection:
            live = live_id(connection, base)
        encode_new(engine, model, base, should_stop)
        if not should_stop():
            lessons = load_lessons(engine, base)
            if len(lessons.training) < FEWEST_TO_TRAIN_ON or len(lessons.held_out) < FEWEST_HELD_OUT:
                return _too_few(lessons)
            candidate = _candidate(engine, model, base, live, lessons)
            if not should_stop() and lease.take():
                return _store(engine, base, live, lessons, candidate)
    return Outcome("Retraining was stopped. The next run takes it up.")


def retrain_if_due(engine: Engine, examiner: Examiner, stop: threading.Event) -> Outcome:
    """Blocks. For a base model with no version yet, every correction is new."""
    changes = _changes(engine, base_of(examiner.model_version))
    if changes < CHANGES_WORTH_A_RUN:
        return Outcome(f"Not due: corrections new or withdrawn: {changes}, of the {CHANGES_WORTH_A_RUN} needed.")
    return retrain(engine, examiner, stop)


def _changes(engine: Engine, base: str) -> int:
    """Corrections approved since the last candidate or rollback, and those withdrawn since the last candidate."""
    versions = select(ModelVersionRow.corrections, ModelVersionRow.last_correction_id).filter_by(base=base)
    live_corrections = select(func.count()).select_from(CorrectionRow).where(IS_LIVE)
    with Session(engine) as session:
        used, last_used = session.exec(versions.order_by(col(ModelVersionRow.id).desc()).limit(1)).first() or (0, 0)
        chosen_after = session.exec(select(LiveModelRow.last_correction_id).filter_by(base=base)).first() or 0
        new = session.exec(live_corrections.where(col(CorrectionRow.id) > max(last_used, chosen_after))).one()
        still_live = session.exec(live_corrections.where(col(CorrectionRow.id) <= last_used)).one()
    return new + max(used - still_live, 0)


def _candidate(engine: Engine, model: See, base: str, live: int, lessons: Lessons) -> Candidate:
    with engine.connect() as connection:
        patch = patch_of(connection, live)
    reference = reference_for(engine, model, base)
    return train_candidate(lessons.training, lessons.held_out, reference, patch, model.config.threshold)


def _store(engine: Engine, base: str, live: int, lessons: Lessons, candidate: Candidate) -> Outcome:
    figures = Figures(
        test=candidate.test, held_out=candidate.held_out, trained_on=len(lessons.training), left_out=lessons.left_out
    )
    with Session(engine) as session, session.begin():
        rejection = candidate.rejection
        if not rejection:
            mark_changed(session.connection())  # First, as it makes a rollback wait for this commit.
            if live_id(session.connection(), base) != live:
                rejection = "a maintainer chose another version while it was being trained"
        row = ModelVersionRow(
            base=base,
            created_at=now(),
            weights=candidate.patch.to_bytes(),
            figures=figures.model_dump(),
            rejection=rejection,
            corrections=len(lessons),
            last_correction_id=lessons.last_id,
        )
        session.add(row)
        session.flush()
        assert row.id
        if not rejection:
            set_live(session.connection(), base, row.id, lessons.last_id)
        result = f"was rejected: {rejection}. The live model is unchanged." if rejection else "is live."
        return Outcome("\n".join([f"Version {row.id} {result}", *figures.lines()]), row.id, not rejection)


def _too_few(lessons: Lessons) -> Outcome:
    counts = (
        f"Too few corrections: {len(lessons.training)} to train on and {len(lessons.held_out)} held out, where "
        f"{FEWEST_TO_TRAIN_ON} and {FEWEST_HELD_OUT} are needed. The live model is unchanged."
    )
    return Outcome("\n".join([counts, *left_out_lines(lessons.left_out)]))
