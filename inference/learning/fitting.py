"""Fits a patch to corrections, with replay examples that hold it to the base model elsewhere."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from inference.learning.patch import SIDE_SIGNS, Patch
from inference.learning.states import States

WEIGHT_PENALTY = 0.08
NEARNESS_PENALTY = 0.0005
REPLAY_WEIGHT = 0.1
UNANSWERABLE_WEIGHT = 0.5
# How cheaply an offset, which is then thrown away, explains what a whole group of corrections has in common.
SELECTION_SCALE = 1.2
UNANSWERABLE_SCALE = 3.0
SOLVER_ITERATIONS = 40


def fit_patch(corrections: States, replay: States, threshold: float) -> Patch:
    known = replay.contents.float()
    centre = known.mean(0)
    spread = (known - centre).norm(dim=1).mean()
    new, old = corrections.contents.float().sub_(centre).div_(spread), (known - centre) / spread
    shifts = _fit_shifts(corrections, new, replay, old, threshold)
    nearness, offset = _fit_nearness(new, _shares(corrections), old, _shares(replay))
    weight = torch.cat([shifts, nearness]) / spread
    return Patch(weight, torch.cat([torch.zeros(len(shifts)), offset]) - weight @ centre)


def _fit_shifts(corrections: States, new: Tensor, replay: States, old: Tensor, threshold: float) -> Tensor:
    """Members flag verdicts that were wrong, and withheld answers that were right.

    Taken as they come, such corrections would turn confidence upside down. So, as in a case-control study, given and
    withheld answers each get an offset of their own, and the weights learn only what tells cases apart within a group.
    A queue that allows no answer still shows what true and false claims look like, so it counts too.
    """
    shares, is_right = _shares(corrections), corrections.is_right.float()
    answerable, unanswerable = shares * corrections.may_answer, shares * ~corrections.may_answer * UNANSWERABLE_WEIGHT
    was_given = (corrections.logits.sigmoid() >= threshold).long()
    is_side = (corrections.labels[corrections.queues, None] == SIDE_SIGNS).float()
    leanings = corrections.leanings.logit(1e-3) / 3
    replayed = _shares(replay) * replay.may_answer * REPLAY_WEIGHT

    def loss(weight: Tensor, selection: Tensor, offsets: Tensor, slopes: Tensor) -> Tensor:
        (truth, settled), (old_truth, old_settled) = (new @ weight.T).unbind(-1), (old @ weight.T).unbind(-1)
        answers = corrections.logits + corrections.signs * truth + settled + SELECTION_SCALE * selection[was_given]
        sides = SIDE_SIGNS * truth[:, None] + settled[:, None] + UNANSWERABLE_SCALE * (offsets + slopes * leanings)
        remembered = replay.logits + replay.signs * old_truth + old_settled
        return (
            log_loss(answers, is_right, answerable, reduction="sum")
            + log_loss(sides, is_side, unanswerable[:, None], reduction="sum")
            + log_loss(remembered, replay.logits.sigmoid(), replayed, reduction="sum")
            + WEIGHT_PENALTY * torch.cat([weight.flatten(), selection, offsets, slopes]).square().sum()
        )

    return _minimise(loss, (2, new.shape[1]), (2,), (2,), (2,))[0]


def _fit_nearness(new: Tensor, new_shares: Tensor, old: Tensor, old_shares: Tensor) -> list[Tensor]:
    """The log odds that evidence is a correction's and not a replay example's, with the two counted equally."""
    new_shares = new_shares * old_shares.sum() / new_shares.sum()

    def loss(weight: Tensor, offset: Tensor) -> Tensor:
        return (
            log_loss(new @ weight[0] + offset, torch.ones_like(new_shares), new_shares, reduction="sum")
            + log_loss(old @ weight[0] + offset, torch.zeros_like(old_shares), old_shares, reduction="sum")
            + NEARNESS_PENALTY * weight.square().sum()
        )

    return _minimise(loss, (1, new.shape[1]), (1,))


def _shares(states: States) -> Tensor:
    """Each queue counts once, however many rows it has."""
    return 1 / states.queues.bincount()[states.queues]


def _minimise(loss: Callable[..., Tensor], *shapes: tuple[int, ...]) -> list[Tensor]:
    values = [torch.zeros(shape, requires_grad=True) for shape in shapes]
    solver = torch.optim.LBFGS(values, max_iter=SOLVER_ITERATIONS, history_size=10, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        solver.zero_grad()
        total = loss(*values)
        total.backward()
        return total

    solver.step(step)
    return [value.detach() for value in values]
