"""What forwarded posts wrap around a claim without adding to it."""

import re

MAX_LAYERS = 6
CLOSING_CHARACTERS = 160

_OPENING = re.compile(
    r"""^\W*(?:
        (?:breaking(?:\ news)?|urgent|warning|alert|attention|important|just\ in|update|news|fwd?|psa|shocking
            |(?:good|great|bad|big|sad)\ news|confirmed|official|it'?s\ official|please\ (?:read|share)|must\ read)
            (?:\s*[:!.,|–—-]+\s*|\s{2,})
        | (?-i:(?:BREAKING(?:\ NEWS)?|URGENT|ATTENTION)\s+)
        | (?:omg|wow|fyi|btw|apparently|forwarded(?:\ as\ received|\ many\ times)?)\b\W+
        | (?:hey|hi|hello|dear|good\ morning)\ (?:dear\ )?(?:all|everyone|guys|friends|family|folks)\b\W+
        | (?:i\ )?(?:just\ )?(?:heard|read|learned|learnt|found\ out)\ (?:today\ |yesterday\ )?that\ \b
        | i\ (?:just\ )?heard\ (?:today\ )?\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOSING = re.compile(
    r"""(?:(?<=[.!?,:;–—-])\s*|\s+(?=please|pls|plz|(?:forward|share|send)\ (?:this\ )?(?:to|with)\ (?:every|all)))
    (?:(?:please|pls|plz|kindly)\ )?
    (?:(?:forward|share|send|pass|repost|retweet|spread|tell|warn)
        (?:\ (?:this|it|on|to|with|all|your|you|ur|the|word|message|every|everyone|everybody|friends|family|and|groups?
            |contacts|loved|ones|know|love|widely|now|today|asap|please|before|they|delete|it's|gets|deleted))*
        | stay\ safe | wake\ up(?:\ people)? | let\ that\ sink\ in | thanks | thank\ you | wow | omg | unbelievable
    )\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
# A sentence made of these words alone is a greeting or a plea to share, and can change no claim.
_COURTESY = re.compile(
    r"""(?:\W*\b(?:hi|hey|hello|dear|good|great|morning|afternoon|evening|news|all|everyone|everybody|guys|folks|friends
    |family|thanks|thank|you|love|take|care|stay|safe|have|a|nice|day|cheers|bye|please|pls|share|forward|send|pass|this
    |it|on|to|with|your|wow|omg|fyi|breaking|urgent|interesting|is|that|true(?=\W*\?))\b)+\W*""",
    re.IGNORECASE | re.VERBOSE,
)


def is_courtesy(sentence: str) -> bool:
    return bool(_COURTESY.fullmatch(sentence))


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
