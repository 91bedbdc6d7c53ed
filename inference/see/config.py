"""The shape of a SEE model, and its two configurations."""

from pydantic import BaseModel, ConfigDict, Field

from inference.backbone import ENTAILMENT_MODEL
from inference.labels import Verdict


class SeeConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    encoder: str
    joint: bool  # Each item is encoded together with the claim, and gets a stance.
    max_tokens: int
    tuned_layers: int
    adapter_rank: int = 16
    steps: int
    width: int
    heads: int
    classes: tuple[Verdict, ...]
    supervise_every_step: bool
    calibrated: bool  # The assessor gives the probability of being right, not the paper's L1 score.
    min_steps: int = 1
    threshold: float = 1.0  # The paper's tau. Training sets it.
    # Shortcuts are added to a trained model. Left out of the repr, they do not make its checkpoints another run's.
    gives_up: bool = Field(default=False, repr=False)  # Items that disagree end the reading.
    glance_layers: int = Field(default=0, repr=False)  # After this many, an unrelated item is passed over.

    @property
    def abstains(self) -> bool:
        return Verdict.UNVERIFIED in self.classes


PAPER = SeeConfig(
    encoder="google-bert/bert-base-uncased",
    joint=False,
    max_tokens=100,
    tuned_layers=0,
    steps=5,
    width=768,
    heads=12,
    classes=(Verdict.TRUE, Verdict.FALSE),
    supervise_every_step=False,
    calibrated=False,
)

DEFAULT = SeeConfig(
    encoder=ENTAILMENT_MODEL,
    joint=True,
    max_tokens=160,
    tuned_layers=6,
    steps=8,
    width=48,
    heads=4,
    classes=(Verdict.TRUE, Verdict.FALSE, Verdict.MIXED, Verdict.UNVERIFIED),
    supervise_every_step=True,
    calibrated=True,
    # A first page alone would hide every disagreement.
    min_steps=2,
)

CONFIGURATIONS = {"default": DEFAULT, "paper": PAPER}
