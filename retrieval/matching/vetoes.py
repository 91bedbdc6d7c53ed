"""Differences that make another claim however alike the wording is. Rules, so that no score can outvote them."""

from dataclasses import dataclass
from enum import Enum, auto

from inference.labels import Verdict
from retrieval.languages import is_foreign
from retrieval.matching.attribution import differs_in_attribution
from retrieval.matching.checked_claim import CheckedClaim, mentions_media
from retrieval.matching.debunk import rejects
from retrieval.matching.differences import drops_first_or_only, drops_the_quantity, goes_beyond, says_much_less
from retrieval.matching.modality import differs_in_modality
from retrieval.matching.naming import drops_the_names, names_another, sets_it_elsewhere
from retrieval.matching.numbers import read_numbers
from retrieval.matching.post import Post
from retrieval.matching.words import words
from retrieval.ratings import verdict_of


class Stakes(Enum):
    """What a match would tell the member."""

    LINK = auto()  # Unrated, unproven, or of a picture.
    REFUTATION = auto()  # A false claim stays false when more is added.
    CONFIRMATION = auto()  # A true one does not stay true.


@dataclass(frozen=True, slots=True)
class Reading:
    post: Post  # The whole post, or one sentence of it.
    whole: Post  # Searched for a debunk.
    asserted: Post  # All that a true rating would seem to vouch for.


def stakes_of(rating: str, claim: CheckedClaim) -> Stakes:
    verdict = verdict_of(rating)
    if not rating or claim.is_of_media or verdict == Verdict.UNVERIFIED:
        return Stakes.LINK
    # The member sees a rating that we do not know, and it may mean true.
    return Stakes.REFUTATION if verdict in (Verdict.FALSE, Verdict.MIXED) else Stakes.CONFIRMATION


def is_vetoed(reading: Reading, claim: CheckedClaim, stakes: Stakes) -> bool:
    post, asserted = reading.post, reading.asserted.text
    text, verbatim = post.passage(claim.core), is_verbatim(post, claim)
    if claim.is_a_label and not (claim.is_of_media and (verbatim or mentions_media(text))):
        return True
    if rejects(reading.whole, claim.text) or differs_in_attribution(post, claim):
        return True
    if read_numbers(text).conflict_with(read_numbers(claim.text)):
        return True
    if stakes == Stakes.CONFIRMATION and (mentions_media(asserted) or goes_beyond(asserted, claim)):
        return True
    if verbatim:
        # The rules cannot tell whether foreign sentences beside it are its rebuttal.
        return reading.whole.sentences != post.sentences and is_foreign(claim.text)
    signed = f"{text} {post.author}".strip()
    if is_foreign(text) or is_foreign(claim.text) or names_another(post.closest_sentence(claim.core), signed, claim):
        return True
    if stakes == Stakes.LINK:
        return False
    sentence = post.closest_sentence(claim.core)
    if differs_in_modality(sentence, claim.core, confirms=stakes == Stakes.CONFIRMATION):
        return True
    if sets_it_elsewhere(sentence, claim):
        return True
    # What is left out may be the very thing that was rated.
    omissions = drops_the_quantity, drops_first_or_only, says_much_less
    return any(omits(text, claim) for omits in omissions) or drops_the_names(signed, claim)


def is_verbatim(post: Post, claim: CheckedClaim) -> bool:
    return _tokens(post.text) in (_tokens(claim.text), _tokens(claim.core))


def _tokens(text: str) -> list[str]:
    return [*words(text.lower()), *(sign for sign in text if sign in "$£€₹%<>+−")]
