"""The few words of a claim to send to an index that wants every word to match."""

import re

from retrieval.languages import language_of
from retrieval.multilingual.lexicon import UNSPACED, common_words

MAX_KEYWORD_CHARS = 40

_COMMON_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about according actually after again all also am an and any are as at be because been before being between
        both breaking but by can cannot claim claims could did do does during each even ever every for from had has
        have he her here him his how i if in into is it its just many may me more most much must my never new no nor
        not now of off on only or other our out over please really said say says share she should so some than that
        the their them then there these they this those through to today too true under until up very was we were
        what when where which while who why will with would yesterday you your""",
    )
)
_NEGATED_VERB = re.compile(r"\w+n['’]t\b", re.I)
# All punctuation goes, as much of it is search syntax, but not the marks inside 3.5 or O'Brien.
_SEPARATOR = re.compile(
    r"['’]s\b|(?<!\d)[.,]|[.,](?!\d)|(?<!\w)['’]|['’](?!\w)|[!-&(-+\-/:-@\[-`{-~‐-‘“-…¡¿«»、。《》「」【】।؟،]"
)


def keywords(claim: str, limit: int) -> list[str]:
    """Prefers names, then long words, as those are rare. In the claim's order, and lower case: NOT is an operator."""
    language = language_of(claim)
    common = common_words(language) or _COMMON_WORDS
    if language in UNSPACED:
        # The index splits what is left into words itself.
        claim = re.sub("|".join(sorted(common, key=len, reverse=True)), " ", claim)
    words = _SEPARATOR.sub(" ", _NEGATED_VERB.sub(" ", claim)).split()
    rarity: dict[str, tuple[bool, int]] = {}
    for word in words:
        is_common = word.lower() in common and word != "WHO"
        if not is_common and any(character.isalnum() for character in word):
            rarity.setdefault(word.lower()[:MAX_KEYWORD_CHARS], (word[0].isupper(), len(word)))
    chosen = sorted(rarity, key=rarity.__getitem__, reverse=True)[:limit]
    return [word for word in rarity if word in chosen]
