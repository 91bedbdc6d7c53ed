"""python -m benchmarks.languages.rebuttal DATA

Fits inference/weights/multilingual-rebuttal.safetensors on the English remarks that the English head learns from.
"""

from pathlib import Path

import click
import safetensors.torch

from benchmarks.matching.corpus import read_chat
from benchmarks.matching.train import CHAT_MESSAGES, train_rebuttal
from inference.backbone import Backbone
from inference.multilingual.models import MULTILINGUAL_ENTAILMENT_MODEL, REBUTTAL_WEIGHTS
from inference.runtime import choose_runtime


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    backbone = Backbone(MULTILINGUAL_ENTAILMENT_MODEL, choose_runtime())
    head = train_rebuttal([], read_chat(data)[-CHAT_MESSAGES:], backbone)
    safetensors.torch.save_file(head.state_dict(), REBUTTAL_WEIGHTS)


if __name__ == "__main__":
    main()
