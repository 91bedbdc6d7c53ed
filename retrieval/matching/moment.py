"""Claims that hold only for a time and a place: last year's death hoax must not deny today's news."""

import re
from datetime import date

from retrieval.matching.numbers import read_numbers
from retrieval.matching.padding import strip_padding
from retrieval.matching.words import MONTHS, WEEKDAYS, capitals_mark_names, is_english_word, names

TODAY_DAYS = 2
EVENT_DAYS = 7


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_TODAY = _any_of(
    r"(?<!usa )(?<!india )today(?!'s)|tonight|tomorrow|yesterday|last night|right now|just now"
    r"|this (?:morning|afternoon|evening)|(?:minutes|hours?) ago|in the next \w+ hours"
)
_THIS_WEEK = _any_of(rf"(?:this|next) (?:week|weekend|{'|'.join(sorted(WEEKDAYS))})|has just|have just")
_DEATH = _any_of(
    r"died|dies|(?:is|are|found|shot|confirmed|reported|pronounced|declared) dead|\w's dead|dead at \d+|rip"
    r"|pass(?:ed|es) away|(?:was|were|been|got|people|\d+) (?:killed|murdered|assassinated|executed)"
    r"|killed in an?|committed suicide|is no more"
)
_ARREST = _any_of(
    r"arrested|under arrest|arrests? (?:of|warrant)|detained|in(?:to)? custody|indicted|jailed"
    r"|hospitali[sz]ed|rushed to (?:the |a )?hospital|in critical condition|(?:has|have) resigned|resigns"
    r"|(?:is|has gone|went) missing|(?:was|been) (?:shot|kidnapped|abducted)"
)
_EMERGENCY = _any_of(
    r"evacuat(?:e|ed|ing)|evacuation order|on fire|caught fire|(?:fire|riots?) (?:has |have )?broken? out"
    r"|active shooter|(?:gunman|shooter|killer) (?:is )?(?:on the loose|at large)|bomb (?:threat|scare)"
    r"|(?:tsunami|tornado|flood|hurricane|cyclone) (?:warning|alert)|(?:gas|chemical|radiation) leak"
    r"|(?:declared?|declares|imposed?|imposes|announced?|announces|under) (?:an? )?(?:\w+ )?"
    r"(?:curfew|lockdown|martial law|state of emergency)"
    r"|(?:curfew|lockdown|martial law|state of emergency) (?:has been|is being|was) \w+"
    r"|(?:earthquake|tsunami|hurricane|cyclone|tornado|wildfire|flood)s? (?:\w+ ){0,2}"
    r"(?:hit|struck|strike|coming|heading|approaching)"
    r"|(?:dam|bridge|levee|building) (?:has |is about to )(?:burst|collapsed?|broken|break|failed)"
    r"|(?:is|was|been) an? (?:\w+ )?(?:explosion|shooting|earthquake|terror(?:ist)? attack)"
    r"|bomb (?:has )?(?:exploded|gone off|went off)|plane (?:has )?crashed"
)
# The event is the setting of the claim, or a rule, rather than its news.
_BACKGROUND = _any_of(
    r"(?:after|before|when|since|until|if|who|once) (?:[a-z.']+ ){0,3}?(?:died|dies|passed away|arrested|killed|jailed)"
    r"|(?:can|could|will|may|would|might) (?:\w+ )?(?:be|get) (?:arrested|jailed|detained)"
    r"|(?:have|people|children|patients|thousands|millions|hundreds|birds) (?:\w+ )?(?:died|dies) "
    r"(?:from|of|because|after)"
)
_HISTORICAL = _any_of(
    r"centur(?:y|ies)|ancient|medieval|middle ages|world war|ww ?(?:ii?|[12])|civil war|holocaust|titanic"
    r"|(?:years|decades) ago|once|in history|as a (?:child|teenager|student)|\d+ (?:bc|bce|ad)"
    r"|(?:every|each|per) (?:year|day|month|week|hour|minute)"
)
_THREAT = _any_of(
    r"gunm[ae]n|shooters?|armed (?:m[ae]n|gangs?)|kidnappers?"
    r"|(?:kidnapping|abducting|snatching) (?:kids|children|women)"
    r"|bomb|on the loose|(?:water|supply),? (?:\w+ ){0,4}(?:poisoned|contaminated)|wildfire|flash flood|toxic cloud"
    r"|(?:fire|flood|floodwater)s? (?:is|are) (?:spreading|coming|rising)"
)
_WARNING = _any_of(
    r"warning|alert|beware|urgent|watch out|be careful|stay (?:inside|indoors|home|away|safe)|lock your|get out|run"
    r"|do not|don'?t|avoid|evacuate|leave|keep your|now|tonight|today|nearby|on the loose|at large|is coming"
    r"|(?:our|this|the|your|local) (?:area|town|neighbou?rhood|village|street|school|mall|station|city|dam|bridge)"
    r"|town cent(?:re|er)|downtown"
)
_PLACE = re.compile(r"\b(?:in|at|near|on|of|to|for|around|across|outside|from) (?:the )?([^\W\d]+)", re.IGNORECASE)
_NOT_PLACES = {*MONTHS, *WEEKDAYS, "facebook", "whatsapp", "twitter", "tv", "everyone", "downtown"}


