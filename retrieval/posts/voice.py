"""Which sentences an article says in its own voice, and which only make sense in their place."""

import re
from collections.abc import Sequence

from retrieval.matching.post import straighten
from retrieval.matching.words import any_of, coverage
from retrieval.posts.sentences import sentences_of

SHORT_TEXT_SENTENCES = 8

_RUMOUR = r"(?:posts?|messages?|tweets?|memes?|videos?|forwards?|hoax(?:es)?|rumou?rs?|claims?|myths?|users|e-?mails?)"
_REPORTS_A_RUMOUR = re.compile(
    rf"""\b(?:{_RUMOUR}\b[^.;]{{0,60}}\b(?:claim(?:s|ed|ing)?|alleg(?:e[sd]?|ing)|purport\w*|says?|saying|reads?)
        | (?:rumou?rs?|claims?|myths?|hoax|idea|notion|belief|theory)\ that | rumou?r(?:ed|\ has\ it)
        | (?:viral|false|fake|online|social\ media|facebook|whatsapp)\ (?:\w+\ )?{_RUMOUR}
        | (?:falsely|wrongly)\ \w+ | supposedly | purportedly | circulat(?:ing|ed)\ (?:online|on|widely)
        | (?:going|goes)\ a?round | doing\ the\ rounds | (?:may|might)\ have\ (?:heard|seen|read)
        | (?:many|some|people)\ (?:\w+\ )?(?:believe|think|say|claim))\b
    | ^\W*(?:the\ )?(?:claim|myth|rumou?r|fiction|false|example|statement)(?:\ \#?\d+)?\s*[:–—]""",
    re.IGNORECASE | re.VERBOSE,
)
_INTRODUCES = re.compile(
    rf"^\W*(?:the |what(?:'s| is| was) )?(?:claim(?:ed)?|myth|rumou?r|example)s?\W*\d*\W*$|\b{_RUMOUR}\b.{{0,60}}:$",
    re.IGNORECASE,
)
_FALSE = r"(?:false|untrue|fake|wrong|incorrect|misleading|baseless|nonsense|satire|an?\ (?:hoax|myth|lie|fabrication))"
_TAKES_IT_BACK = re.compile(
    rf"""^\W*(?:(?:but|however|except|well|no|in\ fact|actually|of\ course|sadly)\W+)*(?:
        (?:(?:verdict|rating|fact|our\ ruling)\W+)?(?:mostly\ )?(?:{_FALSE}|no|not\ true|not\ so)\W*$
        | (?:fact|reality|the\ (?:truth|facts?))\s*:
        | (?:it|this|that|(?:the|this|that|these|such)\ (?:\w+\ )?(?:{_RUMOUR}|story|report|quote|statement))\b
            (?:'s|,?\ (?:\w+,?\ )?(?:is|are|was|were|has\ been|turned\ out\ to\ be))?\ ?(?:\w+\ )?
            (?:{_FALSE}|debunked|made\ up|(?:not|n't|never)\ (?:\w+\ )?(?:true|the\ case|so|correct|happen\w*))\b
        | none\ of\ (?:it|this|that)\b | there(?:'s|\ is|\ was)\ no\ (?:truth|evidence\ (?:for|of)\ (?:this|that|it))
        | (?:(?:that|this)(?:'s|\ is),?\ (?:at\ least,?\ )?(?:what|according)|(?:or\ )?so)\ [^.]{{0,40}}{_RUMOUR}\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_POINTS_BACK = re.compile(
    r"""^\W*(?:(?:and|but|so|yet|now|then|also|however|instead|meanwhile|later|in\ fact),?\ )*(?:
        he|she|they|his|her|their|its|such|both|the\ (?:latter|same)
        | it(?!(?:'s|\ is|\ was)\ (?:\w+\ ){1,2}(?:to|that)\b)
        | (?:this|that|these|those)(?!\ (?:photo|picture|image|video|year|month|week|morning|who))
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTATION = re.compile(r"""(?<!\w)(["'])(.{8,400}?)\1(?!\w)""")
_HEDGE = any_of(
    r"if|unless|may|might|could|fear\w*|alleg\w+|claim(?:s|ed)|reportedly|unconfirmed|anonymous|gossip"
    r"|(?:was|were|been) reported|earlier version|previous version|(?:wrote|posted|said) on \w+|tweeted"
)
_SET_IN_A_YEAR = re.compile(r"\W*(?:back )?in (?:\w+ )?((?:19|20)\d\d)\b", re.IGNORECASE)
_ASKS = any_of(r"whether|asked if")


def points_back(sentence: str) -> bool:
    """Its subject is named in an earlier sentence."""
    return bool(_POINTS_BACK.match(straighten(sentence)))


def reports_a_rumour(sentence: str) -> bool:
    return bool(_REPORTS_A_RUMOUR.search(sentence) or _ASKS.search(sentence))


def only_quotes(sentence: str, claim: str) -> bool:
    """All that the sentence has of the claim stands in quotation marks."""
    quoted = " ".join(words for _, words in _QUOTATION.findall(straighten(sentence)))
    return 0 < coverage(claim, quoted) >= coverage(claim, sentence)


def vouches_for(sentence: str, claim: str) -> bool:
    """As against quoting it, or hedging it further than the claim itself does."""
    return not only_quotes(sentence, claim) and len(_HEDGE.findall(sentence)) <= len(_HEDGE.findall(claim))


def is_of_another_year(sentence: str, claim: str) -> bool:
    """ "In 2009 the council kept it open" is background to today's story, and no denial of it."""
    year = _SET_IN_A_YEAR.match(sentence)
    return bool(year and year[1] not in claim)


def is_disowned(sentences: Sequence[str], at: int) -> bool:
    """It is introduced as somebody's rumour, or what follows takes it back."""
    is_introduced = at > 0 and _INTRODUCES.search(straighten(sentences[at - 1]))
    return bool(is_introduced) or any(_TAKES_IT_BACK.match(straighten(later)) for later in sentences[at + 1 : at + 3])


def surroundings(text: str, claim: str) -> str:
    """Where a text would say what it thinks of a claim: in a long one, at either end and around the claim."""
    sentences = sentences_of(text)
    if len(sentences) <= SHORT_TEXT_SENTENCES:
        return text
    at = max(range(len(sentences)), key=lambda place: coverage(claim, sentences[place]))
    return "\n".join(dict.fromkeys([sentences[0], *sentences[max(at - 1, 0) : at + 3], sentences[-1]]))
