"""Claims that hold only for a time and a place: last year's death hoax must not deny today's news."""

import re
from datetime import date

from retrieval.matching.changeable import is_old_news, is_stale
from retrieval.matching.events import is_emergency, is_event, is_plain_history
from retrieval.matching.padding import strip_padding
from retrieval.matching.period import end_of_period, is_before_the_web
from retrieval.matching.post import straighten
from retrieval.matching.words import MONTHS, WEEKDAYS, any_of, capitals_mark_names, is_english_word, names
from retrieval.multilingual.gloss import gloss

TODAY_DAYS = 2
EVENT_DAYS = 7

_TODAY = any_of(
    r"(?<!usa )(?<!india )today(?!'s)|tonight|tomorrow|yesterday|last night|right now|just now"
    r"|this (?:morning|afternoon|evening)|(?:minutes|hours?) ago|in the next \w+ hours"
)
_THIS_WEEK = any_of(rf"(?:this|next) (?:week|weekend|{'|'.join(sorted(WEEKDAYS))})|has just|have just")
_THREAT = any_of(
    r"gunm[ae]n|shooters?|armed (?:m[ae]n|gangs?)|kidnappers?"
    r"|(?:kidnapping|abducting|snatching) (?:kids|children|women)"
    r"|bomb|on the loose|(?:water|supply),? (?:\w+ ){0,4}(?:poisoned|contaminated)|wildfire|flash flood|toxic cloud"
    r"|(?:fire|flood|floodwater)s? (?:is|are) (?:spreading|coming|rising)"
)
_WARNING = any_of(
    r"warning|alert|beware|urgent|watch out|be careful|stay (?:inside|indoors|home|away|safe)|lock your|get out|run"
    r"|do not|don'?t|avoid|evacuate|leave|keep your|now|tonight|today|nearby|on the loose|at large|is coming"
    r"|(?:our|this|the|your|local) (?:area|town|neighbou?rhood|village|street|school|mall|station|city|dam|bridge)"
    r"|town cent(?:re|er)|downtown"
)
_FIGURE_OF_SPEECH = any_of(
    r"(?:is|was|\w+'s) (?:the|da) bomb(?! (?:threat|scare|squad))|(?:bath|photo|f|calorie|truth)[ -]bomb"
    r"|(?:kids|children|toddlers?|pupp(?:y|ies)|cats?|boys|girls|lads) (?:is |are )?on the loose|like wildfire"
    r"|(?:i|you|he|she|we|they|team|striker|player|band|mouth|legs|feet|phone|chat)(?:'\w+| \w+)? (?:\w+ly )?on fire"
    r"|(?:\w+ ){1,2}(?:drill|game|movie|film)s?"
)
_PLACE = re.compile(r"\b(?:in|at|near|on|of|to|for|around|across|outside|from) (?:the )?([^\W\d]+)", re.IGNORECASE)
_NOT_PLACES = {*MONTHS, *WEEKDAYS, "facebook", "whatsapp", "twitter", "tv", "everyone", "downtown"}


def is_current(published: date | None, claim: str, today: date) -> bool:
    """Whether evidence published then can decide this claim. Undated counts as old only for a claim of the moment."""
    claim = gloss(straighten(claim))
    if published is not None and (is_stale(published, claim, today) or is_old_news(published, claim, today)):
        return False
    return is_of_its_moment(published, claim, today)


def is_of_its_moment(published: date | None, claim: str, today: date) -> bool:
    """True for every claim but one of a death, an arrest, an emergency or "today"."""
    if (days := _lifetime_days(claim)) is not None:
        return _is_within(days, published, today)
    end = end_of_period(claim)
    if end is None or end.year > today.year or not is_event(claim):
        return True
    if published is None:
        return is_before_the_web(claim)
    # Alive in February is not alive all year.
    return published > end or _is_within(EVENT_DAYS, published, today)


def is_danger_warning(claim: str) -> bool:
    """It tells its readers of a present danger, whether or not it says where."""
    claim = gloss(straighten(claim))
    literal = _FIGURE_OF_SPEECH.sub(" ", claim)
    return bool((_THREAT.search(literal) or is_emergency(literal)) and _WARNING.search(claim)) and not _is_past(claim)


def is_unplaced_danger_warning(claim: str) -> bool:
    """It could be true somewhere, so no verdict is safe."""
    return is_danger_warning(claim) and not _names_a_place(gloss(straighten(claim)))


def _is_within(days: int, published: date | None, today: date) -> bool:
    return published is not None and abs((today - published).days) <= days


def _lifetime_days(claim: str) -> int | None:
    claim = strip_padding(claim)
    if _TODAY.search(claim) and (is_event(claim) or not _is_past(claim)):
        return TODAY_DAYS
    if _is_past(claim):
        return None
    if is_emergency(claim):
        return TODAY_DAYS
    return EVENT_DAYS if is_event(claim) or _THIS_WEEK.search(claim) else None


def _is_past(claim: str) -> bool:
    return is_plain_history(claim) or end_of_period(claim) is not None


def _names_a_place(claim: str) -> bool:
    claim = strip_padding(claim)
    if capitals_mark_names(claim):
        return any(not _NOT_PLACES.issuperset(name) for name in names(claim))
    after_prepositions = (word.lower() for word in _PLACE.findall(claim))
    return any(not is_english_word(word) and word not in _NOT_PLACES for word in after_prepositions)
