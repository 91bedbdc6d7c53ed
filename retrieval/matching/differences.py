"""Differences that make another claim however alike the wording is. Rules, so that no score can outvote them."""

import re
from difflib import SequenceMatcher

from retrieval.matching.checked_claim import CheckedClaim
from retrieval.matching.numbers import read_numbers
from retrieval.matching.words import FUNCTION_WORDS, content_stems, coverage, names, stem, word_set, words

SAME_SPELLING = 0.85
SPEAKER_SEARCH_WORDS = 4
SHORT_POST_EXTRA_WORDS = 5

_SPEECH = re.compile(
    r"\b(?:said|says?|saying|tweet(?:ed|s)|wrote|writes|stat(?:ed|ing)|claim(?:ed|s)|told|tells|remarked|quipped"
    r"|declared|posted|warn(?:ed|s)|admit(?:ted|s)|suggest(?:ed|s)|predict(?:ed|s)|argue[ds]|thinks|believes)\b",
    re.IGNORECASE,
)
_OTHER_ATTRIBUTION = re.compile(
    r"\w: |[\"'] ?[—–~-] ?\w|\b(?:according to|quote|call(?:ed|s)|announce[ds]|confirm(?:ed|s)|asks?|asked|tweet)\b",
    re.IGNORECASE,
)
_PUBLIC_ROLES = word_set("president governor senator minister mayor pope king queen trump")
_WIDENING = word_set("because and but so only all every always everyone too also unless except again forever")
_UNITS = word_set("percent cent dollar pound euro")
_SAME_NAME = (
    word_set("us usa america american united state"),
    word_set("uk britain british united kingdom"),
    word_set("covid coronaviru corona"),
    word_set("gop republican"),
    word_set("dem democrat"),
)


def missing_names(text: str, other: str) -> list[tuple[str, ...]]:
    """The names in `text` of which `other` has no part."""
    other = other.replace("U.S.", "USA")
    present = {stem(word) for word in words(other)} | {"usa" for word in words(other) if word == "US"}
    present |= {"".join(part[0] for part in name) for name in names(other) if len(name) > 1}
    return [
        name
        for name in names(text)
        if not any(_is_among(part, present) for part in name)
        and not (len(name) > 1 and "".join(part[0] for part in name) in present)
    ]


def swaps_a_name(text: str, claim: str) -> bool:
    """Another name stands where the claim has one: beside the same word, or as all that changed."""
    mine, theirs = (
        [stem(word) for word in words(side) if word.lower() not in FUNCTION_WORDS] for side in (text, claim)
    )
    my_names, their_names = ({part for name in names(side) for part in name} for side in (text, claim))
    for change, start, end, their_start, their_end in SequenceMatcher(None, mine, theirs, False).get_opcodes():
        if change != "replace" or end - start > 3 or their_end - their_start > 3:
            continue
        lost = [word for word in theirs[their_start:their_end] if word in their_names]
        new = [word for word in mine[start:end] if word in my_names]
        if lost and new and not any(_is_among(word, set(mine)) for word in lost):
            return not any(_is_among(word, set(theirs)) for word in new)
    return False


def names_another(text: str, claim: CheckedClaim) -> bool:
    """A name is swapped, or the post lacks the claim's names; a short post may not lack one and bring its own."""
    short_form = claim.headline or claim.core
    lost = [name for name in missing_names(claim.core, text) if coverage(" ".join(name), short_form)]
    if lost and len(lost) == len(names(claim.core)):
        return True
    is_short = len(words(text)) <= len(words(claim.core)) + SHORT_POST_EXTRA_WORDS
    return swaps_a_name(text, claim.core) or bool(lost and is_short and missing_names(text, claim.text))


def drops_the_quantity(text: str, claim: CheckedClaim) -> bool:
    """The number may be the very thing that was rated false."""
    quantities = read_numbers(claim.headline or claim.core).quantities - {1}
    return bool(quantities) and not quantities & read_numbers(text).quantities


def differs_in_attribution(text: str, author: str, claim: CheckedClaim) -> bool:
    """That someone said a thing, and that it is so, are different claims."""
    if _speaker(claim.core):
        is_attributed = _SPEECH.search(text) or _OTHER_ATTRIBUTION.search(text) or coverage(author, claim.text)
        return not is_attributed and bool(_speaker(claim.headline) or not claim.headline)
    if claim.needs_speaker:
        return not claim.speaker or not coverage(claim.speaker, f"{text} {author}")
    speaker = _speaker(text)
    if not speaker or _SPEECH.search(claim.text) or _OTHER_ATTRIBUTION.search(claim.text):
        return False
    # "Acme says it will close" is its own news; "Jones says Acme will close" is news about Jones.
    return not coverage(speaker, claim.text) or not re.search(r"\b(?:it|its|they|he|she|we)\b", text)


def goes_beyond(text: str, claim: CheckedClaim) -> bool:
    """Any sign that the post says more than the claim, or says it of more."""
    if missing_names(text, claim.text) or read_numbers(text).add_to(read_numbers(claim.text)):
        return True
    if missing_names(claim.headline or claim.core, text) or _WIDENING & _lower(text) - _lower(claim.text):
        return True
    mine, theirs = ({part for part in content_stems(side) if part.isalpha()} - _UNITS for side in (text, claim.text))
    gained, lost = len(mine - theirs), len(theirs - mine)
    # A synonym may take two words, but a new word must replace something.
    return gained > lost + (lost > 0)


def new_words(text: str, claim: str) -> int:
    return len(set(content_stems(text)) - set(content_stems(claim)))


def _speaker(text: str) -> str:
    """Only someone in particular: "doctors say" is how every rumour starts."""
    for verb in _SPEECH.finditer(text):
        clause = re.split(r"[!?;]|(?<=\w{4})\. ", text[: verb.start()])[-1]
        subject = " ".join(clause.split()[-SPEAKER_SEARCH_WORDS:])
        if names(subject) or _PUBLIC_ROLES.intersection(words(subject.lower())) or "WHO" in words(subject):
            return subject
    according = re.search(r"[Aa]ccording to (?:the )?([A-Z]\w+)", text)
    return according[1] if according else ""


def _is_among(name: str, present: set[str]) -> bool:
    if name in present or any(name in group and group & present - {"us", "state"} for group in _SAME_NAME):
        return True
    # "Russia" and "Russian", or a slip of the thumb; but not "Austria" and "Australia".
    return len(name) > 4 and any(
        word[:2] == name[:2]
        and abs(len(word) - len(name)) <= 1
        and SequenceMatcher(None, word, name).ratio() >= SAME_SPELLING
        for word in present
    )


def _lower(text: str) -> frozenset[str]:
    return frozenset(words(text.lower()))
