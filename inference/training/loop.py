"""The optimisation loop that every phase shares: schedule, progress, checkpoints and resuming."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from inference.files import replacing

CHECKPOINT_SECONDS = 90
WARMUP_SHARE = 0.06


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    weight_decay: float = 0.01


def optimise[Row](
    parameters: Sequence[nn.Parameter],
    rows: Sequence[Row],
    loss_of: Callable[[list[Row], random.Random], Tensor],
    schedule: Schedule,
    seed: int,
    checkpoint: Path,
) -> None:
    """Each step's randomness comes from the seed and its number, so a resumed run ends as an unbroken one."""
    steps_an_epoch = math.ceil(len(rows) / schedule.batch_size)
    total = steps_an_epoch * schedule.epochs
    optimiser = torch.optim.AdamW(parameters, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True)
    rate = get_linear_schedule_with_warmup(optimiser, int(total * WARMUP_SHARE), total)
    trained = nn.ParameterList(parameters)
    parts = {"weights": trained, "optimiser": optimiser, "rate": rate}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint, weights_only=True, map_location="cpu").items():
            parts[name].load_state_dict(state)

    def save() -> None:
        with replacing(checkpoint) as partial:
            torch.save({name: part.state_dict() for name, part in parts.items()}, partial)

    done, saved_at, mean_loss = rate.last_epoch, time.monotonic(), 0.0
    order: list[Row] = []
    with tqdm(range(done, total), checkpoint.stem.replace("-", " ").capitalize(), total, initial=done) as progress:
        for step in progress:
            epoch, position = divmod(step, steps_an_epoch)
            if position == 0 or not order:
                order = random.Random(f"{seed} epoch {epoch}").sample(rows, len(rows))
            chance = random.Random(f"{seed} step {step}")
            torch.manual_seed(chance.getrandbits(32))
            loss = loss_of(order[position * schedule.batch_size : (position + 1) * schedule.batch_size], chance)
            loss.backward()
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            rate.step()
            optimiser.zero_grad()
            mean_loss += (loss.item() - mean_loss) / min(step - done + 1, 100)
            progress.set_postfix(loss=f"{mean_loss:.3f}", refresh=False)
            if step == total - 1 or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                save()
                saved_at = time.monotonic()