def is_tied_to_a_moment(claim: str) -> bool:
    """A death, an arrest, an emergency or "today", unless the claim dates itself or is plainly history."""
    return _lifetime_days(claim) is not None


def is_current(published: date | None, claim: str, today: date) -> bool:
    """Whether something published then can decide this claim. Undated counts as old."""
    if (days := _lifetime_days(claim)) is not None:
        return published is not None and abs((today - published).days) <= days
    numbers = read_numbers(claim)
    year = max((year for year in numbers.years if year <= today.year), default=None)
    if year is None or not _is_event(claim):
        return True
    if published is None:
        return year < today.year - 1
    if year == today.year and not numbers.months:
        return abs((today - published).days) <= EVENT_DAYS
    # Nothing written before an event can speak of it.
    return published >= date(year, min((MONTHS.index(month) + 1 for month in numbers.months), default=1), 1)


def is_unplaced_danger_warning(claim: str) -> bool:
    """It could be true somewhere, so no verdict is safe."""
    is_danger = _THREAT.search(claim) or _EMERGENCY.search(claim)
    return bool(is_danger and _WARNING.search(claim)) and not is_history(claim) and not _names_a_place(claim)


def _lifetime_days(claim: str) -> int | None:
    claim = strip_padding(claim)
    if _TODAY.search(claim) and (_is_event(claim) or not is_history(claim)):
        return TODAY_DAYS
    if is_history(claim):
        return None
    if _EMERGENCY.search(claim):
        return TODAY_DAYS
    return EVENT_DAYS if _is_event(claim) or _THIS_WEEK.search(claim) else None


def _is_event(claim: str) -> bool:
    news = _BACKGROUND.sub(" ", claim)
    return any(kind.search(news) for kind in (_DEATH, _ARREST, _EMERGENCY))


def is_history(claim: str) -> bool:
    # A year of birth or "since 2009" does not date the event.
    dating = re.sub(r"\b(?:since|born in|born|the) \d{4}\b", " ", claim, flags=re.IGNORECASE)
    return bool(_HISTORICAL.search(claim) or read_numbers(dating).years)


def _names_a_place(claim: str) -> bool:
    claim = strip_padding(claim)
    if capitals_mark_names(claim):
        return any(not _NOT_PLACES.issuperset(name) for name in names(claim))
    after_prepositions = (word.lower() for word in _PLACE.findall(claim))
    return any(not is_english_word(word) and word not in _NOT_PLACES for word in after_prepositions)
