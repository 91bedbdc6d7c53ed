import asyncio
import copy
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from click.testing import CliRunner
from sqlalchemy import event, update
from sqlmodel import Session, col, select

from bot.cli import learning
from bot.core.checker import key_of
from bot.core.examiner import Examiner
from bot.learning import lessons, retraining
from bot.learning.live import LiveModel
from bot.learning.retraining import retrain, retrain_if_due
from bot.store.access import now
from bot.store.leases import Lease
from bot.store.models import BASE, ModelStore, VersionError
from bot.store.tables.corrections import CorrectionRow, CorrectionState
from bot.store.tables.models import CorrectionTraceRow, ModelVersionRow
from bot.store.tables.review import DecisionRow
from inference.labels import Verdict
from inference.learning.base import base_version
from inference.learning.candidate import is_held_out
from inference.learning.patch import Patch
from retrieval.library.sql import revision
from retrieval.records import Evidence
from tests.fakes.lessons import field
from tests.fakes.review import rows

SHIPPED = base_version(None)
POOL = "Eastwick's council has voted to close the pool"
DEBUNK = {"title": "No, Eastwick's council did not vote to close the pool"}


@pytest.fixture
def examiner(parts, see):
    parts.examiner = Examiner(see, SHIPPED, parts.model_thread)
    return parts.examiner


@pytest.fixture
def store(engine):
    return ModelStore(engine, SHIPPED)


@pytest.fixture
def factstop(parts, examiner, monkeypatch):
    monkeypatch.setattr(learning, "build_parts", lambda: parts)
    monkeypatch.setattr("bot.wiring.open_database", lambda settings: parts.engine)
    return lambda name, *arguments: CliRunner().invoke(getattr(learning, name), arguments, catch_exceptions=False)


def correction(claim=POOL, label="false", evidence=(DEBUNK,), **fields):
    fields = {"claim_key": key_of(claim), "approved_at": now()} | fields
    return CorrectionRow(claim=claim, label=label, evidence=list(evidence), **fields)


def add(engine, *rows):
    with Session(engine) as session, session.begin():
        session.add_all(rows)


def teach(engine, states, base=SHIPPED):
    """Corrections whose states are already stored."""
    with Session(engine) as session, session.begin():
        first = len(session.exec(select(CorrectionRow.id)).all())
        added = [correction(f"Claim {first + number}") for number in range(len(states))]
        session.add_all(added)
        session.flush()
        for row, each in zip(added, states, strict=True):
            session.add(CorrectionTraceRow(base=base, correction_id=row.id, states=each.to_bytes(), left_out=""))


def live(store):
    return [version.id for version in asyncio.run(store.versions()) if version.is_live]


def current_revision(engine):
    with engine.connect() as connection:
        return revision(connection)


@pytest.mark.both_databases
def test_a_better_candidate_goes_live_and_the_same_again_does_not(engine, factstop, store):
    teach(engine, field(150))
    before = current_revision(engine)
    assert "Version 1 is live." in factstop("retrain").stdout
    assert current_revision(engine) > before
    before, again = current_revision(engine), factstop("retrain")
    assert (again.exit_code, current_revision(engine), live(store)) == (0, before, [1])
    assert "Version 2 was rejected: it is no better" in again.stdout
    listed = [line for line in factstop("models").stdout.splitlines() if not line.startswith(" ")]
    assert [line.split(" · ")[-1][:8] for line in listed] == ["rejected", "live", "base mod"]
    assert (factstop("models", "rollback").exit_code, live(store)) == (0, [BASE])
    assert "nothing comes before" in factstop("models", "rollback").stderr
    assert "no version" in factstop("models", "rollback", str(10**30)).stderr
    assert (factstop("models", "rollback", "2").exit_code, live(store)) == (0, [2])
    assert [decision.target for decision in rows(engine, DecisionRow)] == [BASE, 2]


@pytest.mark.both_databases
def test_it_is_due_only_after_enough_changes_and_leaves_a_rollback_alone(engine, examiner, store):
    def ran():
        return retrain_if_due(engine, examiner, threading.Event()).version_id is not None

    assert not ran()
    teach(engine, field(150))
    assert ran()
    assert not ran()
    teach(engine, field(25, seed=1))
    asyncio.run(store.make_live(BASE))
    assert (ran(), live(store)) == (False, [BASE])
    teach(engine, field(20, seed=2))
    assert ran()
    with engine.begin() as connection:
        connection.execute(update(CorrectionRow).where(col(CorrectionRow.id) <= 20).values(state="withdrawn"))
    assert ran()


@pytest.mark.both_databases
def test_corrections_are_encoded_once_for_a_base_and_those_left_out_are_counted(
    engine, examiner, factstop, monkeypatch
):
    add(
        engine,
        correction(),
        correction(evidence=[]),
        correction(evidence=[{"title": " ", "url": "https://a.example"}]),
        correction(label="no_claim"),
        correction("El ayuntamiento ha votado cerrar la piscina del pueblo"),
        correction("The council voted to close the pool and " * 60),
        correction(state=CorrectionState.WITHDRAWN),
    )
    encoded, read = [], lessons.read
    monkeypatch.setattr(lessons, "read", lambda model, example: encoded.append(example.text) or read(model, example))
    first, second = factstop("retrain"), factstop("retrain")
    assert (first.exit_code, first.stdout, encoded) == (0, second.stdout, [POOL])
    for part in ("Too few", "evidence): 2", "gives): 1", "English): 1", "read): 1"):
        assert part in first.stdout
    examiner.use(examiner.model, "upgraded")
    factstop("retrain")
    assert encoded == [POOL, POOL]


