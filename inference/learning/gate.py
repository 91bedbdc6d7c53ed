"""Whether a candidate may go live."""

import torch
from torch import Tensor

from inference.labels import Verdict
from inference.learning.figures import Comparison, Tally
from inference.learning.patch import Patch
from inference.learning.sorting import sorting_of
from inference.learning.states import CODES, States

RIGHT_VERDICTS_KEPT = 0.95
LEAST_SORTED = 0.75  # With a third of the labels flipped, a perfect sorting would reach two thirds.
LEAST_DEVIATIONS = 2
MOST_LOST_BY_RIGHT_ANSWERS = 0.1
MENDED_FOR_A_NEW_MISTAKE = 9
NO_TEST_SET = "this base model has no fixed test set; give it one with `factstop retrain --reference FILE`"
NOTHING_TO_SORT = "the held-out corrections cannot tell it from silence; correct some unverified answers too"


def confidences(states: States, patch: Patch | None) -> Tensor:
    """For each row. With no patch, the base model's."""
    return (patch.logits(states.view) if patch else states.logits).sigmoid() * states.may_answer


def tally(states: States, patch: Patch | None, threshold: float) -> Tally:
    given = _verdicts(states, patch, threshold)
    called_false = (given.signs == CODES[Verdict.FALSE]) & (given.labels[given.queues] == CODES[Verdict.TRUE])
    return Tally(
        claims=len(states),
        right=int(given.is_right.sum()),
        wrong=int((~given.is_right).sum()),
        true_called_false=int(called_false.sum()),
    )


def compare(states: States, live: Patch | None, candidate: Patch, threshold: float) -> Comparison:
    before, after = (_marks(_verdicts(states, patch, threshold)) for patch in (live, candidate))
    return Comparison(
        live=tally(states, live, threshold),
        candidate=tally(states, candidate, threshold),
        mended=int((after > before).sum()),
        spoiled=int((after < before).sum()),
        newly_wrong=int(((after < before) & (after < 0)).sum()),
        live_sorting=sorting_of(states, live, threshold),
        sorting=sorting_of(states, candidate, threshold),
    )


def _verdicts(states: States, patch: Patch | None, threshold: float) -> States:
    """The rows at which serving would stop: each queue's first that reaches the threshold."""
    return states.rows(confidences(states, patch) >= threshold).first_rows()


def _marks(given: States) -> Tensor:
    """For each queue: 1 for a right verdict, -1 for a wrong one, 0 for none."""
    return torch.zeros(len(given)).index_put((given.queues,), given.is_right * 2.0 - 1)


def why_worse(test: Comparison, base: Tally) -> str:
    """On the fixed test set. Empty if it is not."""
    live, candidate = test.live, test.candidate
    if not candidate.claims:
        return NO_TEST_SET
    if candidate.true_called_false > live.true_called_false:
        return "it calls more true claims false on the fixed test set"
    if candidate.wrong > live.wrong and candidate.wrong * live.right >= live.wrong * candidate.right:
        return "it gives more wrong verdicts on the fixed test set"
    # Against the base model too, or each version could lose a little more.
    if candidate.right < RIGHT_VERDICTS_KEPT * max(live.right, base.right):
        return "it gives too few right verdicts on the fixed test set"
    return ""


def why_no_better(held_out: Comparison) -> str:
    """Empty if it is better."""
    live, candidate, mended, sorting = held_out.live, held_out.candidate, held_out.mended, held_out.sorting
    if candidate.wrong > live.wrong or candidate.true_called_false > live.true_called_false:
        return "it gives more wrong verdicts on the held-out corrections"
    if held_out.newly_wrong * MENDED_FOR_A_NEW_MISTAKE > mended:
        return "it makes new mistakes on the held-out corrections"
    if not sorting.deviations:
        return NOTHING_TO_SORT
    if not mended or sorting.share <= held_out.live_sorting.share or sorting.share < LEAST_SORTED:
        return "it is no better on the held-out corrections"
    if sorting.deviations < LEAST_DEVIATIONS:
        return "too few corrections are held out to tell its gain from luck"
    if sorting.right_lose > MOST_LOST_BY_RIGHT_ANSWERS:
        return "it is too unsure of right answers on the held-out corrections"
    return ""
