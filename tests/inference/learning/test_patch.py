import pytest
import torch

from inference.labels import Verdict
from inference.learning.gate import confidences, tally
from inference.learning.patch import Patch, Patched, unpatched
from inference.learning.reference import Reference, fingerprint
from inference.learning.states import States, read
from inference.training.examples import Example, Item

CLAIM = "Governor Ines Malloy signed a law closing 40 rural hospitals"
DEBUNK = "No, Governor Malloy did not sign a law closing rural hospitals"
RECORDS = "Posts say Ines Malloy closed 40 rural hospitals. State records show that no such law exists."
BREAD = "How to bake sourdough at home"


def shifting(settled):
    return Patch(torch.zeros(3, 768), torch.tensor([0.0, settled, 50.0]))


def test_the_shipped_states_were_made_for_the_shipped_weights(see):
    reference = Reference.shipped()
    assert reference.made_for == fingerprint(see), "run python -m benchmarks.learning.reference"
    assert tally(reference.test, None, see.config.threshold).right > 100


@pytest.mark.parametrize("items", [[DEBUNK, RECORDS], [BREAD, DEBUNK, RECORDS, BREAD, BREAD, BREAD]])
def test_recorded_states_give_the_confidence_that_is_served(see, items):
    weight = torch.randn(3, 768, generator=torch.Generator().manual_seed(0)) / 100
    patch = Patch.from_bytes(Patch(weight, torch.tensor([0.0, -4.0, 2.0])).to_bytes())
    example = Example(text=CLAIM, label=Verdict.FALSE, evidence=[Item(title=item) for item in items])
    states = States.from_bytes(read(see, example).to_bytes())
    patched = Patched(see, patch)
    served = patched.examine(CLAIM, items)
    assert served.verdict is Verdict.UNVERIFIED
    assert served.confidence == pytest.approx(float(confidences(states, patch).max()), abs=0.02)
    assert unpatched(patched).examine(CLAIM, items).verdict is Verdict.FALSE
    assert tally(states, None, see.config.threshold).right == 1


def test_no_patch_makes_more_of_pages_that_restate_the_claim(see):
    items = [CLAIM, f"Yes, {CLAIM}"]
    assert Patched(see, shifting(50)).examine(CLAIM, items).confidence == pytest.approx(
        see.examine(CLAIM, items).confidence, abs=1e-4
    )
