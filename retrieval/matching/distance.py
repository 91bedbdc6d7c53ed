"""Posts that repeat a rumour in mockery, in play, as a former belief or as somebody else's belief."""

import re

from retrieval.matching.make_believe import is_make_believe
from retrieval.matching.post import Post
from retrieval.matching.words import any_of, coverage

REPORTED_COVERAGE = 0.5
SUBJECT_CHARACTERS = 40
MAX_BELIEFS = 50  # Each costs a reading of the post.

_MOCKERY = re.compile(
    r"""(?<![\w/])/(?:s|j|sarc)\b(?!/)|\b(?:sarcasm|sarcastic|jk|said\ no\ ?one\ ever|(?:lol|lmao|haha),?\ no(?!\ \w)
    |(?:yeah|oh),?\ sure|sure,?\ jan|pull\ the\ other\ one|pigs\ (?:can\ |might\ |will\ )?fly|tin.?foil
    |bless\ (?:her|him|them|(?:her|his|their)\ hearts?)|imagine\ (?:believing|thinking)|if\ you\ believe\ that
    |f[ae]ll(?:s|en|ing)?\ for(?:\ (?:it|this|that|the)|(?=:?\ ["']))|gullible
    |(?:and|then)\ i(?:'?m|\ am)\ (?:the\ (?:queen|king|pope|tooth\ fairy)|santa|batman|napoleon|a\ monkey)
    |as\ (?:true|real|likely)\ as|like\ saying|next\ you(?:'ll|\ will)|bridge\ to\ sell
    |(?:and|then)\ the\ moon\ is\ made)\b|(?:\.\.\.|…)\ ?not\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_BELIEF = any_of(
    r"(?:is|are|was|were|\w+'s|seems?|remains?) (?:\w+ )?(?:convinced|adamant|under the impression)"
    r"|believes|thinks|reckons|insists|swears|seems? to (?:think|believe)|(?:the|a) (?:belief|idea|notion) that"
    r"|(?:people|some|many|they|folks|parents|\w+ers) (?:\w+ ){0,2}(?:believe|think|reckon|insist)"
    r"|(?:(?:idiot|fool|moron|imbecile|sucker)s?|sheep(?:le)?|stupid|dumb|daft|naive|crazy|mad)"
    r" (?:\w+ ){0,2}(?:believe|think|reckon|insist)"
    r"|(?:have|wants?) (?:you|us) (?:to )?(?:believe|think)|tr(?:ied|ies|ying) to (?:convince|persuade|tell) (?:me|us)"
    r"|keeps? (?:telling|saying|claiming|insisting)|according to my"
    r"|(?:looked at|studied|examin\w+|investigat\w+) whether"
)
_FORMER_BELIEF = any_of(
    r"used to (?:think|believe|say|claim|teach|tell \w+|be (?:told|taught|sure|convinced))"
    r"|(?<!is )(?<!are )(?:believed|thought)(?! to\b| (?:you|u|i'd|i should)\b)"
    r"|assumed|(?:was|were|been) (?:\w+ )?(?:taught|led to believe)|(?:was|were) always told|taught (?:me|us)"
    r"|grew up (?:\w+ ){0,2}(?:thinking|believing|hearing|told)|remember (?:when|being told)"
    r"|(?:as an?|when (?:i|we) (?:was|were)(?: an?)?) (?:kids?|child(?:ren)?|little|young(?:er)?)"
)
# "Researchers believe" is how rumours are asserted, and "I was convinced" by the writer is no distance.
_VOUCHING = re.compile(r"\b(?:i|we|doctors?|scientists?|researchers?|experts?|police)\b", re.IGNORECASE)
_OF_AN_OPINION = any_of(r"believ\w+|think\w*|thought|convinced|sa(?:id|ys?)|claim\w*|insist\w*|whether")


def keeps_its_distance(post: Post, claim: str) -> bool:
    text = post.text
    if _MOCKERY.search(text) and not _MOCKERY.search(claim):
        return True
    if is_make_believe(post, claim):
        return True
    if _OF_AN_OPINION.search(claim):
        return False
    # A rewording shares few of the claim's words, and then it is enough that all of those follow.
    enough = min(coverage(claim, text) or 1, REPORTED_COVERAGE)
    beliefs = [found for found in _BELIEF.finditer(text) if not _VOUCHING.search(_with_its_subject(found))]
    beliefs += [] if _FORMER_BELIEF.search(claim) else _FORMER_BELIEF.finditer(text)
    return len(beliefs) > MAX_BELIEFS or any(
        coverage(claim, _what_is_believed(text[belief.end() :])) >= enough for belief in beliefs
    )


def _what_is_believed(rest: str) -> str:
    """A colon opens a list, of which every line is."""
    sentence = re.split(r"(?<=\w{3})[.!?] ", rest)[0]
    return rest if re.match(r"[^.!?]{0,30}:", sentence) else sentence


def _with_its_subject(belief: re.Match[str]) -> str:
    return " ".join(
        [*belief.string[max(belief.start() - SUBJECT_CHARACTERS, 0) : belief.start()].split()[-1:], belief[0]]
    )
