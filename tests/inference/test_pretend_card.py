"""What can be learnt of the CUDA path without a card: where each tensor lives, and what a graph holds."""

import pytest
import torch

from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.embedding import EMBEDDING_MODEL, Embedder
from inference.labels import Verdict
from inference.learning.patch import Patch, Patched
from inference.learning.states import read
from inference.matching.reranker import Reranker
from inference.runtime import Runtime
from inference.see.config import DEFAULT, PAPER
from inference.see.model import SHIPPED_WEIGHTS, See
from inference.see.rounds import advance
from inference.training.examples import Example, Item
from inference.training.loop import Schedule
from inference.training.trainer import Recipe, Trainer
from tests.inference.card import CPU, CUDA, Card

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="the other tests run on the real card")

ON_CARD, ON_PROCESSOR = Runtime(CUDA, torch.float32), Runtime(CPU, torch.float32)
CLAIM = "The pool in Eastwick has closed"
ITEMS = ["Eastwick's pool is open as usual", CLAIM, "How to bake sourdough"]
EXAMPLES = [
    Example(text=CLAIM, label=Verdict.FALSE, evidence=[Item(title=ITEMS[0])]),
    Example(text=CLAIM, label=Verdict.TRUE, evidence=[Item(title=title) for title in ITEMS[1:]]),
]


@pytest.fixture(scope="module")
def card():
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield Card(monkeypatch)


@pytest.fixture(scope="module")
def served(card):
    with card:
        return See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, ON_CARD))


def confidences(outcome):
    return [step.confidence for step in outcome.steps]


def test_a_retrained_model_serves_from_graphs_and_batches_as_on_the_processor(card, served, exact):
    weight = torch.randn(3, 768, generator=torch.Generator().manual_seed(0)) / 100
    patch = Patch(weight, torch.tensor([0.0, -1.0, 2.0]))
    with card:
        model = Patched(served, patch)
        model.examine("Bread needs yeast", ITEMS[2:])  # Records the graph, which must then read other texts.
        outcomes = [model.examine(CLAIM, ITEMS), advance([model.begin(CLAIM, ITEMS)] * 3)[-1].outcome]
    expected = pytest.approx(confidences(Patched(exact, patch).examine(CLAIM, ITEMS)), abs=1e-3)
    assert list(map(confidences, outcomes)) == [expected] * 2
    assert [*map(bool, served.encoder._in_one_pass.graphs.recordings.values())] == [True]


def test_corrections_are_read_into_the_hosts_memory(card, served, exact):
    with card:
        states = read(served, EXAMPLES[1])
        assert {values.device for values in vars(states).values()} == {CPU}
    assert torch.allclose(states.logits, read(exact, EXAMPLES[1]).logits, atol=1e-2)


def test_embedding_and_ranking_agree_with_the_processor(card):
    def numbers(runtime):
        return [*Embedder(runtime).embed(ITEMS).flat, *Reranker(runtime).score([(CLAIM, item) for item in ITEMS])]

    with card:
        ours = numbers(ON_CARD)
    assert ours == pytest.approx(numbers(ON_PROCESSOR), abs=1e-3)


@pytest.mark.parametrize("joint", [False, True], ids=["paper", "default"])
def test_training_resumes_and_its_model_serves(card, served, joint, tmp_path):
    schedule = Schedule(1, 2, 1e-3)
    config = DEFAULT if joint else PAPER.model_copy(update={"encoder": EMBEDDING_MODEL, "width": 32, "heads": 2})
    config = config.model_copy(update={"tuned_layers": int(joint), "steps": 2})
    with card:
        backbone = served.encoder.backbone if joint else Backbone(EMBEDDING_MODEL, ON_CARD)
        recipe = Recipe(schedule, schedule if joint else None)
        first, resumed = (Trainer(config, backbone, tmp_path, 0, recipe).train(EXAMPLES, EXAMPLES) for _ in range(2))
        first.save(tmp_path / "model")
        loaded = See.load(tmp_path / "model", backbone)
        outcomes = [model.examine(CLAIM, ITEMS) for model in (loaded, resumed)]
    assert confidences(outcomes[0]) == pytest.approx(confidences(outcomes[1]), abs=1e-3)
