"""Search results that are fact-checks of another claim. Their "false" must not reach ours as evidence."""

import re

from retrieval.matching.checked_claim import mentions_media
from retrieval.matching.naming import missing_names, swaps_a_name
from retrieval.matching.numbers import read_numbers
from retrieval.matching.post import straighten
from retrieval.records import Evidence

_LABEL = re.compile(
    r"^\W*(?:fact.?check\w*|false|true|fake(?: news)?|hoax|debunk\w*|misleading|verify|myth|no|yes)\s*[:,|!–—-]\s*"
    r"|^fact.?checking\b",
    re.IGNORECASE,
)
_WORDING = re.compile(r"\b(?:fact.?check\w*|hoax|debunk\w*|false(?:ly)? claim\w*|(?:is|are) (?:false|fake))\b", re.I)
_ADDRESS = re.compile(r"fact-?checks?|snopes\.com|politifact\.com|fullfact\.org|leadstories\.com", re.IGNORECASE)
_SITE_NAME = re.compile(r" [|–—-] [^|–—]{1,30}$")


def checks_another_claim(claim: str, evidence: Evidence) -> bool:
    """By rules alone. A number in the snippet counts for nothing, as that is where the right one is given."""
    title = straighten(evidence.title)
    if not (_LABEL.match(title) or _WORDING.search(title) or _ADDRESS.search(evidence.url)):
        return False
    headline = _WORDING.sub(" ", _LABEL.sub("", _SITE_NAME.sub("", title)))
    everything = f"{headline}. {straighten(evidence.snippet)}"
    return (
        read_numbers(claim).conflict_with(read_numbers(headline))
        or swaps_a_name(claim, headline)
        or bool(missing_names(claim, everything) and missing_names(everything, claim))
        or (mentions_media(headline) and not mentions_media(claim))
    )
