"""What forwarded posts wrap around a claim without adding to it."""

import re

from retrieval.posts import chain_phrases

MAX_LAYERS = 6
CLOSING_CHARACTERS = 160

_OPENING = re.compile(
    r"""^\W*(?:
        (?:breaking(?:\ news)?|urgent|warning|alert|attention|important|just\ in|update|news|fwd?|psa|shocking
            |(?:good|great|bad|big|sad)\ news|confirmed|official|it'?s\ official|please\ (?:read|share)|must\ read)
            (?!-\w|\.[a-z])(?:\s*[:!.,|–—-]+\s*|\s{2,})
        | (?-i:(?:BREAKING(?:\ NEWS)?|URGENT|ATTENTION)\s+)
        | (?:omg|wow|fyi|btw|apparently|forwarded(?:\ as\ received|\ many\ times|(?!\ (?-i:[a-z]))))\b
            [^\w$€£#@]+?(?=-?[\w$€£#@"“'])
        | (?:hey|hi|hello|dear|good\ morning)\ (?:dear\ )?(?:all|everyone|guys|friends|family|folks)\b(?!\ and\ )\W+
        | (?:i\ )?(?:just\ )?(?:heard|read|learned|learnt|found\ out)\ (?:today\ |yesterday\ )?that\ \b
        | i\ (?:just\ )?heard\ (?:today\ )?\b
        | """
    + chain_phrases.OPENING
    + ")",
    re.IGNORECASE | re.VERBOSE,
)
# A plea stands after a mark, or opens with a word that no claim would go on with.
_CLOSING = re.compile(
    rf"""(?:(?<=[.!?,:;–—。、])\s*|(?<=\s-)\s*|(?<=-)\s+|{chain_phrases.UNMARKED_BREAK})
    (?:{chain_phrases.PLEA}|wake\ up(?:\ people)?|let\ that\ sink\ in|wow|omg|unbelievable)\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_ASIDE = re.compile(rf"\W*(?:{chain_phrases.PLEA}|{chain_phrases.GREETING})\W*", re.IGNORECASE | re.VERBOSE)
# A sentence made of these words alone is a greeting or a plea to share, and can change no claim.
_COURTESY = re.compile(
    r"""(?:\W*\b(?:hi|hey|hello|dear|good|great|morning|afternoon|evening|news|all|everyone|everybody|guys|folks|friends
    |family|thanks|thank|you|love|take|care|stay|safe|have|a|nice|day|cheers|bye|please|pls|share|forward|send|pass|this
    |it|on|to|with|your|wow|omg|fyi|breaking|urgent|interesting|is|that|true(?=\W*\?))\b)+\W*""",
    re.IGNORECASE | re.VERBOSE,
)


def is_courtesy(sentence: str) -> bool:
    if _COURTESY.fullmatch(sentence):
        return True
    return len(sentence) <= CLOSING_CHARACTERS and bool(_ASIDE.fullmatch(strip_padding(sentence)))


def strip_padding(text: str) -> str:
    """Without "URGENT:" before it and "forward to everyone" after it."""
    return peel(text, _OPENING, _CLOSING)


def peel(text: str, opening: re.Pattern[str], closing: re.Pattern[str]) -> str:
    """Takes both off, layer by layer, but never everything. Bounded, as the patterns are slow on long junk."""
    text = text.strip()
    for _ in range(MAX_LAYERS):
        rest = opening.sub("", text)
        tail = closing.search(rest, max(len(rest) - CLOSING_CHARACTERS, 0))
        shorter = (rest[: tail.start()] if tail else rest).strip()
        if not shorter or shorter == text:
            break
        text = shorter
    return text
