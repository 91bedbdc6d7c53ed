"""What a fact-check really rated, without its publisher's habits of wording."""

import re
from dataclasses import dataclass
from functools import lru_cache

from retrieval.matching.post import straighten
from retrieval.matching.statement import as_statement
from retrieval.matching.words import (
    AUXILIARIES,
    content_stems,
    count_negations,
    coverage,
    is_shouted,
    lemmas,
    names,
    words,
)
from retrieval.multilingual.gloss import gloss
from retrieval.records import FactCheck

MIN_CONTENT_WORDS = 2
LABEL_WORDS = 4
HEADLINE_COVERAGE = 0.6

_MEDIUM = r"(?:photo(?:graph)?|picture|pic|image|video|clip|footage|screenshot|screengrab|visual|gif)s?"
_MEDIA_FRAME = re.compile(
    rf"^(?:[\w\"'-]+ ){{0,4}}?{_MEDIUM} (?:\w+ ){{0,2}}?"
    r"(?:show(?:s|ed|ing|n)?|depict(?:s|ed|ing)?|captur(?:es?|ed|ing)|documents?|of)\b:? (?:that |how )?",
    re.IGNORECASE,
)
_MEDIA = re.compile(
    rf"^(?:[\w'-]+ ){{0,3}}(?<!your )(?<!taking ){_MEDIUM}\b(?! (?:gam|call|id\b|identif))"
    rf"|\b(?:this|these|viral) (?:is |are )?(?:really )?(?:an? |the )?(?:\w+ )?{_MEDIUM}\b(?! game)"
    rf"|\b{_MEDIUM} (?:show(?:s|ed|ing)?|depict(?:s|ed|ing)?|prov(?:es?|ing))\b|\b(?:photographed|filmed|pictured)\b",
    re.IGNORECASE,
)
_MEDIA_RATING = re.compile(rf"miscaption|photoshop|altered|doctored|\b{_MEDIUM}\b", re.IGNORECASE)
_CHANNEL = re.compile(r"^(?:Viral image|Bloggers|Tweets|Chain email|\w+ (?:posts?|videos))-")
_SPEAKER = re.compile(r"^((?:[A-Z][\w.']* ){1,4}[A-Z][\w.']*[a-z.])-(?=[A-Z\"\d])")
_SAYS = re.compile(r"^(?:says|claims?:|rumou?r:)\s+(?:that )?", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b")
_NO_SUBJECT = re.compile(r"^\W*(?:he|she|his|her|they|their|it|this (?:bill|law|state|city|plan))\b", re.IGNORECASE)
_DATELINE = re.compile(r"^(?:In|On|As of) (?:(?:early|late|mid)[ -])?(?:\d\d? )?(?:[A-Z][a-z.]+ )?(?:\d\d?, )?\d{4}, ")


@dataclass(frozen=True, slots=True)
class CheckedClaim:
    text: str
    core: str  # Without "a video shows" and "In May 2020", which posts leave out.
    headline: str = ""  # The publisher's short form, from a title such as "Did X do Y?".
    speaker: str = ""
    is_of_media: bool = False
    needs_speaker: bool = False  # "I cut taxes" is another claim in another mouth.
    is_american: bool = False  # Its publisher checks no other country's politics.

    @property
    def is_a_label(self) -> bool:
        """It names a subject and says nothing of it: "Picture of a tunnel", "On raising taxes"."""
        if self.text.startswith("On ") and "," not in self.text:
            return True
        size, tokens = len(content_stems(self.core)), words(self.core.lower())
        ends_like_a_verb = self.core.rstrip(".").lower().endswith(("s", "ed"))
        # "Sugar kills" has a verb, and "climate change" has none.
        could_be_verbs = tokens[1:] if size > MIN_CONTENT_WORDS or ends_like_a_verb else tokens[1:-1]
        has_verb = any(word in AUXILIARIES or "VERB" in lemmas(word) for word in could_be_verbs)
        return size < MIN_CONTENT_WORDS or (size <= LABEL_WORDS and not has_verb)


@lru_cache(maxsize=1024)
def read_claim(fact_check: FactCheck) -> CheckedClaim:
    text, speaker = _CHANNEL.sub("", " ".join(straighten(fact_check.claim).split())), fact_check.claimant
    is_politifact = fact_check.publisher == "PolitiFact"
    # Only PolitiFact's untitled records carry the speaker so; elsewhere it is a double-barrelled name.
    if is_politifact and not fact_check.title and (prefix := _SPEAKER.match(text)):
        text, speaker = text[prefix.end() :], speaker or prefix[1]
    text = _SAYS.sub("", text)
    is_quoted = bool(speaker) or '"' in text or is_politifact
    if text.count('"') == 2 and text.startswith('"') and text.rstrip(".").endswith('"'):
        text = text.replace('"', "")
    text = as_statement(text.capitalize() if is_shouted(text) else text)
    core = without_media_frame(_DATELINE.sub("", text))
    title = straighten(fact_check.title)
    is_of_media = any(map(mentions_media, map(gloss, (text, title)))) or bool(_MEDIA_RATING.search(fact_check.rating))
    needs_speaker = _needs_speaker(text, is_quoted)
    return CheckedClaim(text, core, _headline(title, text), speaker, is_of_media, needs_speaker, is_politifact)


def mentions_media(text: str) -> bool:
    text = text.replace('"', "")
    return bool(_MEDIA_FRAME.search(_DATELINE.sub("", text)) or _MEDIA.search(text))


def without_media_frame(text: str) -> str:
    return _MEDIA_FRAME.sub("", text) or text


def _headline(title: str, claim: str) -> str:
    """Only a question that the claim answers with yes: "Is this real?" may head the claim that it was staged."""
    first = words(title)[:1]
    if not title.endswith("?") or not first or first[0].lower() not in AUXILIARIES:
        return ""
    headline = without_media_frame(as_statement(title))
    agrees = count_negations(headline) % 2 == count_negations(claim) % 2
    return headline if agrees and coverage(headline, claim) >= HEADLINE_COVERAGE else ""


def _needs_speaker(claim: str, is_quoted: bool) -> bool:
    if _NO_SUBJECT.match(claim):
        return not claim.lower().startswith(("it is ", "it's ", "it takes ", "it costs "))
    first_person = _FIRST_PERSON.search(claim)
    if first_person is None:
        return False
    # After a name, the "I" is in that person's quotation. A "we" that is nobody's words is everybody.
    is_quotation = bool(names(claim[: first_person.start()])) or '"' in claim[1 : first_person.start()]
    return not is_quotation and (
        first_person[0].lower() in ("i", "my", "me") or (is_quoted and first_person.start() < 20)
    )
