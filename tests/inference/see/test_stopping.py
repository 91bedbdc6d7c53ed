from hypothesis import given
from hypothesis import strategies as st

from inference.labels import Stance, Verdict
from inference.see.config import DEFAULT, PAPER
from inference.see.stopping import UNREAD, Step, must_read, read_until_sure

SERVED = DEFAULT.model_copy(update={"threshold": 0.9})
GIVING_UP = SERVED.model_copy(update={"gives_up": True})
PRINTED = PAPER.model_copy(update={"threshold": 0.9})
FOR = Step(Stance.SUPPORTS, Verdict.TRUE, 0.95, 1)
AGAINST = Step(Stance.DISPUTES, Verdict.FALSE, 0.95, 0)

steps = st.builds(
    Step,
    st.sampled_from(Stance),
    st.sampled_from([Verdict.TRUE, Verdict.FALSE, Verdict.MIXED]),
    st.sampled_from([0.2, 0.6, 0.9, 0.99]),
    st.just(0.5),
)


def test_the_paper_falls_back_on_its_most_confident_state():
    queue = [Step(None, Verdict.FALSE, 0.6, 0), Step(None, Verdict.TRUE, 0.8, 1), Step(None, Verdict.FALSE, 0.7, 0)]
    outcome = read_until_sure(PRINTED, queue, 3)
    assert (outcome.verdict, outcome.confidence, len(outcome.steps)) == (Verdict.TRUE, 0.8, 3)


def test_the_default_abstains_below_the_threshold():
    outcome = read_until_sure(SERVED, [Step(Stance.DISPUTES, Verdict.FALSE, 0.8, 0)], 1)
    assert (outcome.verdict, outcome.confidence) == (Verdict.UNVERIFIED, 0.8)


def test_one_item_decides_only_when_it_is_the_whole_queue():
    assert read_until_sure(SERVED, [FOR], 1).verdict is Verdict.TRUE
    assert read_until_sure(SERVED, [FOR, AGAINST], 2).verdict is Verdict.UNVERIFIED


def test_an_early_stop_needs_two_items_that_take_a_side_and_more_than_two_to_skip():
    idle = Step(Stance.NEUTRAL, Verdict.FALSE, 0.95, 0)
    assert len(read_until_sure(SERVED, [AGAINST, idle, AGAINST, *[idle] * 5], 8).steps) == 3
    assert read_until_sure(SERVED, [AGAINST, AGAINST, FOR, FOR], 4).verdict is Verdict.UNVERIFIED


def test_reading_goes_on_until_the_sources_may_confirm():
    assert len(read_until_sure(SERVED, [FOR] * 8, 8, lambda read: len(read) == 4).steps) == 4
    refused = read_until_sure(SERVED, [FOR] * 5, 5, lambda read: False)
    assert (refused.verdict, refused.overruled, len(refused.steps)) == (Verdict.UNVERIFIED, True, 5)


@given(st.lists(steps, max_size=8))
def test_a_verdict_is_confident_agrees_with_its_stances_and_draws_nothing_further(queue):
    source = iter(queue)
    outcome = read_until_sure(SERVED, source, len(queue))
    assert [*outcome.steps, *source] == queue
    stances = {step.stance for step in outcome.steps}
    if outcome.verdict is Verdict.UNVERIFIED:
        assert list(outcome.steps) == queue
        assert outcome.confidence < SERVED.threshold
    else:
        assert outcome.confidence >= SERVED.threshold
        assert (Stance.SUPPORTS in stances) == (outcome.verdict is not Verdict.FALSE)
        assert (Stance.DISPUTES in stances) == (outcome.verdict is not Verdict.TRUE)


def test_items_that_disagree_end_the_reading_if_that_skips_more_than_two():
    assert len(read_until_sure(GIVING_UP, [FOR, *[AGAINST] * 7], 8).steps) == 2
    assert len(read_until_sure(GIVING_UP, [FOR, *[AGAINST] * 3], 4).steps) == 4


@given(st.lists(steps, max_size=8))
def test_giving_up_loses_nothing_but_a_mixed(queue):
    short, whole = (read_until_sure(config, queue, len(queue)) for config in (GIVING_UP, SERVED))
    assert short.verdict is whole.verdict or (short.verdict, whole.verdict) == (Verdict.UNVERIFIED, Verdict.MIXED)


@given(st.lists(steps, max_size=8), st.sampled_from([SERVED, GIVING_UP, PRINTED]), st.integers(1, 4), st.integers(0, 9))
def test_reading_in_rounds_ends_as_one_by_one_does_and_wastes_no_item(queue, config, min_steps, fewest_sources):
    def may_decide(read):
        return len(read) >= fewest_sources

    config, outcome, drawn = config.model_copy(update={"min_steps": min_steps}), UNREAD, 0
    while due := must_read(config, outcome, len(queue)):
        outcome = read_until_sure(config, queue[drawn : drawn + due], len(queue), may_decide, outcome)
        drawn += due
    assert outcome == read_until_sure(config, queue, len(queue), may_decide)
    assert drawn == len(outcome.steps)
