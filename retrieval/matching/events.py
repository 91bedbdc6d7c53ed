"""Deaths, arrests and emergencies, and whether a claim tells of one as news or as history."""

from retrieval.matching.period import is_before_the_web
from retrieval.matching.words import any_of

_DEATH = any_of(
    r"died|dies|(?:is|are|found|shot|confirmed|reported|pronounced|declared) dead|\w's dead|dead at \d+|rip"
    r"|pass(?:ed|es) away|(?:was|were|been|got|people|\d+) (?:killed|murdered|assassinated|executed)"
    r"|killed in an?|committed suicide|is no more"
)
_ARREST = any_of(
    r"arrested|under arrest|arrests? (?:of|warrant)|detained|in(?:to)? custody|indicted|jailed"
    r"|hospitali[sz]ed|rushed to (?:the |a )?hospital|in critical condition|(?:has|have) resigned|resigns"
    r"|(?:is|has gone|went) missing|(?:was|been) (?:shot|kidnapped|abducted)"
)
_EMERGENCY = any_of(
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
_BACKGROUND = any_of(
    r"(?:after|before|when|since|until|if|who|once) (?:[a-z.']+ ){0,3}?(?:died|dies|passed away|arrested|killed|jailed)"
    r"|(?:that|which) (?:died|dies)"
    r"|(?:can|could|will|may|would|might) (?:\w+ )?(?:be|get) (?:arrested|jailed|detained)"
    r"|(?:have|people|children|patients|thousands|millions|hundreds|birds) (?:\w+ )?(?:died|dies) "
    r"(?:from|of|because|after)"
)
_HISTORICAL = any_of(
    r"centur(?:y|ies)|ancient|medieval|middle ages|world war|ww ?(?:ii?|[12])|civil war|holocaust|titanic"
    r"|(?:years|decades) ago|once|in history|as a (?:child|teenager|student)|\d+ (?:bc|bce|ad)"
    r"|(?:every|each|per) (?:year|day|month|week|hour|minute)"
    # The legend of a secret death is not news of one.
    r"|replaced (?:by|with) an? (?:look.?alike|(?:body )?double|clone)|(?:look.?alike|double|clone) has taken"
)


def is_event(claim: str) -> bool:
    news = _BACKGROUND.sub(" ", claim)
    return any(kind.search(news) for kind in (_DEATH, _ARREST, _EMERGENCY))


def is_emergency(claim: str) -> bool:
    return bool(_EMERGENCY.search(claim))


def is_plain_history(claim: str) -> bool:
    return bool(_HISTORICAL.search(claim)) or is_before_the_web(claim)
