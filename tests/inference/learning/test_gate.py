import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from inference.learning.candidate import train_candidate
from inference.learning.figures import Comparison, Sorting, Tally
from inference.learning.gate import compare, tally, why_no_better, why_worse
from inference.learning.patch import Patch
from inference.learning.reference import Reference
from inference.learning.sorting import sorting_of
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


GOOD = {"share": 0.85, "deviations": 3, "right_lose": 0.02}


@pytest.mark.parametrize(
    ("changes", "sorting", "reason"),
    [
        ({}, GOOD, ""),
        ({"candidate": counts(0, 0), "mended": 10}, {}, "from silence"),
        ({}, GOOD | {"right_lose": 0.3}, "too unsure"),
        ({}, GOOD | {"deviations": 1.5}, "luck"),
        ({}, GOOD | {"share": 0.66, "deviations": 9}, "no better"),
        ({"live_sorting": Sorting(share=0.9)}, GOOD, "no better"),
        ({"mended": 0}, GOOD, "no better"),
        ({"candidate": counts(40, 11), "mended": 40, "newly_wrong": 1}, GOOD, "more wrong"),
        ({"candidate": counts(40, 5, 1)}, GOOD, "more wrong"),
        ({"newly_wrong": 1}, GOOD, "new mistakes"),
    ],
)
def test_silence_luck_noise_and_new_mistakes_are_not_better(changes, sorting, reason):
    fields = {"live": counts(0, 10), "candidate": counts(3, 5), "mended": 8, "sorting": Sorting(**sorting)}
    found = why_no_better(Comparison(**fields | changes))
    assert reason in found
    assert bool(found) == bool(reason)


def test_only_pairs_on_one_side_of_the_threshold_count_and_lowering_all_alike_gains_nothing():
    def sorting(rows):
        states = [step(label, 1, logit, torch.eye(768)[0] * shift, *rest) for label, logit, shift, *rest in rows]
        weight = torch.zeros(3, 768)
        weight[1, 0] = 1
        return sorting_of(States.joined(states), Patch(weight, torch.tensor([0.0, 0.0, 50.0])), THRESHOLD)

    upside_down = [(-1, SURE, -1), (1, UNSURE, 1)] * 9
    assert sorting(upside_down) == Sorting()
    silent = sorting([(1, UNSURE, -3), (-1, UNSURE, -3)] * 9)
    assert (silent.share, silent.right_lose > 0.5) == (0.5, True)
    unanswerable = (1, UNSURE, -9, False)
    rows = [(1, UNSURE, 1), (1, UNSURE, -1), (-1, UNSURE, 0), (-1, UNSURE, -2), unanswerable]
    assert sorting(rows).share == pytest.approx(0.75)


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


def test_no_amount_of_noisy_labels_passes():
    noisy = field(1200, flipped=1 / 3)
    candidate = train_candidate(noisy[400:], noisy[:400], Reference.shipped(), None, THRESHOLD)
    assert candidate.rejection
    assert candidate.held_out.sorting.share < 0.75
