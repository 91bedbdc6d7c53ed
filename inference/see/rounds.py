"""Examination in rounds, so that claims at any step can share a batch."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from inference.batching import sent
from inference.see.cascade import Tokens
from inference.see.stopping import UNREAD, Examination, MayDecide, must_read, read_until_sure
from inference.transformer.stage import GRAPH_TEXTS

if TYPE_CHECKING:
    from inference.see.model import See


@dataclass(frozen=True, eq=False)
class Progress:
    """One claim between rounds. A round makes a new one, so a failed round can be run again."""

    model: See
    claim: str
    items: Sequence[str]
    may_decide: MayDecide | None = None
    outcome: Examination = UNREAD
    state: Tensor | None = None  # The last decoder's.
    history: Tensor | None = None  # A row for every step, read or not: its pooled state, then a joint item's features.

    @cached_property
    def due(self) -> int:
        """How many items the next round reads. Zero once the outcome is final."""
        return must_read(self.model.config, self.outcome, len(self.items))


def alone(progress: Progress) -> Examination:
    while progress.due:
        [progress] = advance([progress])
    return progress.outcome


@torch.inference_mode()
def advance(claims: Sequence[Progress]) -> list[Progress]:
    """One round for unfinished claims of one model."""
    model = claims[0].model
    spans = _spans(claims)
    places = [(row, step) for row, span in enumerate(spans) for step in span]
    texts = [model.encoder.text(claims[row].claim, claims[row].items[step]) for row, step in places]
    before = [_start(model, each.claim) if each.state is None else each.state for each in claims]
    states, history = model.tokens(before), _histories(model, claims)
    _decode(model, states, history, model.tokens(model.encoder(texts)), places)

    pooled, features = history[:, : max(span.stop for span in spans)].tensor_split([model.config.width], -1)
    queues = model.assess_padded(pooled, features if model.config.joint else None, [len(c.items) for c in claims])
    outcomes = [
        read_until_sure(model.config, model.steps(queue[span.start : span.stop]), len(c.items), c.may_decide, c.outcome)
        for c, queue, span in zip(claims, queues, spans, strict=True)
    ]
    after = states.states.unbind() if model.config.joint else states.unpadded()
    return [
        replace(each, outcome=outcome, state=state, history=rows)
        for each, outcome, state, rows in zip(claims, outcomes, after, history.unbind(), strict=True)
    ]


def _spans(claims: Sequence[Progress]) -> list[range]:
    """The steps that each claim takes in this round."""
    unread = [range(len(each.outcome.steps), len(each.items)) for each in claims]
    # A few texts cost a GPU the same as one. What lies past a stop is dropped.
    if claims[0].model.runtime.is_gpu and sum(map(len, unread)) <= GRAPH_TEXTS:
        return unread
    return [steps[: each.due] for each, steps in zip(claims, unread, strict=True)]


def _decode(model: See, states: Tokens, history: Tensor, items: Tokens, places: Sequence[tuple[int, int]]) -> None:
    """Each decoder runs once, for all the claims that have an item at its step. Writes into `states` and `history`."""
    by_step = defaultdict(list)
    for item, (row, step) in enumerate(places):
        by_step[step].append((row, item))
    for step, pairs in sorted(by_step.items()):
        rows, chosen = sent(np.array(pairs), history.device).T
        evidence = items.select(chosen)
        after = model.cascade.step(step, states.select(rows), evidence)
        states.states[rows] = after.states
        history[rows, step] = (
            torch.cat([after.pooled(), evidence.states[:, 0]], -1) if model.config.joint else after.pooled()
        )


def _start(model: See, claim: str) -> Tensor:
    if model.config.joint:
        return model.cascade.memory
    return model.cascade.start(model.tokens(model.encoder([claim])), 1).states[0]


def _histories(model: See, claims: Sequence[Progress]) -> Tensor:
    width = model.config.width + (model.encoder.feature_width if model.config.joint else 0)
    blank = torch.zeros(model.config.steps, width, device=model.runtime.device)
    return torch.stack([blank if each.history is None else each.history for each in claims])
