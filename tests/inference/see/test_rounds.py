import pytest
import torch

from inference.backbone import Backbone
from inference.batching import shrinking
from inference.embedding import EMBEDDING_MODEL
from inference.learning.patch import Patch, Patched
from inference.runtime import Runtime
from inference.see.config import PAPER
from inference.see.model import See
from inference.see.rounds import advance

CLAIM = "The pool in Eastwick has closed"
ITEMS = ["Eastwick's pool is open as usual", "Bread", "No, the Eastwick pool has not closed", "Pools cost more to heat"]
CLAIMS = [(CLAIM, ITEMS), ("Bread needs yeast", ITEMS[1:2]), (f"{CLAIM} for good, and will be sold", ITEMS[:0:-1])]


@pytest.fixture(scope="module", params=["paper", "retrained"])
def model(request, exact):
    torch.manual_seed(0)
    if request.param == "retrained":
        return Patched(exact, Patch(torch.randn(3, 768) / 100, torch.tensor([0.0, -1.0, 2.0])))
    config = PAPER.model_copy(update={"encoder": EMBEDDING_MODEL, "width": 32, "heads": 2})
    return See(config, Backbone(EMBEDDING_MODEL, exact.runtime))


@pytest.mark.parametrize("as_if_gpu", [False, True])
def test_claims_that_join_late_or_are_retried_end_as_they_do_alone(model, as_if_gpu, monkeypatch):
    expected = [model.examine(*claim) for claim in CLAIMS]
    monkeypatch.setattr(Runtime, "is_gpu", as_if_gpu)

    def cramped(claims):
        done = advance(claims)  # First, so that a failure comes after all that it writes.
        if len(claims) > 2:
            raise torch.OutOfMemoryError
        return done

    claims = [*advance([model.begin(*CLAIMS[0])]), *(model.begin(*claim) for claim in CLAIMS[1:] * 2)]
    while due := [each for each in claims if each.due]:
        advanced = dict(zip(due, shrinking(cramped, due), strict=True))
        claims = [advanced.get(each, each) for each in claims]
    for progress, alone in zip(claims, expected + expected[1:], strict=True):
        assert progress.outcome.verdict is alone.verdict
        assert [vars(step) for step in progress.outcome.steps] == [
            pytest.approx(vars(step), abs=1e-4) for step in alone.steps
        ]
