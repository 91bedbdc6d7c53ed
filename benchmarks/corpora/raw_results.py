"""Evidence as a search engine gives it: close to the claim, and often settling nothing.

Trained without it, the encoder reads another year's figure or another state's law as a contradiction.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import sentencex

from benchmarks.corpora.headlines import Headline
from benchmarks.corpora.neighbours import same_topic, share_of_words
from benchmarks.corpora.public import from_stances, json_lines
from inference.labels import Stance, Verdict
from inference.training.examples import Example, Item

ITEMS_A_CLAIM = 3
WINDOW_WORDS = 32
CLOSE_COSINE = (0.25, 0.55)


def other_truths(headlines: list[Headline]) -> Iterator[Example]:
    """Two true claims cannot contradict each other, however alike they look."""
    truths = [Example(text=headline.claim, label=Verdict.TRUE) for headline in headlines if headline.is_true]
    for example, other in zip(truths, same_topic(truths, truths, CLOSE_COSINE), strict=True):
        if other:
            yield from_stances(example.text, [Item(title=other.text, stance=Stance.NEUTRAL)], "another truth")


def irrelevant_sentences(data: Path) -> Iterator[Example]:
    """From Factcheck-Bench's passages that were labelled irrelevant, the sentences nearest to the claim."""
    sentences: dict[str, list[str]] = defaultdict(list)
    for record in json_lines(data / "stance" / "factcheck-bench.jsonl"):
        if record["stance"] == "irrelevant":
            parts = (part.strip() for line in record["evidence"].split("\n") for part in sentencex.segment("en", line))
            sentences[record["claim"]] += [part for part in parts if 8 <= len(part.split()) <= 45]
    for claim, found in sentences.items():
        nearest = sorted(dict.fromkeys(found), key=lambda sentence: -share_of_words(claim, sentence))
        # The very nearest can say the same as the claim, whatever its passage's label.
        items = [Item(title=s, stance=Stance.NEUTRAL) for s in nearest if share_of_words(claim, s) < 0.75][:2]
        if items:
            yield from_stances(claim, items, "irrelevant sentences")


def search_snippets(data: Path, headlines: list[Headline]) -> Iterator[Example]:
    """DeClarE's training claims in their original wording, where the feed has them as plainly true or false."""
    known = {_letters(headline.claim): headline for headline in headlines}
    for site in ("snopes", "politifact"):
        for record in json.loads((data / "declare" / site / "train.json").read_bytes()).values():
            if headline := known.get(_letters((record.get("claim_original") or "").removeprefix("Says "))):
                label = Verdict.TRUE if headline.is_true else Verdict.FALSE
                windows = dict.fromkeys(_window(headline.claim, snippet) for _, snippet, _ in record["evidences"])
                items = tuple(Item(title=window) for window in windows)[:ITEMS_A_CLAIM]
                if len(items) > 1:
                    yield Example(text=headline.claim, label=label, evidence=items, source=f"search {label}")


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _window(claim: str, snippet: str) -> str:
    """The stretch nearest to the claim, with the claim's capitals, as the set has lost its own."""
    words = snippet.split()
    windows = (words[start : start + WINDOW_WORDS] for start in range(0, max(len(words) - WINDOW_WORDS, 0) + 1, 6))
    nearest = max(windows, key=lambda window: share_of_words(claim, " ".join(window)))
    capitals = {word.lower(): word for word in re.findall(r"(?<= )[A-Z]\w+", claim)}
    text = " ".join(capitals.get(word, word) for word in nearest)
    return f"{text[:1].upper()}{text[1:]}."
