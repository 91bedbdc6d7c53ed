"""Whole queues run once through the frozen model, so that any assessor and threshold can be tried on them."""

from collections.abc import Sequence

import torch

from inference.see.model import See, Trace
from inference.see.stopping import Step
from inference.training.examples import Example
from inference.training.features import Features
from inference.training.stage_one import pooled_states

BATCH_CLAIMS = 32


@torch.no_grad()
def trace_all(model: See, features: Features, examples: Sequence[Example]) -> list[Trace]:
    """Every example needs at least one item."""
    features.finish(examples)
    traces: list[Trace] = []
    for start in range(0, len(examples), BATCH_CLAIMS):
        batch = examples[start : start + BATCH_CLAIMS]
        queues = [features(features.items_of(example)) for example in batch]
        claims = None if model.config.joint else features([example.text for example in batch])
        traces += map(model.trace, pooled_states(model, claims, queues), queues, map(len, queues), strict=True)
    return traces


@torch.no_grad()
def assess_all(model: See, traces: Sequence[Trace]) -> list[list[Step]]:
    return [model.assess(trace) for trace in traces]
