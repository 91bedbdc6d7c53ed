"""One round of retraining, from recorded states to a judged candidate."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from inference.learning.figures import Comparison
from inference.learning.fitting import fit_patch
from inference.learning.gate import compare, rejection, tally
from inference.learning.patch import Patch
from inference.learning.reference import Reference
from inference.learning.states import States

HELD_OUT_SHARE = 0.3


def is_held_out(claim_key: str) -> bool:
    """Depends on nothing else, so that no version is ever trained on a claim that another is judged by."""
    return hashlib.sha256(claim_key.encode()).digest()[0] < 256 * HELD_OUT_SHARE


@dataclass(frozen=True)
class Candidate:
    patch: Patch
    test: Comparison
    held_out: Comparison
    rejection: str  # Empty if it may go live.


def train_candidate(
    training: Sequence[States], held_out: Sequence[States], reference: Reference, live: Patch | None, threshold: float
) -> Candidate:
    patch = fit_patch(States.joined(training), reference.replay, threshold)
    on_test = compare(reference.test, live, patch, threshold)
    on_held_out = compare(States.joined(held_out), live, patch, threshold)
    base_on_test = tally(reference.test, None, threshold)
    return Candidate(patch, on_test, on_held_out, rejection(on_test, base_on_test, on_held_out))
