"""Examination in rounds, so that claims at any step can share a batch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from inference.see.encoder import stance_logits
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
    pooled: Tensor | None = None  # This and the next have a row for each step.
    features: Tensor | None = None

    @property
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
    starts = [len(each.outcome.steps) for each in claims]
    ends = [start + each.due for start, each in zip(starts, claims, strict=True)]
    if model.runtime.is_gpu and sum(len(each.items) for each in claims) - sum(starts) <= GRAPH_TEXTS:
        # A few texts cost a GPU the same as one. What lies past a stop is dropped.
        ends = [len(each.items) for each in claims]
    spans = list(map(range, starts, ends, strict=True))
    texts = [model.encoder.text(c.claim, c.items[step]) for c, span in zip(claims, spans, strict=True) for step in span]
    encoded = iter(model.encoder(texts))
    claims = _decode(model, claims, [dict(zip(span, islice(encoded, len(span)), strict=True)) for span in spans])

    pooled = model.tokens([each.pooled for each in claims if each.pooled is not None]).states
    features = [each.features for each in claims if each.features is not None]
    stances = stance_logits(model.tokens(features).states[:, :, None]).softmax(-1) if features else None
    probabilities = model.cascade.classifier(pooled).softmax(-1)
    queues = model.assess_padded(pooled, probabilities, stances, [len(each.items) for each in claims])
    queues = [model.reassess(steps[:end], c.features) for c, steps, end in zip(claims, queues, ends, strict=True)]
    return [
        replace(c, outcome=read_until_sure(model.config, steps[start:], len(c.items), c.may_decide, c.outcome))
        for c, steps, start in zip(claims, queues, starts, strict=True)
    ]


def _decode(model: See, claims: Sequence[Progress], items: Sequence[dict[int, Tensor]]) -> list[Progress]:
    """Each decoder runs once, for all the claims that have an item at its step."""
    states = [_start(model, each.claim) if each.state is None else each.state for each in claims]
    pooled: list[list[Tensor]] = [[] for _ in claims]
    for step in sorted(set().union(*items)):
        rows = [row for row, read in enumerate(items) if step in read]
        before, evidence = model.tokens([states[row] for row in rows]), model.tokens([items[row][step] for row in rows])
        after = model.cascade.step(step, before, evidence)
        for row, state, mean in zip(rows, after.states, after.pooled().split(1), strict=True):
            states[row] = state[: len(states[row])]
            pooled[row].append(mean)
    return [
        replace(
            each,
            state=state,
            pooled=_extended(each.pooled, means),
            features=_extended(each.features, list(read.values())) if model.config.joint else None,
        )
        for each, state, means, read in zip(claims, states, pooled, items, strict=True)
    ]


def _start(model: See, claim: str) -> Tensor:
    if model.config.joint:
        return model.cascade.memory
    return model.cascade.start(model.tokens(model.encoder([claim])), 1).states[0]


def _extended(earlier: Tensor | None, rows: list[Tensor]) -> Tensor:
    return torch.cat(rows if earlier is None else [earlier, *rows])
