"""Posts that quote a rumour in order to reject it."""

import re

from retrieval.languages import ENGLISH, is_foreign, language_of
from retrieval.matching.distance import keeps_its_distance
from retrieval.matching.post import Post
from retrieval.matching.words import content_stems, count_negations, stem, words
from retrieval.multilingual.gloss import gloss

_REJECTION = re.compile(
    r"""\b(?:hoax(?:es)?|faked?|false(?:ly|hood)?|untrue|myths?|debunk\w*|disprove\w*|refuted|bogus|baseless
    |unfounded|unproven|nonsense|(?:of|is|total|utter)\ (?:crap|garbage|bunk)
    |rubbish|bullshit|bs|misleading|[md]isinformation|fabricat\w+|made[ -]up|satire|scam
    |photoshopped|doctored|(?:a|all|total|complete|are|just)\ lies?|lying|incorrect|inaccurate|nope|denie[sd]
    |misconception|urban\ legend|conspiracy\ theor\w+|old\ wives|retract\w+|fact.?check\w*|snopes|prank
    |(?:is|are|was|were|'s|'re)\ (?:\w+\ )?(?:wrong|mistaken|a\ joke|(?:just|only)\ a\ rumou?r)
    |(?:not|n'?t|never)\ (?:\w+\ ){0,2}(?:true|real|correct|accurate|the\ case|happen(?:ed|ing)?)
    |no\ (?:\w+\ )?(?:evidence|proof|truth|basis|link|such)|(?:not|n'?t|never)\ (?:be\ fooled|fall\ for)
    |(?:do\ not|don'?t|never|stop)\ (?:believ|shar|forward|spread)\w*|ignore\ (?:it|this|that|the|any)
    |(?:i|highly)\ doubt|be\ (?:silly|daft|stupid)|yeah,?\ right|as\ if$|just\ kidding|contrary\ to
    |fals[oa]s?|faux|fausse|falsch|mentira|bulo|boato|bufala|jhooth?|no\ es\ (?:cierto|verdad))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_INSISTENCE = re.compile(
    r"\b(?:not|no|isn'?t) (?:a )?(?:hoax|fake(?: news)?|joke|myth|lie|scam|prank)\b|\bfake news media\b", re.IGNORECASE
)
_HEARSAY = re.compile(
    r"""\b(?:rumou?rs?|(?:they|people|some|many)\ (?:\w+\ ){0,2}(?:say|saying|claim|claiming|think|believe)
    |(?:posts?|messages?|claims?|stor(?:y|ies)|forwards?|ideas?)\ (?:that|saying|claiming|says|say|claims|about)
    |(?:going|goes)\ a?round|circulating|doing\ the\ rounds|(?:may|might|probably)\ have\ (?:heard|seen|read)
    |thinks|convinced\ that|believes|insists|supposedly|used\ to\ (?:think|believe)|claim:)""",
    re.IGNORECASE | re.VERBOSE,
)
_CONTRAST = re.compile(r"\b(?:but|however|actually|in fact|in reality|turns out|the truth|fact:)", re.IGNORECASE)
_RETORT = re.compile(
    r"^\W*(?:(?:but|well|no|except|spoiler|actually)\W+)*(?:(?:it|he|she|they|that|this|there)(?:'s)? ?(?:\w+ )?"
    r"(?:\w*n'?t|not|never)(?: \w+)?|no|no way|not|not so|wrong|lies?|never)\W*$",
    re.IGNORECASE,
)


def rejects(post: Post, claim: str) -> bool:
    """Errs towards yes: the cost is only that the fact-check becomes related reading."""
    if (language := language_of(claim)) != ENGLISH:
        return objects_to(gloss(post.text, language), gloss(claim))
    if objects_to(post.text, claim) or keeps_its_distance(post, claim):
        return True
    claim_stems = set(content_stems(claim))
    asides = [part for part in post.sentences if len(claim_stems.intersection(map(stem, words(part)))) < 2]
    return any(_RETORT.match(part) or is_foreign(part) for part in asides)


def objects_to(text: str, claim: str) -> bool:
    """By its cues alone, wherever they stand."""
    text = _INSISTENCE.sub(" ", text)
    cues = _REJECTION.findall(text)
    # "The moon landing was faked" and "... is fake" agree; "it is fake that it was faked" does not.
    if len(cues) > len(_REJECTION.findall(claim)):
        return True
    objects = bool(cues) or count_negations(text) > count_negations(claim) or bool(_CONTRAST.search(text))
    return objects and bool(_HEARSAY.search(text)) and not _HEARSAY.search(claim)
