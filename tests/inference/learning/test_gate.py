import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from inference.learning.candidate import train_candidate
from inference.learning.figures import Comparison, Tally
from inference.learning.gate import compare, tally, why_no_better, why_worse
from inference.learning.patch import Patch
from inference.learning.reference import Reference
from inference.learning.states import States
from tests.fakes.lessons import SURE, UNSURE, field, step

THRESHOLD = 0.86


def counts(right, wrong, true_called_false=0):
    return Tally(claims=500, right=right, wrong=wrong, true_called_false=true_called_false)


LIVE = counts(200, 20, 5)


@pytest.mark.parametrize(
    ("candidate", "reason"),
    [
        (LIVE, ""),
        (counts(220, 21, 5), ""),
        (counts(192, 15, 5), ""),
        (counts(205, 21, 5), "more wrong"),
        (counts(250, 10, 6), "true claims false"),
        (counts(0, 0), "too few right"),
    ],
)
def test_the_fixed_test_set_protects_precision_true_claims_and_coverage(candidate, reason):
    found = why_worse(Comparison(live=LIVE, candidate=candidate), LIVE)
    assert reason in found
    assert bool(found) == bool(reason)


def test_small_losses_do_not_add_up_over_versions():
    assert "too few right" in why_worse(Comparison(live=counts(191, 20), candidate=counts(183, 20)), LIVE)


@pytest.mark.parametrize(
    ("candidate", "changes", "reason"),
    [
        (counts(0, 0), {"mended": 10}, "only stops answering"),
        (counts(1, 10), {"mended": 1}, "no better"),
        (counts(5, 10), {"mended": 55, "spoiled": 50}, "no better"),
        (counts(40, 11), {"mended": 40, "spoiled": 1, "newly_wrong": 1}, "more wrong"),
        (counts(3, 9), {"mended": 5, "spoiled": 1, "newly_wrong": 1}, "new mistakes"),
    ],
)
def test_silence_luck_and_new_mistakes_are_not_better(candidate, changes, reason):
    assert reason in why_no_better(Comparison(live=counts(0, 10), candidate=candidate, **changes))


@given(
    st.lists(
        st.tuples(st.sampled_from([-1, 1, 2]), st.sampled_from([-1, 1]), st.sampled_from([SURE, UNSURE])), min_size=1
    ),
    st.floats(-3, 3),
)
def test_what_is_mended_and_spoiled_accounts_for_the_change(rows, shift):
    states = States.joined([step(*row) for row in rows])
    found = compare(states, None, Patch(torch.zeros(3, 768), torch.tensor([shift, 0.0, 50.0])), THRESHOLD)
    before, after = (each.right - each.wrong for each in (found.live, found.candidate))
    assert after - before == found.mended - found.spoiled
    assert found.live.right == sum(label == sign and logit == SURE for label, sign, logit in rows)


def test_mistakes_alone_teach_without_turning_confidence_upside_down():
    def is_mistake(states):
        return not tally(states, None, THRESHOLD).right

    mistakes, others = list(filter(is_mistake, field(300))), States.joined(field(300, seed=1))
    candidate = train_candidate(mistakes[60:], mistakes[:60], Reference.shipped(), None, THRESHOLD)
    before, after = (tally(others, patch, THRESHOLD) for patch in (None, candidate.patch))
    assert not candidate.rejection
    assert after.wrong < before.wrong / 2
    assert after.right >= before.right


def test_a_candidate_that_learnt_wrong_labels_is_rejected():
    candidate = train_candidate(field(140, flipped=0.7), field(60, seed=1), Reference.shipped(), None, THRESHOLD)
    assert "held-out" in candidate.rejection
