"""What the claim spotter and the chat filter learn from, and what they are measured on."""

import csv
import json
import random
import tomllib
import zlib
from dataclasses import dataclass
from pathlib import Path

from benchmarks.corpora import public
from bot.core.checker import key_of
from retrieval.languages import language_of
from retrieval.posts.candidates import candidates_in
from retrieval.posts.cleaning import clean

SEED = 0
TRAINING_MESSAGES = 3000  # The first of the file. The rest are reported on.
HELD_OUT_ONE_IN = 10
SHORT_CLAIM_WORDS = 8
SUBJECTS_A_PHRASE = 7
PASSED_ON = 800
HERE = Path(__file__).parent


@dataclass(frozen=True)
class Text:
    sentences: tuple[str, ...]
    is_claim: bool
    kind: str
    group: str  # Texts that are alike share one, and so a fold.


def messages(data: Path) -> tuple[list[str], list[str]]:
    """To learn from, and to report on."""
    texts = [record["text"] for record in public.json_lines(data / "chat" / "sms.jsonl")]
    return texts[:TRAINING_MESSAGES], texts[TRAINING_MESSAGES:]


def checked_claims(data: Path) -> tuple[list[str], list[str]]:
    """The feed's: to learn from, and to report on."""
    feed = json.loads((data / "fact-checks" / "claimreview-feed.json").read_bytes())
    claims = {key_of(item["claimReviewed"]): item for element in feed["dataFeedElement"] for item in element["item"]}
    parts: tuple[list[str], list[str]] = [], []
    for key, item in claims.items():
        parts[zlib.crc32(key.encode()) % HELD_OUT_ONE_IN == 0].append(item["claimReviewed"].removeprefix("Says "))
    return parts


def claim_tweets(data: Path, split: str) -> list[str]:
    with (data / "chat" / f"checkthat-claims-{split}.tsv").open(encoding="utf-8", newline="") as file:
        return [row[3] for row in list(csv.reader(file, delimiter="\t"))[1:] if row[4] == "1"]


def phrase_lists(name: str) -> dict[str, list[str]]:
    return {kind: _phrases(text) for kind, text in tomllib.loads((HERE / name).read_text("utf-8")).items()}


def training_texts(data: Path) -> list[Text]:
    chance = random.Random(SEED)
    lists = phrase_lists("spotter_phrases.toml")
    checked: list[str] = []
    foreign: list[str] = []
    for claim in checked_claims(data)[0]:
        (checked if language_of(claim) == "en" else foreign).append(claim)
    stated = [
        *chance.sample([example.text for example in public.fool_me_twice(data)], 400),
        *(example.text for example in public.fever_symmetric(data)),
        *(example.text for example in public.factcheck_bench(data)),
        *chance.sample([example.text for example in public.covid_fact(data)], 400),
        *(example.text for example in public.averitec(data, "train")),
        *chance.sample(claim_tweets(data, "train"), 600),
    ]
    debates = chance.sample(json.loads((data / "chat" / "claimbuster.json").read_bytes()), 2000)
    texts = [
        *(_text(claim, True, "short" if len(claim.split()) <= SHORT_CLAIM_WORDS else "checked") for claim in checked),
        *(_text(claim, True, "stated") for claim in stated),
        *(_text(claim, True, "everyday") for claim in _phrases((HERE / "everyday_claims.txt").read_text("utf-8"))),
        *(_text(record["text"], bool(record["label"]), "debate") for record in debates),
        *(Text(tuple(candidates_in(clean(text))), False, "message", text) for text in messages(data)[0]),
        *_made_up(lists, chance),
        *(_text(claim, True, "foreign") for claim in [*lists["foreign_claims"], *foreign]),
    ]
    probes = {key_of(probe) for probes in phrase_lists("spotter_probes.toml").values() for probe in probes}
    texts = [text for text in texts if text.kind == "message" or key_of(text.sentences[0]) not in probes]
    brief = [text for text in texts if text.kind in ("short", "everyday", "facts")]
    return texts + [_passed_on(text, lists, chance) for text in chance.sample(brief, PASSED_ON)]


def _passed_on(claim: Text, lists: dict[str, list[str]], chance: random.Random) -> Text:
    closer = chance.choice(["", chance.choice(lists["closers"])])
    worded = f"{chance.choice(lists['openers'])} {claim.sentences[0].rstrip('.')} {closer}"
    return _text(worded, True, "passed on", claim.group)


def _made_up(lists: dict[str, list[str]], chance: random.Random) -> list[Text]:
    texts = [_text(phrase, False, "padding") for phrase in lists["not_claims"]]
    for subjects, topic in (("people", "people"), ("foods", "food"), ("things", "thing")):
        for kind in ("facts", "opinions"):
            for phrase in lists[f"{topic}_{kind}"]:
                for subject in chance.sample(lists[subjects], SUBJECTS_A_PHRASE):
                    # "I think" before a fact does not make it an opinion.
                    hedge = chance.choice(lists["hedges"]) if chance.random() < 0.15 else ""
                    texts.append(_text(f"{hedge} {subject} {phrase}", kind == "facts", kind, phrase))
        for feeling in lists["feelings"]:
            texts += [_text(f"{feeling} {it}", False, "opinions", feeling) for it in chance.sample(lists[subjects], 3)]
    return texts


def _text(sentence: str, is_claim: bool, kind: str, group: str = "") -> Text:
    return Text((" ".join(clean(sentence).split()),), is_claim, kind, group or sentence)


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for line in text.splitlines() for phrase in line.split("|")]
