"""The words for a judgement. Free of torch, so that every layer can use them."""

from enum import StrEnum


class Verdict(StrEnum):
    TRUE = "true"
    FALSE = "false"
    MIXED = "mixed"
    UNVERIFIED = "unverified"
    NO_CLAIM = "no_claim"


class Stance(StrEnum):
    """What one evidence item says of a claim, in the order of the entailment classes."""

    SUPPORTS = "supports"
    NEUTRAL = "neutral"
    DISPUTES = "disputes"
