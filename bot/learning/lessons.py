"""The live corrections as states to train on. Each is encoded once for each base model."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Engine
from sqlmodel import Session, col, select
from tqdm import tqdm

from bot.core.checker import key_of
from bot.store.tables.corrections import CorrectionRow, CorrectionState
from bot.store.tables.models import CorrectionTraceRow
from inference.learning.candidate import is_held_out
from inference.learning.states import States, read
from inference.see.model import See
from inference.training.examples import Example, Item
from retrieval.languages import is_foreign
from retrieval.library.sql import insert_new
from retrieval.matching.post import read_post

PROGRESS_AFTER_S = 5
IS_LIVE = col(CorrectionRow.state) == CorrectionState.LIVE


@dataclass
class Lessons:
    training: list[States] = field(default_factory=list)
    held_out: list[States] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    last_id: int = 0

    def __len__(self) -> int:
        return len(self.training) + len(self.held_out) + self.left_out.total()


def encode_new(engine: Engine, model: See, base: str, should_stop: Callable[[], bool]) -> None:
    """Keeps each as it is done, so that an interrupted run loses nothing."""
    is_encoded = select(CorrectionTraceRow).where(_is_its_trace(base)).exists()
    with engine.connect() as connection:
        waiting = connection.scalars(select(CorrectionRow.id).where(IS_LIVE, ~is_encoded)).all()
    for correction_id in tqdm(waiting, "Reading corrections", disable=None, delay=PROGRESS_AFTER_S):
        if should_stop():
            return
        with Session(engine) as session:
            correction = session.get_one(CorrectionRow, correction_id)
        states, left_out = _encoded(model, correction)
        row = CorrectionTraceRow(base=base, correction_id=correction_id, states=states, left_out=left_out)
        with engine.begin() as connection:
            insert_new(connection, row)


def _encoded(model: See, correction: CorrectionRow) -> tuple[bytes, str]:
    items = [Item(title=item.get("title") or "", snippet=item.get("snippet")) for item in correction.evidence]
    if not (evidence := tuple(item for item in items if item.text)):
        return b"", "no evidence"
    if correction.label not in model.config.classes:
        return b"", "a label that the model never gives"
    if is_foreign(read_post(correction.claim).text):
        return b"", "not in English"
    if not correction.claim.strip() or not model.reads_whole(correction.claim):
        return b"", "a claim too long or short to read"
    example = Example.model_validate({"text": correction.claim, "label": correction.label, "evidence": evidence})
    return read(model, example).to_bytes(), ""


def load_lessons(engine: Engine, base: str) -> Lessons:
    # Corrections that are no longer live count here too: an earlier version may have been trained on them.
    claims = select(CorrectionRow.id, CorrectionRow.claim_key, CorrectionRow.claim)
    traces = select(CorrectionTraceRow.correction_id, CorrectionTraceRow.states, CorrectionTraceRow.left_out)
    with Session(engine) as session:
        rows = session.exec(
            traces.join(CorrectionRow, _is_its_trace(base)).where(IS_LIVE).order_by("correction_id")
        ).all()
        sides = {number: (is_held_out(key), key_of(claim)) for number, key, claim in session.exec(claims)}
    trained_wordings = {wording for is_held, wording in sides.values() if not is_held}
    lessons = Lessons(last_id=rows[-1][0] if rows else 0)
    for correction_id, states, left_out in rows:
        is_held, wording = sides[correction_id]
        if left_out:
            lessons.left_out[left_out] += 1
        elif is_held and wording in trained_wordings:
            lessons.left_out["the wording of another correction"] += 1
        else:
            (lessons.held_out if is_held else lessons.training).append(States.from_bytes(states))
    return lessons


def _is_its_trace(base: str) -> ColumnElement[bool]:
    return (col(CorrectionTraceRow.correction_id) == CorrectionRow.id) & (col(CorrectionTraceRow.base) == base)
