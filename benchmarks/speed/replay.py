"""python -m benchmarks.speed.replay DATA

Records how long real claims and items are, and after which items the shipped model's rounds end. Models of the real
shape with random weights can then do the same work on a machine that has neither the data nor the weights.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path

import click
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoModelForSequenceClassification, BertConfig, DebertaV2Config, PreTrainedTokenizerFast

from benchmarks.speed.baselines import Claim
from benchmarks.speed.workload import raw_claims
from inference.backbone import ENTAILMENT_CLASSES, ENTAILMENT_MODEL, Backbone
from inference.runtime import Runtime, choose_runtime
from inference.see.model import SHIPPED_WEIGHTS, See, read_config
from inference.see.rounds import Progress, advance

RECORDING = Path(__file__).with_name("recording.jsonl")
CLAIMS = 100
WORDS = [f"w{number}" for number in range(1000)]
BASE_SHAPE = {"hidden_size": 768, "num_hidden_layers": 12, "num_attention_heads": 12, "intermediate_size": 3072}


@dataclass(frozen=True, eq=False)
class Replayed(Progress):
    """Stops where the shipped model did, whatever the random one says."""

    rounds: tuple[int, ...] = ()

    @property
    def due(self) -> int:
        read = len(self.outcome.steps)
        return next((end - read for end in self.rounds if end > read), 0)


def replayed_claims(folder: Path, runtime: Runtime) -> list[Progress]:
    labels = {label: number for number, label in enumerate(ENTAILMENT_CLASSES)}
    shape = DebertaV2Config.from_dict(
        BASE_SHAPE
        | {"relative_attention": True, "position_buckets": 256, "norm_rel_ebd": "layer_norm", "share_att_key": True}
        | {"pooler_hidden_size": 768, "label2id": labels, "id2label": dict(enumerate(labels))}
    )
    name = _write_random_model(folder / "deberta", shape)
    config = read_config(SHIPPED_WEIGHTS).model_copy(update={"encoder": name, "threshold": 2.0, "gives_up": False})
    model = See(config, Backbone(name, runtime))
    model.encoder.merge_adapters()
    if glance := model.encoder.glance:  # It passes over nothing.
        torch.nn.init.zeros_(glance.score.weight)
        torch.nn.init.ones_(glance.score.bias)
    chance = random.Random(0)

    def text(tokens: int) -> str:
        return " ".join(chance.choices(WORDS, k=tokens))

    return [
        Replayed(model, text(row["claim"]), list(map(text, row["items"])), rounds=tuple(row["rounds"]))
        for row in map(json.loads, RECORDING.read_text().splitlines())
    ]


def random_bert(folder: Path) -> str:
    return _write_random_model(folder / "bert", BertConfig.from_dict(BASE_SHAPE))


def _write_random_model(folder: Path, shape: BertConfig | DebertaV2Config) -> str:
    vocabulary = {word: number for number, word in enumerate(["[PAD]", "[CLS]", "[SEP]", "[UNK]", *WORDS])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    shape.vocab_size = len(vocabulary)
    AutoModelForSequenceClassification.from_config(shape).save_pretrained(folder)
    return str(folder.resolve())


def _record(model: See, claim: Claim) -> dict[str, object]:
    progress, rounds = model.begin(*claim), []
    while progress.due:
        [progress] = advance([progress])
        rounds.append(len(progress.outcome.steps))
    count = model.encoder.backbone.count_tokens
    return {"claim": count(progress.claim), "items": list(map(count, progress.items)), "rounds": rounds}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    model = See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, choose_runtime("cpu")))
    RECORDING.write_text("".join(f"{json.dumps(_record(model, claim))}\n" for claim in raw_claims(data, CLAIMS)))


if __name__ == "__main__":
    main()
