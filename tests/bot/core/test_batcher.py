import asyncio
import copy
import threading

import pytest
import torch

from bot.core import batcher
from bot.core.batcher import Batcher
from bot.core.examiner import Examiner
from bot.core.model_thread import ModelThread, gives_way
from inference.labels import Verdict
from inference.runtime import Runtime
from inference.see.rounds import advance
from retrieval.records import Evidence

CLAIM = "Governor Ines Malloy signed a law closing 40 rural hospitals"
DEBUNKS = [
    "No, Governor Malloy did not sign a law closing rural hospitals",
    "Posts say Ines Malloy closed 40 rural hospitals. State records show that no such law exists.",
]
IDLE = ["Rural hospitals struggle to hire nurses", "How to bake sourdough at home", "Malloy opens a bridge"]
CLAIMS = [
    (CLAIM, DEBUNKS + IDLE),
    (CLAIM, [DEBUNKS[0], *IDLE, DEBUNKS[1], *IDLE]),
    ("The pool has closed", ["The pool stays open"]),
    (CLAIM, [CLAIM, DEBUNKS[0], *IDLE]),
    (CLAIM, []),
]


@pytest.fixture
def thread():
    thread = ModelThread()
    yield thread
    thread.close()


@pytest.fixture
def rounds(monkeypatch):
    """Each round's claims, with how many items each had read."""
    seen = []

    def recorded(claims):
        seen.append([(each.claim, len(each.outcome.steps)) for each in claims])
        return advance(claims)

    monkeypatch.setattr(batcher, "advance", recorded)
    return seen


@pytest.fixture(scope="module")
def single(see):
    return [see.examine(*claim) for claim in CLAIMS]


def assert_agree(outcomes, expected, within=0.03):
    for ours, theirs in zip(outcomes, expected, strict=True):
        assert ours.verdict is theirs.verdict
        assert [step.stance for step in ours.steps] == [step.stance for step in theirs.steps]
        assert [s.confidence for s in ours.steps] == pytest.approx([s.confidence for s in theirs.steps], abs=within)


async def together(see, thread):
    return await asyncio.gather(*map(Batcher(thread).finish, (see.begin(*claim) for claim in CLAIMS)))


async def test_batched_checks_agree_with_single_ones(see, thread, single, rounds, monkeypatch):
    monkeypatch.setattr(batcher, "GPU_ROUND_ITEMS" if see.runtime.is_gpu else "ROUND_ITEMS", 4)
    assert_agree(await together(see, thread), single)
    assert {outcome.verdict for outcome in single} == {Verdict.FALSE, Verdict.UNVERIFIED}
    assert any(len({read for _, read in claims}) > 1 for claims in rounds), "no claim joined a batch under way"
    assert len(rounds[-1]) < len(rounds[0])


async def test_padding_and_reading_ahead_as_on_a_gpu_change_nothing(exact, thread, monkeypatch):
    single = [exact.examine(*claim) for claim in CLAIMS]
    monkeypatch.setattr(Runtime, "is_gpu", True)
    assert_agree(await together(exact, thread), single, within=1e-3)
    assert_agree([exact.examine(*CLAIMS[0])], single[:1], within=1e-3)


async def test_running_out_of_memory_loses_no_check(see, thread, single, monkeypatch):
    step = see.cascade.step

    def cramped(index, state, items):
        if len(state.states) > 1:
            raise torch.OutOfMemoryError
        return step(index, state, items)

    monkeypatch.setattr(see.cascade, "step", cramped)
    assert_agree(await together(see, thread), single)


async def test_a_check_that_fails_or_is_cancelled_leaves_the_others(see, thread, single):
    def broken(read):
        raise ConnectionError

    claims = [see.begin(*CLAIMS[0], broken), see.begin(*CLAIMS[1]), see.begin(*CLAIMS[0])]
    failing, cancelled, sound = map(asyncio.create_task, map(Batcher(thread).finish, claims))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    cancelled.cancel()
    assert_agree([await sound], single[:1])
    assert isinstance(failing.exception(), ConnectionError)


async def test_checks_are_not_left_waiting_at_a_shutdown(see, thread):
    thread.close()
    with pytest.raises(RuntimeError, match="shutdown"):
        await Batcher(thread).finish(see.begin(*CLAIMS[0]))


async def test_each_check_keeps_the_model_that_it_began_with(see, thread):
    never_sure = copy.copy(see)
    never_sure.config = see.config.model_copy(update={"threshold": 1.0})
    outcomes = await asyncio.gather(*map(Batcher(thread).finish, (m.begin(CLAIM, DEBUNKS) for m in (see, never_sure))))
    assert [outcome.verdict for outcome in outcomes] == [Verdict.FALSE, Verdict.UNVERIFIED]


async def test_a_question_goes_before_a_check_that_gives_way_and_shares_no_round_with_it(see, thread, rounds):
    examiner, release = Examiner(see, "shipped", thread), threading.Event()

    async def check(claim, giving_way):
        gives_way.set(giving_way)
        await examiner.examine(claim, [Evidence(title) for title in IDLE * 2])

    busy = asyncio.create_task(thread.run(release.wait))
    checks = asyncio.gather(check("The pool has closed", True), check(CLAIM, False))
    await asyncio.sleep(0.01)
    release.set()
    await asyncio.gather(busy, checks)
    assert [[claim for claim, _ in each] for each in rounds] == [[CLAIM]] * 2 + [["The pool has closed"]] * 2