def test_a_wording_that_was_ever_trained_on_is_not_held_out(engine, see):
    held, trained = (next(key for key in map(str, range(99)) if is_held_out(key) is side) for side in (True, False))
    add(engine, correction(claim_key=trained, state=CorrectionState.WITHDRAWN), correction(claim_key=held))
    lessons.encode_new(engine, see, SHIPPED, lambda: False)
    found = lessons.load_lessons(engine, SHIPPED)
    assert (found.held_out, found.left_out.total()) == ([], 1)


def test_a_crash_a_stop_and_another_trainer_leave_everything_as_it_was(engine, examiner, store, monkeypatch):
    teach(engine, field(150))
    other, stop = Lease(engine, retraining.LEASE), threading.Event()
    assert other.take()
    with other.kept():
        assert "Another process" in str(retrain(engine, examiner))
    stop.set()
    assert "stopped" in str(retrain_if_due(engine, examiner, stop))
    with monkeypatch.context() as patched:
        patched.setattr(retraining, "set_live", lambda *arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            retrain(engine, examiner)
    assert [version.id for version in asyncio.run(store.versions())] == [BASE]
    assert retrain(engine, examiner).went_live


def test_a_rollback_during_training_stands(engine, examiner, store, monkeypatch):
    teach(engine, field(150))
    silent = add_version(engine, settled=-9)
    train = retraining.train_candidate
    monkeypatch.setattr(retraining, "train_candidate", lambda *a: asyncio.run(store.make_live(silent)) or train(*a))
    assert "chose another version" in str(retrain(engine, examiner))
    assert live(store) == [silent]


def add_version(engine, settled, base=SHIPPED, weights=None):
    tally = dict.fromkeys(["claims", "right", "wrong", "true_called_false"], 0)
    both = {"live": tally, "candidate": tally}
    row = ModelVersionRow(
        base=base,
        created_at=now(),
        weights=weights or Patch(torch.zeros(3, 768), torch.tensor([0.0, settled, 50.0])).to_bytes(),
        figures={"test": both, "held_out": both, "trained_on": 0, "left_out": {}},
        rejection="",
        corrections=0,
        last_correction_id=0,
    )
    with Session(engine) as session, session.begin():
        session.add(row)
        session.flush()
        return row.id


async def test_a_running_model_takes_up_a_version_and_a_rollback(engine, examiner, store):
    async def served():
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(lambda _: model.catch_up(), range(8)))
        queue = [Evidence(title=DEBUNK["title"], snippet="", url="https://a.example")]
        return (await examiner.examine(POOL, queue)).verdict, examiner.model_version

    model = LiveModel(engine, examiner)
    await store.make_live(add_version(engine, settled=-9))
    assert await served() == (Verdict.UNVERIFIED, f"{SHIPPED}+1")
    queries = []
    event.listen(engine, "before_cursor_execute", lambda *arguments: queries.append(arguments))
    model.catch_up()
    assert len(queries) == 1
    await store.make_live(add_version(engine, settled=0, weights=b"damaged"))
    assert await served() == (Verdict.UNVERIFIED, f"{SHIPPED}+1")
    await store.make_live(BASE)
    assert await served() == (Verdict.FALSE, SHIPPED)


async def test_a_version_of_another_base_model_is_never_used(engine, examiner, store):
    old = add_version(engine, settled=-9, base="old")
    await ModelStore(engine, "old").make_live(old)
    LiveModel(engine, examiner).catch_up()
    assert examiner.model_version == SHIPPED
    assert [(each.fits, each.is_live) for each in await store.versions()] == [(False, False), (True, True)]
    with pytest.raises(VersionError, match="another base"):
        await store.make_live(old)


def test_other_weights_need_a_test_set_of_their_own(engine, examiner, see, factstop, tmp_path):
    mine = copy.copy(see)
    mine._modules = {**see._modules, "assessor": copy.deepcopy(see.assessor)}
    mine.assessor.score.bias.data += 0.1
    examiner.use(mine, "mine")
    teach(engine, field(150), base="mine")
    assert "has no fixed test set" in factstop("retrain").stdout
    lines = [{"text": f"{POOL} on {day} May", "label": "false", "evidence": [DEBUNK]} for day in range(1, 13)]
    (tmp_path / "one.jsonl").write_text(json.dumps(lines[0]))
    assert "too few" in factstop("retrain", "--reference", "one.jsonl").stderr
    (tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert "Version 2 is live" in factstop("retrain", "--reference", "claims.jsonl").stdout


def test_listing_versions_loads_no_torch(home):
    script = "from bot.cli.learning import models; models([], standalone_mode=False)"
    script += "; import sys; sys.exit('torch' in sys.modules)"
    assert "base model · live" in subprocess.check_output([sys.executable, "-c", script], text=True, encoding="utf-8")
