"""Which replay examples and fixed test set go with a base model."""

from collections.abc import Iterable

from sqlalchemy import Engine
from sqlmodel import select

from bot.core.checker import key_of
from bot.core.examiner import Examiner
from bot.store.models import base_of
from bot.store.tables.models import ReferenceRow
from inference.learning.candidate import is_held_out
from inference.learning.patch import unpatched
from inference.learning.reference import Reference, fingerprint
from inference.learning.states import States, read
from inference.see.model import See
from inference.training.examples import Example
from retrieval.library.sql import upsert


def reference_for(engine: Engine, model: See, base: str) -> Reference:
    with engine.connect() as connection:
        if stored := connection.scalar(select(ReferenceRow.states).where(ReferenceRow.base == base)):
            return Reference.from_bytes(stored)
    shipped = Reference.shipped()
    return shipped if shipped.made_for == fingerprint(model) else shipped.without_test()


def store_reference(engine: Engine, examiner: Examiner, examples: Iterable[Example]) -> None:
    """Blocks. The smaller share of the claims is replayed, and the rest are the test set. Raises `ValueError`."""
    model = unpatched(examiner.model)
    replay: list[States] = []
    test: list[States] = []
    for example in examples:
        if example.evidence and example.label in model.config.classes:
            (replay if is_held_out(key_of(example.text)) else test).append(read(model, example))
    if len(replay) < 2 or not test:
        raise ValueError("too few of the claims have evidence to make both replay examples and a test set")
    row = {"base": base_of(examiner.model_version), "states": Reference.of(model, replay, test).to_bytes()}
    with engine.begin() as connection:
        upsert(connection, ReferenceRow, [row])
