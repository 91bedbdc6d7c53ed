"""That someone said a thing, and that it is so, are different claims."""

import re

from retrieval.matching.checked_claim import CheckedClaim
from retrieval.matching.post import Post
from retrieval.matching.words import coverage, names, stem, word_set, words

SPEAKER_SEARCH_WORDS = 4

_SPEECH = re.compile(
    r"\b(?:said|says?|saying|tweet(?:ed|s)|wrote|writes|stat(?:ed|ing)|claim(?:ed|s)|told|tells|remarked|quipped"
    r"|declared|posted|warn(?:ed|s)|admit(?:ted|s)|suggest(?:ed|s)|predict(?:ed|s)|argue[ds]|thinks|believes)\b",
    re.IGNORECASE,
)
_OTHER_SPEECH = re.compile(
    r"\b(?:according to|quote|tweet|retweet(?:ed|s)|comments|remarks"
    r"|call(?:ed|s)|announce[ds]|confirm(?:ed|s)|ask(?:ed|s)|urge[ds]|advocate[ds]"
    r"|accuse[ds]|compare[ds]|propose[ds]|advise[ds]|(?:warn|predict|claim|admitt|suggest|tweet|tell|declar|argu)ing|promise[ds]|vow(?:ed|s))\b",
    re.IGNORECASE,
)
_QUOTING = re.compile(r"\w: |[\"'.] ?[—–~-] ?\w|(?:\"| ')(?:\S+ ){2}")
_ALLEGATION = re.compile(
    r"\b(?:accused|cleared|acquitted|suspected) of\b|\bfor (?:post|say|claim|shar|spread|tweet|writ)\w*ing\b",
    re.IGNORECASE,
)
# "Wrote a letter" is a deed, and "was declared" has no speaker.
_NO_STATEMENT = re.compile(
    r"\b(?:(?:wrote|posted|tweeted) an? (?:\S+ )?(?:letter|book|song|video|photo\w*|picture|image)"
    r"|(?:was|were|been|without) (?:declared|told|warned|saying))\b",
    re.IGNORECASE,
)
_UNNAMED = word_set(
    "doctors doctor scientists researchers experts study studies report reports sources police will law bill"
)
# This "we" is the nation, in whoever's mouth.
_NATIONAL_WE = re.compile(r"^\W*we (?:have(?! \w+ed\b)|are(?! \w+ing\b)|spend|pay|rank)\b", re.IGNORECASE)
_THE_NATION = re.compile(r"\bU\.?S\b|\b(?i:usa|united states|america(?:ns?)?)\b")
_PUBLIC_ROLES = word_set("president governor senator minister mayor pope king queen trump")


def differs_in_attribution(post: Post, claim: CheckedClaim) -> bool:
    passage = post.passage(claim.core)
    if (
        _ALLEGATION.search(post.closest_sentence(claim.core))
        and not _reports_speech(claim.text)
        and not _ALLEGATION.search(claim.text)
    ):
        return True
    if _speaker(claim.core):
        # A headline without the speaker shows that the publisher checked the thing itself.
        rates_the_saying = not claim.headline or bool(_speaker(claim.headline))
        return rates_the_saying and not _reports_speech(passage) and not coverage(post.author, claim.text)
    if claim.needs_speaker and not _is_of_the_nation(claim, passage):
        return not coverage(claim.speaker, f"{passage} {post.author}")
    return bool(_speaker(post.closest_sentence(claim.core))) and not _reports_speech(claim.text)


def differs_in_speech(text: str, other: str) -> bool:
    """Only one of them reports a saying or an allegation. Coarse, for wordings that share no words."""
    return any(
        (_SPEECH.search(one) or _ALLEGATION.search(one))
        and not (_reports_speech(another) or _ALLEGATION.search(another))
        for one, another in ((text, other), (other, text))
    )


def _is_of_the_nation(claim: CheckedClaim, passage: str) -> bool:
    is_national = _THE_NATION.search(claim.text) or (claim.is_american and "this country" in claim.text)
    return bool(is_national and _NATIONAL_WE.match(claim.text) and _THE_NATION.search(passage))


def _reports_speech(text: str) -> bool:
    return bool(_SPEECH.search(text) or _OTHER_SPEECH.search(text) or _QUOTING.search(text))


def _speaker(text: str) -> str:
    """Only someone in particular: "doctors say" is how every rumour starts."""
    named = {part for name in names(text) for part in name} | _PUBLIC_ROLES
    for verb in _SPEECH.finditer(_NO_STATEMENT.sub(lambda found: " " * len(found[0]), text)):
        clause = re.split(r"[!?;]|(?<=\w{4})\. ", text[: verb.start()])[-1]
        subject = " ".join(clause.split()[-SPEAKER_SEARCH_WORDS:])
        is_named = named.intersection(map(stem, words(subject))) or "WHO" in words(subject)
        if is_named and words(subject.lower())[-1] not in _UNNAMED:
            return subject
    according = re.search(r"[Aa]ccording to (?:the )?([A-Z]\w+)", text)
    return according[1] if according else ""
