"""Posts that word a claim without asserting it: as a story, a dream, a joke, a quiz, a wish or a supposition."""

import re
from itertools import islice

from retrieval.matching.post import Post
from retrieval.matching.words import any_of, content_stems, coverage

GOVERNED_COVERAGE = 0.3
MAX_SIGNS = 20  # In one sentence. Each costs a reading of it.

_WORK = (
    r"(?:film|movie|novel|novella|book|story|tale|(?:video ?|board ?)?game|series(?! of)|show|sitcom|episode|season"
    r"|comic|cartoon|anime|manga|play|musical|opera|song|poem|sketch|skit|script|screenplay|sequel|trailer"
    r"|thriller|comedy|chapter|scene)s?"
)
_KINDS = [
    any_of(pattern)
    for pattern in (
        # "A new book says" and "read the full story" are how real rumours are told, so a work alone is no sign.
        rf"in (?:the|this|that|an?|one|my|our|his|her|their|\w+'s) (?:[\w'-]+ ){{0,3}}?{_WORK}"
        rf"|{_WORK}(?: \w+)? (?:where|in which|set in|is about|was about|opens with|ends with|idea|pitch)"
        rf"|(?:writ\w+|wrote|reading|watching|making|playing) (?:me )?(?:an?|this|my) (?:[\w'-]+ ){{0,2}}?{_WORK}"
        r"|(?:the|its|whose) (?:\w+ )?(?:plot|premise|storyline|lore) (?:is|was|of|goes)|plot(?: twist)?(?=:)"
        r"|premise that|(?:(?<!\w )(?:the|this|that)|(?:is|was|'s) an?) (?:\w+ )?(?:film|movie|novel|cartoon|sitcom)"
        r"|fiction(?:al)?|sci.?fi|fan ?fic\w*|fairy.?tales?|once upon a time|role.?play\w*|writing prompt|d&d|dnd"
        r"|in.universe|(?:parallel|alternate|alternative) (?:universe|reality|history|timeline|world)|in a world where",
        r"dreamt|dream(?:ed|ing) (?!of\b|about\b|up\b)\w+|(?:had|have|having) (?:an?|this|the) (?:\w+ ){0,2}"
        r"(?:dream|nightmare)|in (?:my|your|his|her|an?|the) (?:\w+ )?(?:dream|nightmare)s?|then i woke up",
        r"jok(?:ed|ing|ingly)|(?:an?|this|that|old|favou?rite) joke|joke(?=:| of the)|kidding(?! me| you)|punchline"
        r"|april fool\w*|parody|spoof|the onion|babylon bee"
        r"|(?:i|we) (?:\w+ )?(?:convinced|tricked|fooled|pranked) (?:my|our|the|him|her|them|everyone)"
        r"|(?:i|we) told (?:my|our|the) (?:\w+ )?(?:kids?|son|daughter|niece|nephew|brother|sister|class)",
        r"quiz\w*|trivia|riddle|two truths|which (?:one )?of (?:these|the following)|spot the|multiple choice"
        r"|(?:question|round) \d+|q\d+(?=[:.)])|debate (?:topic|motion)"
        r"|(?:essay|homework|exam) (?:topic|question|title)"
        r"|translate(?=:| this| into| to)|how do (?:you|i) say|example sentence",
        r"(?:legend|folklore|mythology|superstition) (?:has it|says|holds|goes|is that|that)"
        r"|(?:according to|in) (?:an? |the )?(?:\w+ )?(?:legend|folklore|mythology|superstition)",
    )
]
# "No joke" and "this is not fiction" insist on the claim.
_EARNEST = any_of(r"(?:not|no|isn'?t|ain'?t|than) (?:an? |even |science )?(?:joke|joking|kidding|fiction|sci.?fi)")
# What follows one of these is only supposed. "If you drink it" is how a claim itself is put.
_SUPPOSING = any_of(
    r"(?:if|unless|whether|assuming|supposing|in case)(?! (?:you|u|one|someone|anyone|a person|people)\b)"
    r"|(?<!\w )(?:(?:just|now|ok|so) )?(?:imagine|suppose|pretend|assume)|let'?s (?:say|imagine|suppose|pretend|assume)"
    r"|pretend(?:s|ed|ing)|hypothetically,?|wish(?:es|ed)?|(?:i|we|let'?s) hope|hopefully,?|as though"
)
_CLAUSE_END = re.compile(r"[,;!?]\s|(?<=\w{3})\.\s|\b(?:then|but|why|how come)\b")


def is_make_believe(post: Post, claim: str) -> bool:
    """A sign counts only near the claim, and only if the claim has none of that kind itself."""
    sentence = post.closest_sentence(claim)
    return is_framed(post.passage(claim), claim) or _is_only_supposed(sentence, claim)


def is_framed(text: str, claim: str) -> bool:
    text, own_words = _EARNEST.sub(" ", text), set(content_stems(claim))
    return any(
        not kind.search(claim) and any(not own_words.issuperset(_key_word(sign)) for sign in kind.findall(text))
        for kind in _KINDS
    )


def _key_word(sign: str) -> list[str]:
    """A claim about a film may be reworded with "in the film"."""
    works = re.findall(rf"\b{_WORK}\b", sign, re.IGNORECASE)
    return content_stems(works[-1]) if works else [sign]


def _is_only_supposed(sentence: str, claim: str) -> bool:
    if _SUPPOSING.search(claim):
        return False
    for sign in islice(_SUPPOSING.finditer(sentence), MAX_SIGNS):
        supposed = _CLAUSE_END.split(sentence[sign.end() :])[0]
        if coverage(claim, supposed) >= max(GOVERNED_COVERAGE, coverage(claim, sentence.replace(supposed, " "))):
            return True
    return False
