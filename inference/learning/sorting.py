"""Whether a patch tells right answers from wrong ones. Every answer counts, not only those near the threshold."""

import torch

from inference.learning.figures import Sorting
from inference.learning.patch import Patch
from inference.learning.states import States


def sorting_of(states: States, patch: Patch | None, threshold: float) -> Sorting:
    """Van Elteren's rank test of the patch's shifts, which a shift of all alike leaves unchanged.

    Given and withheld answers are ranked apart. Among corrections the first are wrong and the second mostly right, so
    together they would reward turning confidence upside down.
    """
    answers = _surest_answers(states)
    if patch is None or not answers.is_right.any():
        return Sorting()
    logits, before = patch.logits(answers.view), answers.logits.sigmoid()
    shifts, is_right = logits - answers.logits, answers.is_right
    lead = pairs = 0.0
    for group in (before >= threshold, before < threshold):
        right, wrong = shifts[group & is_right], shifts[group & ~is_right].sort().values
        below, not_above = (int(torch.searchsorted(wrong, right, right=side).sum()) for side in (False, True))
        count, size = len(right) * len(wrong), len(right) + len(wrong) + 1
        lead += (below + not_above - count) / 2 / size
        pairs += count / size
    if not pairs:
        return Sorting()
    return Sorting(
        share=0.5 + lead / pairs,
        deviations=lead / (pairs / 12) ** 0.5,
        right_lose=float((before - logits.sigmoid())[is_right].mean()),
    )


def _surest_answers(states: States) -> States:
    """Of each queue that allows an answer, the row at which the base model is surest."""
    allowed = states.rows(states.may_answer)
    ordered = allowed.logits.argsort(descending=True, stable=True)
    return allowed.rows(ordered[allowed.queues[ordered].argsort(stable=True)]).first_rows()
