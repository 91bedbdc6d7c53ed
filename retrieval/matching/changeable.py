"""Claims whose truth can change. The lists are narrow, because age alone must not void a fact-check."""

from datetime import date

from retrieval.matching.numbers import read_numbers
from retrieval.matching.period import end_of_period, is_before_the_web
from retrieval.matching.words import any_of

SHELF_LIFE_DAYS = 366

_IS = r"(?:is|are|\w+'s|\w+'re)(?: not|n't)?(?: (?:now|still|already|just|\w+ly))?"
_HAS = r"(?:has|have|\w+'s)(?: (?:now|just|already|\w+ly))?"
_MEASURE = (
    r"(?:rates?|tax(?:es)?|econom(?:y|ies)|prices?|costs?|fares?|rents?|wages?|salar(?:y|ies)|incomes?|debt|deficit"
    r"|(?:un)?employment|inflation|crime|poverty|population|spending|budget|gdp|growth|jobs|immigration|emissions"
    r"|ratings?|life expectancy|death toll|cases|exports?|imports?|producer|exporter|employer|stock market)"
)
_EXTREME = r"(?:(?:high|low|larg|bigg|small|fast|slow|strong|weak|cheap)est|best|worst|most|fewest)"
_PEOPLE = r"(?:people|\w+ans|adults|voters|workers|students|families|households|children|residents|immigrants)"
_REMEDY = r"(?:vaccines?|cure|treatment|drug|pill|tests?)"

_STATE = any_of(
    # Trends.
    rf"(?:{_IS}|{_HAS} been|keeps?) (?:rising|falling|(?:in|de)creasing|declining|dropping|soaring|skyrocketing"
    r"|surging|plummeting|booming|going (?:up|down)|on the (?:rise|increase|decline)|getting (?:worse|better))"
    rf"|{_MEASURE} (?:\w+ ){{0,3}}(?:{_IS} (?:up|down|growing|shrinking|climbing|higher|lower)"
    rf"|{_HAS} (?:risen|fallen|(?:in|de)creased|dropped|grown|doubled|tripled|soared|gone (?:up|down)))"
    # Present rankings and rates.
    r"|(?:is|are|at|hits?) (?:an? |its )?(?:new )?(?:record|all.time|historic|\d+.year) (?:high|low)s?"
    rf"|(?:is|are|has|have|pays?) (?:\S+ ){{0,4}}?(?:\w+-)?{_EXTREME}[ -](?:\S+ ){{0,3}}?{_MEASURE}"
    rf"|{_MEASURE} (?:\w+ ){{0,3}}(?:is|are) (?:\w+ ){{0,3}}{_EXTREME}"
    rf"|{_MEASURE} (?:\w+ ){{0,3}}(?:is|are|stands at) (?:\w+ ){{0,2}}[$£€]?\d+"
    rf"|{_IS} the (?:\S+ )?(?:richest|poorest|wealthiest|safest|most populous|only (?:\w+ )?(?:country|nation|state))"
    rf"|(?:ranks|{_IS} ranked)|leads the (?:world|nation|country)|(?:first|last|\d+\w\w) in the (?:nation|country)"
    rf"|\d+ ?(?:%|percent) of (?:\w+ ){{0,2}}{_PEOPLE} (?:are|have|live|support|oppose|approve|want|pay)"
    # What exists, is allowed, or who holds an office.
    rf"|{_REMEDY} (?:\S+ ){{0,4}}(?:{_IS} (?:ready|available|approved)|exists?)"
    rf"|there(?: is|'s) (?:now |still )?(?:an?|no) (?:\S+ )?{_REMEDY} (?:for|against)"
    r"|(?:is|are|it's)(?: not|n't| now| still)? (?:available|sold out|(?:il)?legal|banned|mandatory|compulsory)"
    rf"|{_IS} (?:pregnant|(?:engaged|married) to)"
    rf"|{_IS} (?:the )?(?:current |new )?(?:president|prime minister|governor|mayor|ceo) of|official language"
)
_NEWS = any_of(
    rf"(?:{_IS}|will be|{_HAS} been) (?:closing|closed|shutting|discontinu\w+|cancel\w+|retiring|resigning|quitting"
    r"|leaving|divorcing|getting (?:married|(?:a )?divorced?)|recall(?:ed|ing)|banning|buying)"
    r"|(?:will|to|has|have) (?:closed?|shut) (?:down|all|its|their|for good)|(?:closed|closes|shuts?) (?:down|all|its)"
    r"|bankrupt(?:cy)?|out of business|test(?:ed|s) (?:positive|negative)|(?:was|been|is) diagnosed with"
    r"|(?:has|caught|contracted) (?:the )?(?:covid|coronavirus|cancer)(?![\w -]*(?:vaccin|cure|fighting|causing))"
    r"|(?:running|(?:will|to) run|runs) for (?:\w+ )?(?:president|office|governor|mayor|senate|congress|re.?election)"
    r"|(?:stepp(?:ing|ed)|steps?) down|dropp(?:ing|ed) out of the|resign(?:ed|s)"
    r"|retire[ds] from|(?:was|been) (?:fired|sacked)"
    rf"|{_REMEDY} (?:\S+ ){{0,3}}(?:was|been) (?:approved|found|developed)|approved (?:\S+ ){{0,4}}{_REMEDY}"
)
# Not done then may be done since, but what was done stays done.
_DEED = any_of(
    r"banned|outlawed|legali[sz]ed|abolished|repealed|overturned|impeached|(?:was|been) convicted|pardoned|invaded"
    r"|(?:made|makes) (?:\S+ ){1,4}(?:(?:il)?legal|mandatory|compulsory)|(?-i:(?:bought|acquired) [A-Z]\w+)"
)
_WIN = any_of(r"(?:won|wins|lost) (?:\w+ ){0,3}(?:election|popular vote|nomination|primary|world cup|championship)")
_FRESH_NEWS = any_of(
    rf"{_HAS} (?:been )?(?:voted|announced|approved|passed|signed|decided|agreed|ordered|launched|introduced|issued"
    r"|declared|ruled|scrapped|suspended|appointed)|announces"
)


def is_stale(published: date | None, claim: str, today: date, *, confirms: bool = False) -> bool:
    """The claim can change, and this is too old to say how it stands. Undated counts as old."""
    if _is_recent(published, today):
        return False
    if _STATE.search(claim):
        return not is_before_the_web(claim)
    if _WIN.search(claim) and not read_numbers(claim).years:
        return True
    return bool(_NEWS.search(claim) or (_DEED.search(claim) and not confirms)) and not _is_settled(published, claim)


def is_old_news(published: date | None, claim: str, today: date) -> bool:
    """The claim is worded as news, and this is too old to be about it."""
    return bool(_FRESH_NEWS.search(claim)) and not _is_recent(published, today) and not _is_settled(published, claim)


def _is_recent(published: date | None, today: date) -> bool:
    return published is not None and (today - published).days <= SHELF_LIFE_DAYS


def _is_settled(published: date | None, claim: str) -> bool:
    end = end_of_period(claim)
    return is_before_the_web(claim) or (published is not None and end is not None and published > end)
