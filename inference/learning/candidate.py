"""One round of retraining, from recorded states to a judged candidate."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from inference.learning.figures import Comparison
from inference.learning.fitting import fit_patch
from inference.learning.gate import compare, tally, why_no_better, why_worse
from inference.learning.patch import Patch
from inference.learning.reference import Reference
from inference.learning.states import States

HELD_OUT_SHARE = 0.3
NARROWINGS = (0.0, 1.5, 3.0, 4.5, 6.0)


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
    """Takes the widest reach that does no harm on the fixed test set. The held-out corrections judge only that one."""
    fitted = fit_patch(States.joined(training), reference.replay, threshold)
    base_on_test = tally(reference.test, None, threshold)
    for narrowing in NARROWINGS:
        patch = fitted.narrowed(narrowing)
        on_test = compare(reference.test, live, patch, threshold)
        if not (worse := why_worse(on_test, base_on_test)) or not on_test.live.claims:
            break
    on_held_out = compare(States.joined(held_out), live, patch, threshold)
    return Candidate(patch, on_test, on_held_out, worse or why_no_better(on_held_out))
