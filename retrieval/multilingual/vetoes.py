"""Differences that make another claim across languages, where wordings share no words. They read the glosses."""

from retrieval.languages import ENGLISH, language_of
from retrieval.library.words import content_words
from retrieval.matching.attribution import differs_in_speech
from retrieval.matching.checked_claim import CheckedClaim, mentions_media
from retrieval.matching.debunk import objects_to
from retrieval.matching.modality import differs_in_outlook
from retrieval.matching.numbers import read_numbers
from retrieval.matching.vetoes import Reading, Stakes
from retrieval.matching.words import count_negations
from retrieval.multilingual.gloss import gloss
from retrieval.multilingual.lexicon import LANGUAGES

MIN_CLAIM_WORDS = 3


def is_vetoed_across(reading: Reading, claim: CheckedClaim, stakes: Stakes) -> bool:
    language, their_language = language_of(reading.post.text), language_of(claim.text)
    # The rules, and those for claims tied to a moment, cannot read a language without a lexicon.
    if not {language, their_language, *map(language_of, reading.whole.sentences)} <= LANGUAGES | {ENGLISH}:
        return True
    is_a_label = claim.is_a_label if their_language == ENGLISH else len(content_words(claim.core)) < MIN_CLAIM_WORDS
    if is_a_label or claim.needs_speaker:
        return True
    said, checked = gloss(reading.post.text), gloss(claim.text)
    # A short retort's language is seldom recognised alone.
    whole = " ".join(gloss(part, "" if language_of(part) != ENGLISH else language) for part in reading.whole.sentences)
    if objects_to(whole, checked) or differs_in_speech(said, checked) or differs_in_outlook(said, checked):
        return True
    mine, theirs = read_numbers(said), read_numbers(checked)
    if mine.conflict_with(theirs) or mine.quantities - {1} != theirs.quantities - {1}:
        return True
    return stakes == Stakes.CONFIRMATION and (
        len(reading.asserted.sentences) > 1
        or mentions_media(said)
        or mine.add_to(theirs)
        or count_negations(said) != count_negations(checked)
    )
