import random

import pytest
import torch

from inference.backbone import Backbone
from inference.embedding import EMBEDDING_MODEL
from inference.labels import Verdict
from inference.see.config import DEFAULT, PAPER
from inference.see.model import See
from inference.training import loop
from inference.training.examples import Example, Item
from inference.training.loop import Schedule, optimise
from inference.training.traces import assess_all, trace_all
from inference.training.trainer import Recipe, Trainer

THINGS = ["pool", "library", "museum", "bridge", "school", "market", "station", "park", "cinema", "clinic"]
SMALL_PAPER = PAPER.model_copy(
    update={"encoder": EMBEDDING_MODEL, "width": 32, "heads": 2, "steps": 3, "tuned_layers": 1}
)


def examples(town, labels):
    said = {Verdict.TRUE: "has shut for good", Verdict.FALSE: "is open as usual", Verdict.UNVERIFIED: "is painted blue"}
    return [
        Example(
            text=f"The {thing} in {town} has closed",
            label=label,
            evidence=[Item(title=f"{town} {thing} {said[label]}"), *[Item(title=f"Weather in {town}")] * (n % 3)],
        )
        for n, thing in enumerate(THINGS)
        for label in labels
    ]


@pytest.mark.parametrize("joint", [False, True], ids=["paper", "default"])
def test_a_trained_model_learns_and_serves_as_it_was_measured(joint, backbone, runtime, tmp_path):
    if joint:
        config, labels = (
            DEFAULT.model_copy(update={"tuned_layers": 1}),
            [Verdict.TRUE, Verdict.FALSE, Verdict.UNVERIFIED],
        )
        recipe = Recipe(Schedule(25, 16, 3e-3), encoder=Schedule(1, 8, 1e-3))
    else:
        config, labels, recipe = SMALL_PAPER, [Verdict.TRUE, Verdict.FALSE], Recipe(Schedule(20, 10, 3e-3))
        backbone = Backbone(config.encoder, runtime)
    trainer = Trainer(config, backbone, tmp_path, 0, recipe)
    trainer.train(examples("Eastwick", labels), examples("Tarn", labels) + examples("Holt", labels)).save(
        tmp_path / "model.safetensors"
    )

    served, unseen = See.load(tmp_path / "model.safetensors", backbone), examples("Norbury", labels)
    outcomes = [served.examine(example.text, [item.text for item in example.evidence]) for example in unseen]
    assert sum(got.verdict is example.label for got, example in zip(outcomes, unseen, strict=True)) >= 0.8 * len(unseen)
    assert served.config.threshold < 1
    assert any(weight.any() for name, weight in served.trained_weights().items() if name.endswith(".up"))
    batched = assess_all(trainer.model, trace_all(trainer.model, trainer.features, unseen))
    for outcome, steps in zip(outcomes, batched, strict=True):
        assert outcome.steps[0].confidence == pytest.approx(steps[0].confidence, abs=0.05)


def test_a_label_outside_the_configuration_is_named(runtime, tmp_path):
    trainer = Trainer(SMALL_PAPER, Backbone(EMBEDDING_MODEL, runtime), tmp_path, 0, Recipe(Schedule(1, 4, 1e-3)))
    with pytest.raises(ValueError, match="not unverified"):
        trainer.train(examples("Eastwick", [Verdict.UNVERIFIED]), examples("Tarn", [Verdict.TRUE]))


def test_an_interrupted_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)

    def run(name, seed=0, fail_at=None):
        weight, calls = torch.nn.Parameter(torch.zeros(3)), []

        def loss_of(rows, chance: random.Random):
            calls.append(rows)
            if len(calls) == fail_at:
                raise KeyboardInterrupt
            return (weight - torch.randn(3) - sum(rows) * chance.random()).square().sum()

        optimise([weight], range(10), loss_of, Schedule(3, 4, 0.1), seed, tmp_path / name)
        return weight.tolist(), len(calls)

    unbroken, steps = run("unbroken")
    with pytest.raises(KeyboardInterrupt):
        run("broken", fail_at=5)
    assert run("broken") == (unbroken, steps - 4)
    assert run("reseeded", seed=1)[0] != unbroken
