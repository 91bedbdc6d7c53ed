"""Posts that repeat a rumour in mockery, or as somebody else's belief."""

import re

from retrieval.matching.post import Post
from retrieval.matching.words import any_of, coverage

REPORTED_COVERAGE = 0.5

_MOCKERY = re.compile(
    r"""(?<![\w/])/(?:s|j|sarc)\b(?!/)|\b(?:sarcasm|sarcastic|jk|said\ no\ ?one\ ever|(?:lol|lmao|haha),?\ no(?!\ \w)
    |(?:yeah|oh),?\ sure|sure,?\ jan|pull\ the\ other\ one|pigs\ (?:can\ |might\ |will\ )?fly|tin.?foil
    |bless\ (?:her|him|them|(?:her|his|their)\ hearts?)|imagine\ (?:believing|thinking)|if\ you\ believe\ that
    |f[ae]ll(?:s|en|ing)?\ for\ (?:it|this|that)|gullible)\b|(?:\.\.\.|…)\ ?not\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_BELIEF = any_of(
    r"(?:is|are|was|were|\w+'s|seems?|remains?) (?:\w+ )?(?:convinced|adamant|under the impression)"
    r"|believes|thinks|reckons|insists|swears|(?:seems?|used) to (?:think|believe)"
    r"|(?:people|some|many|they|folks|parents|\w+ers|idiots|fools) (?:\w+ ){0,2}(?:believe|think|reckon|insist)"
    r"|(?:have|wants?) (?:you|us) (?:to )?(?:believe|think)|tr(?:ied|ies|ying) to (?:convince|persuade|tell) (?:me|us)"
    r"|keeps? (?:telling|saying|claiming|insisting)|according to my"
    r"|(?:looked at|studied|examin\w+|investigat\w+) whether"
)
# "Researchers believe" is how rumours are asserted, and "I was convinced" by the writer is no distance.
_VOUCHING = re.compile(r"\b(?:i|we|doctors?|scientists?|researchers?|experts?|police)\b", re.IGNORECASE)
_OF_AN_OPINION = any_of(r"believ\w+|think\w*|thought|convinced|sa(?:id|ys?)|claim\w*|insist\w*|whether")


def keeps_its_distance(post: Post, claim: str) -> bool:
    text = post.text
    if _MOCKERY.search(text) and not _MOCKERY.search(claim):
        return True
    if _OF_AN_OPINION.search(claim):
        return False
    for belief in _BELIEF.finditer(text):
        believer = " ".join([*text[: belief.start()].split()[-1:], belief[0]])
        reported = re.split(r"(?<=\w{3})[.!?] ", text[belief.end() :])[0]
        if not _VOUCHING.search(believer) and coverage(claim, reported) >= REPORTED_COVERAGE:
            return True
    return False
