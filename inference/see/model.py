"""SEE as a whole: its parts, its file, and the examination of one claim."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import safetensors
import safetensors.torch
import torch
from torch import Tensor, nn

from inference.backbone import Backbone
from inference.batching import pad, sent
from inference.files import replacing
from inference.labels import Verdict
from inference.see.assessor import Assessor, assessor_inputs, best_answer
from inference.see.cascade import Cascade, Tokens
from inference.see.config import SeeConfig
from inference.see.encoder import STANCES, Encoder, stance_logits
from inference.see.rounds import Progress, alone
from inference.see.stopping import Examination, MayDecide, Step

SHIPPED_WEIGHTS = Path(__file__).parents[1] / "weights" / "see.safetensors"
FORMAT_VERSION = "1"

type Numbers = list[float]  # The fields of a `Step`, as numbers.


class Trace(NamedTuple):
    """All that the assessor needs of one queue, a row for each step."""

    pooled: Tensor
    probabilities: Tensor
    stances: Tensor | None
    available: int


class See(nn.Module):
    def __init__(self, config: SeeConfig, backbone: Backbone) -> None:
        super().__init__()
        self.config = config
        self.runtime = backbone.runtime
        self.encoder = Encoder(config, backbone)
        self.cascade = Cascade(config, backbone.width)
        self.assessor = Assessor(config)
        self.to(self.runtime.device).eval()

    def examine(self, claim: str, items: Sequence[str], may_decide: MayDecide | None = None) -> Examination:
        """Reads up to `config.steps` items in order. On a processor, those after the stop are never encoded."""
        return alone(self.begin(claim, items, may_decide))

    def begin(self, claim: str, items: Sequence[str], may_decide: MayDecide | None = None) -> Progress:
        return Progress(self, claim, items[: self.config.steps], may_decide)

    def reads_whole(self, claim: str) -> bool:
        """False for a claim so long that it would leave little room for an item."""
        return self.encoder.backbone.count_tokens(claim) <= self.encoder.read_tokens // 2

    def tokens(self, features: Sequence[Tensor]) -> Tokens:
        states, mask = pad(features, self.runtime.device)
        return Tokens(states.float(), mask)

    def trace(self, pooled: Tensor, features: Sequence[Tensor], available: int) -> Trace:
        stances = stance_logits(self.tokens(features).states).softmax(-1) if self.config.joint else None
        return Trace(pooled, self.cascade.classifier(pooled).softmax(-1), stances, available)

    def assess(self, trace: Trace) -> list[Step]:
        return list(self.steps(self._numbers(*trace).tolist()))

    def assess_padded(self, pooled: Tensor, features: Tensor | None, available: Sequence[int]) -> list[list[Numbers]]:
        """By queue and step. Steps past a queue's end mean nothing."""
        stances = None if features is None else stance_logits(features[..., None, :]).softmax(-1)
        probabilities = self.cascade.classifier(pooled).softmax(-1)
        numbers = self._numbers(pooled, probabilities, stances, sent(available, pooled.device)[:, None], features)
        queues: list[list[Numbers]] = numbers.tolist()
        return queues

    def steps(self, numbers: Iterable[Numbers]) -> Iterator[Step]:
        for stance, answer, confidence, truth in numbers:
            yield Step(
                STANCES[int(stance)] if self.config.joint else None, self.config.classes[int(answer)], confidence, truth
            )

    def _numbers(
        self,
        pooled: Tensor,
        probabilities: Tensor,
        stances: Tensor | None,
        available: int | Tensor,
        features: Tensor | None = None,
    ) -> Tensor:
        answers = best_answer(self.config, probabilities)
        logits = self.assessor(assessor_inputs(self.config, pooled, probabilities, stances, available))
        if features is not None:
            logits = self.reassess(logits, answers, features)
        true, false = (probabilities[..., self.config.classes.index(each)] for each in (Verdict.TRUE, Verdict.FALSE))
        truth = true / (true + false).clamp(min=1e-12)
        return torch.stack([answers if stances is None else stances.argmax(-1), answers, logits.sigmoid(), truth], -1)

    def reassess(self, logits: Tensor, answers: Tensor, features: Tensor) -> Tensor:
        """Where a retrained assessor changes the confidences. All are by queue and step."""
        return logits

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: weight.detach().cpu().clone() for name, weight in self.named_parameters() if weight.requires_grad}

    def load_trained_weights(self, weights: dict[str, Tensor]) -> None:
        if weights.keys() != self.trained_weights().keys():
            raise ValueError("the weights do not fit the model's configuration")
        self.load_state_dict(weights, strict=False)

    def save(self, path: Path) -> None:
        metadata = {"format": FORMAT_VERSION, "config": self.config.model_dump_json()}
        with replacing(path) as partial:
            partial.write_bytes(safetensors.torch.save(self.trained_weights(), metadata))

    @classmethod
    def load(cls, path: Path, backbone: Backbone) -> See:
        model = cls(read_config(path), backbone)
        model.load_trained_weights(safetensors.torch.load_file(path))
        model.encoder.merge_adapters()
        return model


def read_config(path: Path) -> SeeConfig:
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
    except (OSError, safetensors.SafetensorError) as error:
        raise ValueError(f"{path} is not a factstop model: {error}") from error
    if metadata.get("format") != FORMAT_VERSION:
        raise ValueError(f"{path} is not a factstop model of format {FORMAT_VERSION}")
    return SeeConfig.model_validate_json(metadata["config"])
