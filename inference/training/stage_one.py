"""Stage one: the encoder's adapters, the decoders and the classifier."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from inference.labels import Verdict
from inference.see.encoder import stance_logits
from inference.see.model import See
from inference.training.examples import Example
from inference.training.features import Features
from inference.training.loop import Schedule, optimise
from inference.training.queues import Entry, QueueMixer, entries_of, warranted
from inference.training.stance_loss import stance_loss


def tune_encoder(
    model: See, features: Features, examples: Sequence[Example], schedule: Schedule, seed: int, checkpoint: Path
) -> None:
    """A joint encoder is tuned first and alone: it is costly, and the decoders want many more passes."""

    def loss_of(batch: list[Example], _: random.Random) -> Tensor:
        rows = features([text for example in batch for text in features.items_of(example)])
        return stance_loss(batch, stance_logits(torch.stack(rows)))

    optimise(_trainable(model.encoder), examples, loss_of, schedule, seed, checkpoint)


def train_joint_cascade(
    model: See, features: Features, examples: Sequence[Example], schedule: Schedule, seed: int, checkpoint: Path
) -> None:
    queues = [entries_of(example, features(features.items_of(example))) for example in examples]
    mixer = QueueMixer(queues, model.config.steps)

    def loss_of(batch: list[list[Entry]], chance: random.Random) -> Tensor:
        mixed = [mixer.mix(queue, chance) for queue in batch]
        pooled = pooled_states(model, None, [[entry.features for entry in queue] for queue in mixed])
        return _loss(model, pooled, [warranted(queue) for queue in mixed])

    optimise(_trainable(model.cascade), queues, loss_of, schedule, seed, checkpoint)


def train_cascade_and_encoder(
    model: See, features: Features, examples: Sequence[Example], schedule: Schedule, seed: int, checkpoint: Path
) -> None:
    """As in the paper: queues in their own order, with the gradient reaching whatever layers are tuned."""

    def loss_of(batch: list[Example], _: random.Random) -> Tensor:
        queues = [features(features.items_of(example)) for example in batch]
        with model.runtime.autocast():
            pooled = pooled_states(model, features([example.text for example in batch]), queues)
        return _loss(model, pooled, [[example.label] * len(rows) for example, rows in zip(batch, pooled, strict=True)])

    optimise(_trainable(model.cascade, model.encoder), examples, loss_of, schedule, seed, checkpoint)


def pooled_states(model: See, claims: Sequence[Tensor] | None, queues: Sequence[Sequence[Tensor]]) -> list[Tensor]:
    """For each queue, its pooled state after every step. A queue that ends leaves the batch."""
    order = sorted(range(len(queues)), key=lambda row: -len(queues[row]))
    state = model.cascade.start(model.tokens([claims[row] for row in order]) if claims else None, len(order))
    pooled = []
    for index in range(len(queues[order[0]])):
        items = [queues[row][index] for row in order if index < len(queues[row])]
        state = model.cascade.step(index, state.select(slice(len(items))), model.tokens(items))
        pooled.append(state.pooled())
    padded = dict(zip(order, pad_sequence(pooled).float(), strict=True))
    return [padded[row][: len(queue)] for row, queue in enumerate(queues)]


def _loss(model: See, pooled: Sequence[Tensor], targets: Sequence[Sequence[Verdict]]) -> Tensor:
    supervised = slice(None) if model.config.supervise_every_step else slice(-1, None)
    logits = model.cascade.classifier(torch.cat([rows[supervised] for rows in pooled]))
    classes = [model.config.classes.index(verdict) for queue in targets for verdict in queue[supervised]]
    return functional.cross_entropy(logits, torch.tensor(classes, device=logits.device))


def _trainable(*modules: nn.Module) -> list[nn.Parameter]:
    return [parameter for module in modules for parameter in module.parameters() if parameter.requires_grad]
