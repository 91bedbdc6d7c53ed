"""When auto-check looks at a message, and what it may do about it. These rules only return decisions."""

from enum import StrEnum, auto

from bot.core.chat.events import Content
from bot.core.checker import Basis, CheckRequest, CheckResult, Search
from bot.core.groups.settings import GroupSettings, Manner, Scope
from inference.chat_filter import ChatFilter
from inference.labels import Verdict
from retrieval.library.keys import page_key
from retrieval.posts.cleaning import links_in

MIN_MATCH_CONFIDENCE = 0.8  # Below it the post only comes near the claim that was checked.


class Outcome(StrEnum):
    REPLIED = auto()
    REACTED = auto()
    REPORTED = auto()
    OUT_OF_SCOPE = auto()
    NO_CLAIM = auto()
    TRUE = auto()
    UNVERIFIED = auto()
    LINKS_FACT_CHECK = auto()
    COOLING_DOWN = auto()
    MUTED = auto()
    CAPPED = auto()
    TOO_BUSY = auto()
    TOO_LATE = auto()
    NOWHERE_TO_REPORT = auto()
    NOT_ALLOWED = auto()
    FAILED = auto()


_ACTION = {Manner.REPLY: Outcome.REPLIED, Manner.REACT: Outcome.REACTED, Manner.REPORT: Outcome.REPORTED}
ACTIONS = frozenset(_ACTION.values())
MISLEADING = (Verdict.FALSE, Verdict.MIXED)
_SILENCE = {Verdict.NO_CLAIM: Outcome.NO_CLAIM, Verdict.TRUE: Outcome.TRUE, Verdict.UNVERIFIED: Outcome.UNVERIFIED}


def reason_not_to_look(settings: GroupSettings, section_id: int, content: Content, chat: ChatFilter) -> Outcome | None:
    has_link = bool(content.links or links_in(content.text))
    if not settings.covers(section_id) or not (settings.scope is Scope.ALL or content.is_forward or has_link):
        return Outcome.OUT_OF_SCOPE
    if not (has_link or content.pictures) and chat.is_plain_chat(content.text):
        return Outcome.NO_CLAIM
    return None


def search_for(settings: GroupSettings, content: Content) -> Search:
    return Search.UNLESS_PERSONAL if content.is_forward or settings.searches_typed else Search.NEVER


def decide(settings: GroupSettings, request: CheckRequest, result: CheckResult) -> Outcome:
    """Before cool-downs and caps."""
    if result.verdict in _SILENCE:
        return _SILENCE[result.verdict]
    # Whoever shares a fact-check, with the claim as its title, is not spreading that claim.
    linked = {page_key(url) for url in [*links_in(request.post), *request.links]}
    if any(cited.url and page_key(cited.url) in linked for cited in result.fact_checks):
        return Outcome.LINKS_FACT_CHECK
    if result.basis is not Basis.EVIDENCE and result.confidence < MIN_MATCH_CONFIDENCE:
        return Outcome.UNVERIFIED
    if result.basis is Basis.EVIDENCE and not settings.posts_model_verdicts:
        return Outcome.REPORTED
    return _ACTION[settings.manner]
