"""Model-made training pairs for the relation head: the feed's claims, reworded and altered."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from retrieval.matching.checked_claim import CheckedClaim, read_claim
from retrieval.matching.post import Post, read_post
from retrieval.matching.words import AUXILIARIES, FUNCTION_WORDS, count_negations, coverage, lemmas
from retrieval.records import FactCheck

SAME, EXTENDED, DENIED, OTHER = range(4)
MARKS = {"=": SAME, "+": EXTENDED, "!": DENIED, "~": OTHER}
REWORDINGS = Path(__file__).with_name("rewordings.txt")

# Frames without the words that the debunk rule knows, so that the head covers what the rule cannot.
DENIALS = (
    "It is not the case that {}.",
    "No, it isn't so that {}.",
    "{}? Of course not.",
    "My uncle told me that {}. I looked it up and he had it all backwards.",
    "Only a fool would think that {}.",
    "Experts dismiss the notion that {}.",
    "{}. That's what the message says, and none of it holds up.",
    "Someone invented the story that {}.",
    "Officials rejected reports that {}.",
    "I read that {}. Researchers looked and found nothing of the kind.",
)
COMMENTS = (
    "{}. Can't believe this!",
    "My neighbour told me that {}.",
    "So {}. What a world we live in.",
    "Hope you are all well. Just so you know, {}. Love to the kids.",
    "{}. The media won't report it.",
    "Sources confirm that {}.",
    "This is scary, {}. Don't ignore this.",
)
# A negation that is not the claim's.
REVELATIONS = (
    "The government doesn't want us to find out that {}.",
    "Nobody is telling you that {}.",
    "I had no idea that {}!",
    "Most people don't realise {}.",
)
ADDITIONS = ("{} because {}.", "{}, and {}.", "{}. Also, {}.")
NAMES = ("Keller", "Maria Duarte", "Portugal", "Ohio", "Singh", "Denver", "Peter Novak", "Kenya", "Obama", "Tesco")


@dataclass(frozen=True, slots=True)
class Pair:
    post: Post
    claim: CheckedClaim
    label: int
    source: str


def written_pairs(rng: random.Random) -> list[list[Pair]]:
    """One list for each claim, so that a split keeps a claim's posts together."""
    groups: list[list[Pair]] = []
    for line in REWORDINGS.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        text, *marked = line.split(" | ")
        claim = read_claim(FactCheck("", text, ""))
        posts = [(post[2:], MARKS[post[0]]) for post in marked]
        framed = [(_frame(rng.choice(COMMENTS), post), EXTENDED if label == SAME else label) for post, label in posts]
        posts += [*rng.sample(framed, 2), (_frame(rng.choice(DENIALS), posts[0][0]), DENIED), (text.lower(), SAME)]
        posts.append((_frame(REVELATIONS[len(groups) % len(REVELATIONS)], text), EXTENDED))
        groups.append([Pair(read_post(post), claim, label, "written") for post, label in posts])
    return groups


def altered_pairs(fact_checks: Sequence[FactCheck], count: int, rng: random.Random) -> list[list[Pair]]:
    claims = (read_claim(item) for item in rng.sample(fact_checks, min(len(fact_checks), 12 * count)))
    usable = [claim for claim in claims if 5 <= len(claim.core.split()) <= 20 and not claim.needs_speaker]
    usable.sort(key=lambda claim: not claim.headline and rng.random() > 0.1)
    groups = []
    for claim in usable[:count]:
        changes = list(_changes(claim, rng.choice(usable).core, rng))
        # Half lose the headline that their posts came from, or the head would only learn to compare with it.
        checked = claim if rng.random() < 0.5 else replace(claim, headline="")
        chosen = [changes[0], *rng.sample(changes[1:], 3)]
        groups.append([Pair(read_post(_restyle(post, rng)), checked, label, "altered") for post, label in chosen])
    return groups


def negate(text: str) -> str | None:
    if count_negations(text):
        affirmed = re.sub(r" (?:not|never)\b", "", text, count=1)
        return affirmed if affirmed != text else None
    tokens = text.split()
    for index, token in enumerate(tokens[1:], 1):
        if token in AUXILIARIES:
            return " ".join([*tokens[: index + 1], "not", *tokens[index + 1 :]])
        if token.islower() and token.endswith("ed") and "VERB" in lemmas(token):
            return " ".join([*tokens[:index], "never", *tokens[index:]])
    return None


def _changes(claim: CheckedClaim, unrelated: str, rng: random.Random) -> Iterator[tuple[str, int]]:
    keeps_the_gist = claim.headline and coverage(claim.core, claim.headline) >= 0.5
    text = _in_the_claims_case(claim) if keeps_the_gist else claim.core
    yield text, SAME
    yield _frame(rng.choice(COMMENTS), text), EXTENDED
    yield rng.choice(ADDITIONS).format(text.rstrip("."), unrelated.rstrip(".")), EXTENDED
    yield _frame(rng.choice(DENIALS), text), DENIED
    if negated := negate(text):
        yield negated, DENIED
    tokens, strangers = text.split(), unrelated.split()
    half = len(tokens) // 2
    yield " ".join(tokens[:half] + strangers[len(strangers) // 2 :]), OTHER
    yield " ".join(tokens[: max(half, 3)]), OTHER
    if found := list(re.finditer(r"(?<=\w )[A-Z][a-z]+(?: [A-Z][a-z]+)*|^[A-Z][a-z]+(?: [A-Z][a-z]+)+", text)):
        yield text.replace(rng.choice(found)[0], rng.choice(NAMES)), OTHER
    nouns, other_nouns = ([word for word in side if _is_noun(word)] for side in (tokens, strangers))
    if nouns and other_nouns:
        yield text.replace(rng.choice(nouns), rng.choice(other_nouns)), OTHER


def _in_the_claims_case(claim: CheckedClaim) -> str:
    capitalised = set(re.findall(r"\b[A-Z]\w*", claim.text))
    return re.sub(r"\w+", lambda word: word[0] if word[0] in capitalised else word[0].lower(), claim.headline)


def _is_noun(word: str) -> bool:
    return word.islower() and word not in FUNCTION_WORDS and set(lemmas(word)) == {"NOUN"}


def _frame(frame: str, text: str) -> str:
    first = text.split()[0].lower()
    is_common = not frame.startswith("{") and (first in FUNCTION_WORDS or lemmas(first))
    return frame.format((text[0].lower() + text[1:] if is_common else text).rstrip("."))


def _restyle(text: str, rng: random.Random) -> str:
    return rng.choices([text, text.lower(), text.upper()], [8, 2, 1])[0]
