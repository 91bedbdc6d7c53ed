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
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoModelForSequenceClassification, BertConfig, DebertaV2Config, PreTrainedTokenizerFast

from benchmarks.speed.baselines import Claim
from benchmarks.speed.workload import raw_claims
from inference.backbone import ENTAILMENT_CLASSES, ENTAILMENT_MODEL, Backbone
from inference.pretrained import REVISIONS
from inference.runtime import Runtime, choose_runtime
from inference.see.config import PAPER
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


def replayed_claims(folder: Path, runtime: Runtime, data: Path | None) -> list[Progress]:
    """With `data`, the real texts and tokeniser. Without, made-up words of the same lengths."""
    labels = {label: number for number, label in enumerate(ENTAILMENT_CLASSES)}
    shape = DebertaV2Config.from_dict(
        BASE_SHAPE
        | {"relative_attention": True, "position_buckets": 256, "norm_rel_ebd": "layer_norm", "share_att_key": True}
        | {"pooler_hidden_size": 768, "label2id": labels, "id2label": dict(enumerate(labels))}
    )
    name = _write_random_model(folder / "deberta", shape, ENTAILMENT_MODEL if data else None)
    config = read_config(SHIPPED_WEIGHTS).model_copy(update={"encoder": name, "threshold": 2.0, "gives_up": False})
    model = See(config, Backbone(name, runtime))
    model.encoder.merge_adapters()
    if glance := model.encoder.glance:  # It passes over nothing.
        torch.nn.init.zeros_(glance.score.weight)
        torch.nn.init.ones_(glance.score.bias)
    chance = random.Random(0)

    def text(tokens: int) -> str:
        return " ".join(chance.choices(WORDS, k=tokens))

    rows = list(map(json.loads, RECORDING.read_text().splitlines()))
    claims = raw_claims(data, CLAIMS) if data else [(text(row["claim"]), list(map(text, row["items"]))) for row in rows]
    return [Replayed(model, *claim, rounds=tuple(row["rounds"])) for claim, row in zip(claims, rows, strict=True)]


def random_bert(folder: Path, data: Path | None) -> str:
    return _write_random_model(folder / "bert", BertConfig.from_dict(BASE_SHAPE), PAPER.encoder if data else None)


def _write_random_model(folder: Path, shape: BertConfig | DebertaV2Config, tokenizer_of: str | None) -> str:
    if tokenizer_of:
        tokenizer = Tokenizer.from_file(
            hf_hub_download(tokenizer_of, "tokenizer.json", revision=REVISIONS[tokenizer_of])
        )
    else:
        vocabulary = {word: number for number, word in enumerate(["[PAD]", "[CLS]", "[SEP]", "[UNK]", *WORDS])}
        tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    shape.vocab_size = tokenizer.get_vocab_size()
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
