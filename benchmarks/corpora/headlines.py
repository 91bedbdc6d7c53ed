"""Search-like evidence from the fact-check feed's headlines, model-labelled by the rules below."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.corpora.frames import TRAINING, fill
from benchmarks.corpora.neighbours import share_of_words
from benchmarks.corpora.public import from_stances
from inference.labels import Stance
from inference.training.examples import Example, Item

SNIPPET_WORDS = 40
_DEBUNK = re.compile(
    r"^no[,:] |\b(did|does|is|was|were|are|has|have|do|will)( not|n['’]t)\b"
    r"|\b(false|falsely|fake|hoax|myth|debunked|no evidence|bogus|baseless|doctored|fabricated|spoof|satire)\b",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\b(no|not|never|none|nobody|without|false|fake|hoax)\b|n['’]t\b", re.IGNORECASE)
_ATTRIBUTION = re.compile(r"\b(says?|said|claims?|claimed|rumou?rs?)\b|:", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(I|[Ww]e|[Oo]ur|[Mm]y|me)\b")
_FULL_NAME = re.compile(r"(?<=[a-z,.] )[A-Z][a-z]+ [A-Z][a-z]+(?=[ ,'’][a-z ])|^[A-Z][a-z]+ [A-Z][a-z]+(?= [a-z])")
_RATINGS = {"false": False, "pants-fire": False, "true": True}


@dataclass(frozen=True)
class Headline:
    claim: str
    is_true: bool
    title: str
    snippet: str


def read_headlines(data: Path) -> list[Headline]:
    feed = json.loads((data / "fact-checks" / "claimreview-feed.json").read_bytes())
    headlines = []
    for record in (item for element in feed["dataFeedElement"] for item in element["item"]):
        rating = record.get("reviewRating", {}).get("alternateName", "").lower()
        claim = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", record["claimReviewed"].removeprefix("Says ").strip())
        usable = 5 <= len(claim.split()) <= 35 and "?" not in claim and not _FIRST_PERSON.search(claim)
        if usable and rating in _RATINGS and record.get("name"):
            snippet = " ".join(record.get("description", "").split()[:SNIPPET_WORDS])
            headlines.append(Headline(claim, _RATINGS[rating], record["name"], snippet))
    return headlines


def headline_examples(headlines: list[Headline], chance: random.Random) -> Iterator[Example]:
    """The `source` of each names its kind."""
    names = [name for headline in headlines for name in _FULL_NAME.findall(headline.claim)]
    for headline in headlines:
        items = _own_items(headline, chance)
        if not items:
            continue
        example = from_stances(headline.claim, items, "")
        yield example.model_copy(update={"source": f"headline {example.label}"})
        if items[0].stance is Stance.NEUTRAL:
            continue
        if other := _about_someone_else(headline.claim, items[0], chance.choice(names)):
            yield other
        if not headline.is_true and headline.title.startswith("No, "):
            yield _denial(headline, chance)


def _own_items(headline: Headline, chance: random.Random) -> list[Item]:
    title, snippet = headline.title, headline.snippet
    is_question = title.endswith("?")
    alone = Item(title=title, stance=Stance.NEUTRAL)
    if _NEGATION.search(headline.claim):
        return [alone] if is_question else []
    if headline.is_true:
        plain = not (is_question or _NEGATION.search(title + snippet) or _ATTRIBUTION.search(title))
        if plain and share_of_words(headline.claim, f"{title} {snippet}") >= 0.5:
            bare = share_of_words(headline.claim, title) >= 0.6
            return [Item(title=title, snippet=None if bare else snippet, stance=Stance.SUPPORTS)]
    elif _DEBUNK.search(title) and not is_question and share_of_words(headline.claim, title) >= 0.3:
        return [Item(title=title, snippet=chance.choice([None, snippet]), stance=Stance.DISPUTES)]
    elif _DEBUNK.search(snippet) and share_of_words(headline.claim, f"{title} {snippet}") >= 0.5:
        return [Item(title=title, snippet=snippet, stance=Stance.DISPUTES), alone]
    return [alone] if is_question or _ATTRIBUTION.search(title) else []


def _about_someone_else(claim: str, item: Item, other_name: str) -> Example | None:
    """Entailment models take evidence about another person for a contradiction."""
    for name in _FULL_NAME.findall(claim):
        if name.split()[1] in item.title and not any(part in item.text for part in other_name.split()):
            neutral = item.model_copy(update={"stance": Stance.NEUTRAL})
            return from_stances(claim.replace(name, other_name), [neutral], "headline of someone else")
    return None


def _denial(headline: Headline, chance: random.Random) -> Example:
    """A debunk supports the post that denies the rumour, for all its words such as "false"."""
    debunk = Item(title=fill(chance.choice(TRAINING.debunks), headline.claim), stance=Stance.SUPPORTS)
    rumour = Item(title=fill(chance.choice(TRAINING.repeats[6:]), headline.claim), stance=Stance.NEUTRAL)
    denial = headline.title.removeprefix("No, ")
    return from_stances(denial[0].upper() + denial[1:], [debunk, rumour], "headline denial")
