"""What a post leaves out of a claim, or adds to it."""

import re

from retrieval.matching.checked_claim import CheckedClaim
from retrieval.matching.naming import missing_names
from retrieval.matching.numbers import read_numbers
from retrieval.matching.words import MONTHS, NUMBER_WORDS, any_of, content_stems, coverage, word_set, words

MIN_COVERAGE = 0.4
MAX_DROPPED_WORDS = 2

_NUMBERED_NAME = re.compile(  # "Area 51"
    rf"(?<=\w )(?!(?i:{'|'.join(MONTHS)}) )[A-Z][a-z]+ \d+\b(?![,.]\d| [a-z]+s\b| ?%| percent)"
)
_UNIQUE = any_of(r"(?:be|is|are|was|were|becomes?|became|for) the (?:first|only)")
_ANY_UNIQUENESS = any_of(r"first|1st|never|earliest|histor(?:y|ic)|only|sole|alone|unique|other|else|except")
_WIDENING = word_set("because and but so only all every always everyone too also unless except again forever")
_HEDGES = word_set("some can could may might most many often sometimes rarely nearly almost partly")
_FILLERS = NUMBER_WORDS | word_set("start begin")


def drops_the_quantity(text: str, claim: CheckedClaim) -> bool:
    """The number may be the very thing that was rated false."""
    quantities = read_numbers(claim.headline or _NUMBERED_NAME.sub(" ", claim.core)).quantities - {1}
    return bool(quantities) and not quantities & read_numbers(text).quantities


def drops_first_or_only(text: str, claim: CheckedClaim) -> bool:
    """It may be so, and merely not the first or only case."""
    return bool(_UNIQUE.search(claim.core)) and not _ANY_UNIQUENESS.search(text)


def says_much_less(text: str, claim: CheckedClaim) -> bool:
    """ "Bleach is dangerous" is not the false claim that chlorine makes tap water dangerous."""
    short_form = claim.headline or claim.core
    return 2 * len(content_stems(text)) <= len(content_stems(short_form)) and coverage(short_form, text) < MIN_COVERAGE


def goes_beyond(text: str, claim: CheckedClaim) -> bool:
    """Any sign that the post says more than the claim, or says it of more."""
    if missing_names(text, claim.text) or read_numbers(text).add_to(read_numbers(claim.text)):
        return True
    if set(missing_names(claim.headline or claim.core, text)) - {("usa",)}:
        return True
    said, checked = set(words(text.lower())), set(words(claim.text.lower()))
    if _WIDENING & (said - checked) or (_HEDGES & checked and not _HEDGES & said):
        return True
    mine, theirs = _meaning(text), _meaning(claim.text)
    gained, lost = len(mine - theirs), len(theirs - mine)
    # A synonym may take two words, but a new word must replace something.
    if gained > lost + (lost > 0):
        return True
    # What is left out may be a condition, as "in high doses" is.
    return len(_meaning(claim.headline or claim.core) - mine) > gained + MAX_DROPPED_WORDS


def _meaning(text: str) -> set[str]:
    return set(filter(str.isalpha, content_stems(text))) - _FILLERS


def new_words(text: str, claim: str) -> int:
    return len(set(content_stems(text)) - set(content_stems(claim)))
