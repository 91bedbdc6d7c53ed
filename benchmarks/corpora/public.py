"""Readers for the public sets. Fields that state the verdict are never read."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from inference.labels import Stance, Verdict
from inference.training.examples import Example, Item

AVERITEC_LABELS = {
    "Supported": Verdict.TRUE,
    "Refuted": Verdict.FALSE,
    "Conflicting Evidence/Cherrypicking": Verdict.MIXED,
    "Not Enough Evidence": Verdict.UNVERIFIED,
}
_VERDICTS = {Stance.SUPPORTS: Verdict.TRUE, Stance.DISPUTES: Verdict.FALSE, Stance.NEUTRAL: Verdict.UNVERIFIED}
_STANCES = {
    "supports": Stance.SUPPORTS,
    "supported": Stance.SUPPORTS,
    "completely-support": Stance.SUPPORTS,
    "refutes": Stance.DISPUTES,
    "refuted": Stance.DISPUTES,
    "refute": Stance.DISPUTES,
    "neutral": Stance.NEUTRAL,
    "irrelevant": Stance.NEUTRAL,
}


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    return (json.loads(line) for line in path.read_bytes().splitlines())


def from_stances(claim: str, items: list[Item], source: str) -> Example:
    sides = {item.stance for item in items if item.stance} - {Stance.NEUTRAL}
    label = Verdict.MIXED if len(sides) > 1 else _VERDICTS[next(iter(sides), Stance.NEUTRAL)]
    return Example(text=claim, label=label, evidence=tuple(items), source=source)


def averitec(data: Path, split: str) -> list[Example]:
    """A question is the title, and its answer the snippet."""
    return [
        Example(
            text=record["claim"],
            label=AVERITEC_LABELS[record["label"]],
            evidence=tuple(
                Item(title=question["question"], snippet=_answer(answer))
                for question in record["questions"]
                for answer in question["answers"]
            ),
            source="averitec",
        )
        for record in json.loads((data / "averitec" / f"{split}.json").read_bytes())
    ]


def _answer(answer: dict[str, str]) -> str:
    explanation = answer.get("boolean_explanation")
    return f"{answer['answer']}. {explanation}" if explanation else answer["answer"]


def averitec_retrieved(data: Path) -> list[Example]:
    """The dev claims with what a search pipeline found. A sentence is a title alone."""
    found = json_lines(data / "averitec" / "dev-retrieved.jsonl")
    return [
        Example(
            text=example.text,
            label=example.label,
            evidence=tuple(Item(title=hit["sentence"]) for hit in record["top_10"]),
            source="retrieved",
        )
        for example, record in zip(averitec(data, "dev"), found, strict=True)
    ]


def declare(data: Path, site: str, split: str) -> list[Example]:
    return [
        Example(
            text=record["claim_text"],
            label=record["cred_label"],
            evidence=tuple(Item(title=snippet) for _, snippet, _ in record["evidences"]),
            source=site,
        )
        for record in json.loads((data / "declare" / site / f"{split}.json").read_bytes()).values()
    ]


def healthver(data: Path, split: str) -> list[Example]:
    """One example for each pair."""
    with (data / "stance" / f"healthver-{split}.csv").open(encoding="utf-8", newline="") as file:
        return [
            from_stances(
                row["claim"], [Item(title=row["evidence"], stance=_STANCES[row["label"].lower()])], "healthver"
            )
            for row in csv.DictReader(file)
        ]


def fool_me_twice(data: Path) -> list[Example]:
    """The gold sentences as one item, then one sentence from the same article that is not gold."""
    examples = []
    for split in ("dev", "test"):
        for record in json_lines(data / "stance" / f"fm2-{split}.jsonl"):
            page, gold = record["wikipedia_page"], [sentence["text"] for sentence in record["gold_evidence"]]
            others = [found["text"] for found in record["retrieved_evidence"] if found["text"] not in gold]
            items = [Item(title=page, snippet=" ".join(gold), stance=_STANCES[record["label"].lower()])]
            items += [Item(title=page, snippet=text, stance=Stance.NEUTRAL) for text in others[-1:]]
            examples.append(from_stances(record["text"], items, "fm2"))
    return examples


def covid_fact(data: Path) -> list[Example]:
    return [
        from_stances(
            record["claim"],
            [Item(title=" ".join(record["evidence"]), stance=_STANCES[record["label"].lower()])],
            "covidfact",
        )
        for record in json_lines(data / "stance" / "covidfact.jsonl")
    ]


def fever_symmetric(data: Path) -> list[Example]:
    """Most claims come with a sentence for and a sentence against."""
    items = defaultdict(list)
    for split in ("dev", "test"):
        for record in json_lines(data / "stance" / f"fever-symmetric-{split}.jsonl"):
            item = Item(title=_detokenised(record["evidence"]), stance=_STANCES[record["label"].lower()])
            items[_detokenised(record["claim"])].append(item)
    return [from_stances(claim, queue, "fever") for claim, queue in items.items()]


def _detokenised(text: str) -> str:
    return re.sub(r" ([.,;:)]|'s)", r"\1", text.replace("-LRB- ", "(").replace("-RRB-", ")"))


def factcheck_bench(data: Path) -> list[Example]:
    """Search passages, at most one of each stance for a claim. Partial support is left out."""
    items: dict[str, dict[Stance, Item]] = defaultdict(dict)
    for record in json_lines(data / "stance" / "factcheck-bench.jsonl"):
        if stance := _STANCES.get(record["stance"]):
            items[record["claim"]].setdefault(stance, Item(title=record["evidence"], stance=stance))
    return [from_stances(claim, list(queue.values()), "factcheck-bench") for claim, queue in items.items()]
