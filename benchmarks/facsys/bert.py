"""The paper's classifier, BERT's first token through a perceptron. Adapters tune the top layers, on cached states."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from inference.backbone import Backbone, Text
from inference.runtime import Runtime
from inference.see.adapters import with_adapters
from inference.training.state_cache import StateCache
from inference.transformer.blocks import Block
from inference.transformer.layers import run_layers

BERT = "google-bert/bert-base-uncased"
TUNED_LAYERS = 2
MAX_TOKENS = 256
EPOCHS = 3
BATCH = 8
RANK = 16
LEARNING_RATE = 1e-3


class BertClassifier:
    def __init__(self, runtime: Runtime, cache: Path, classes: int) -> None:
        self._runtime, self._classes = runtime, classes
        self._backbone = Backbone(BERT, runtime)
        self._states = StateCache(cache, self._backbone, len(self._backbone.layers) - TUNED_LAYERS, MAX_TOKENS)

    def fit_and_predict(
        self, examples: list[tuple[Text, int]], unseen: Sequence[Text], chance: random.Random
    ) -> list[int]:
        self._states.fill([*(text for text, _ in examples), *unseen])
        width, device = self._backbone.width, self._runtime.device
        layers = nn.ModuleList(with_adapters(layer, RANK) for layer in self._backbone.layers[-TUNED_LAYERS:]).to(device)
        head = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, self._classes)).to(device)
        tuned = [weight for weight in [*layers.parameters(), *head.parameters()] if weight.requires_grad]
        optimiser = torch.optim.AdamW(tuned, LEARNING_RATE)
        steps = EPOCHS * len(range(0, len(examples), BATCH))
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)

        def logits(texts: Sequence[Text]) -> Tensor:
            states = [self._states[text] for text in texts]
            rows, blocks = torch.cat(states).to(device), [Block(1, len(state)) for state in states]
            with self._runtime.autocast():
                scores: Tensor = head(run_layers(list(layers), rows, blocks, first_only=True))
            return scores.float()

        for _ in range(EPOCHS):
            chance.shuffle(examples)
            for start in range(0, len(examples), BATCH):
                texts, labels = zip(*examples[start : start + BATCH], strict=True)
                nn.functional.cross_entropy(logits(texts), torch.tensor(labels, device=device)).backward()
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
        with torch.no_grad():
            return [int(logits([text]).argmax()) for text in unseen]
