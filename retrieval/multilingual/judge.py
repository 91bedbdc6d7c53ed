"""Whether a sentence makes a checked claim when either is not in English: each must entail the other."""

import re
from collections.abc import Sequence
from dataclasses import replace

from inference.multilingual.models import Loaded
from retrieval.languages import ENGLISH, language_of
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.closeness import LOOSE_CONFIDENCE
from retrieval.matching.comparison import rebuttal_features
from retrieval.matching.post import Post
from retrieval.matching.vetoes import Reading, Stakes, is_verbatim, stakes_of
from retrieval.matching.words import count_negations, names
from retrieval.multilingual.counterparts import differs_in_names, lacks_a_noun, lacks_a_word, swaps_a_noun
from retrieval.multilingual.finder import Near
from retrieval.multilingual.gloss import gloss
from retrieval.multilingual.vetoes import is_vetoed_across
from retrieval.records import FactCheck

MAX_COMPARED = 3
MAX_CHARACTERS = 400
MIN_ENTAILMENT = {Stakes.LINK: 0.8, Stakes.REFUTATION: 0.8, Stakes.CONFIRMATION: 0.95}
LITERAL_COSINE = 0.97
CLOSE_COSINE = 0.92  # A swapped noun seldom leaves it so high.
LOOSE_COSINE, MIN_ENTAILMENT_IF_LOOSE = 0.8, 0.97  # A swapped noun lowers the cosine more than the entailment.
MAX_REBUTTAL = 0.3
MAX_CONTRADICTION = 0.6
MAX_CONFIDENCE = 0.95

_HEDGE = re.compile(r"\b(?:can|could|may|might) (?!not\b)")


def same_claim_across(reading: Reading, near: Sequence[Near], models: Loaded) -> tuple[Post, dict[FactCheck, float]]:
    """The first sentence that makes a checked claim, and its fact-checks with their probabilities."""
    candidates = near[:MAX_COMPARED]
    for sentence in dict.fromkeys(item.sentence for item in candidates):
        narrow = replace(reading, post=replace(reading.post, sentences=(sentence,)))
        same = _matches(narrow, [item for item in candidates if item.sentence == sentence], models)
        if same and not _is_rebutted(sentence, reading.whole, models):
            return narrow.post, same
    return reading.post, {}


def _matches(reading: Reading, near: Sequence[Near], models: Loaded) -> dict[FactCheck, float]:
    stakes = {item.fact_check: stakes_of(item.fact_check.rating, read_claim(item.fact_check)) for item in near}
    same: dict[FactCheck, float] = {}
    for item in sorted(near, key=lambda item: stakes[item.fact_check] == Stakes.CONFIRMATION):
        # Strictness towards a true rating must not hide that it disagrees with a false one.
        is_disputed = any(stakes[match] == Stakes.REFUTATION for match in same)
        at_stake = Stakes.REFUTATION if is_disputed else stakes[item.fact_check]
        if probability := _probability(reading, item, at_stake, models):
            same[item.fact_check] = min(probability, MAX_CONFIDENCE)
    return same


def _probability(reading: Reading, near: Near, stakes: Stakes, models: Loaded) -> float:
    """Zero if it is no match."""
    claim, sentence = read_claim(near.fact_check), near.sentence.rstrip("。")
    if max(len(sentence), len(claim.core)) > MAX_CHARACTERS or is_vetoed_across(reading, claim, stakes):
        return 0
    if is_verbatim(reading.post, claim):
        return 1
    confirms = stakes == Stakes.CONFIRMATION
    # If it is false that it can cause cancer, it is false that it does.
    premises = dict.fromkeys([claim.core] if confirms else [claim.core, _HEDGE.sub("", claim.core)])
    logits, _ = models.backbone.entailment([(sentence, claim.core), *((premise, sentence) for premise in premises)])
    (forward, *backward), _, contradictions = logits.softmax(1).T.tolist()
    probability: float = min(forward, max(backward))
    # Only English has a dictionary to tell names by.
    translation, text = (claim.core, sentence) if language_of(sentence) == ENGLISH else (sentence, claim.core)
    if not confirms and max(contradictions) < MAX_CONTRADICTION and _is_literal(near.cosine, translation, text):
        probability = max(probability, MIN_ENTAILMENT[stakes])
    least = MIN_ENTAILMENT_IF_LOOSE if near.cosine < LOOSE_COSINE else MIN_ENTAILMENT[stakes]
    if probability < least or differs_in_names(translation, text, models.embedder):
        return 0
    if confirms:
        return 0 if lacks_a_word(translation, text, models.embedder) else probability
    if near.cosine >= CLOSE_COSINE or not lacks_a_noun(translation, text, models.embedder):
        return probability
    return 0 if swaps_a_noun(translation, text, models.embedder) else LOOSE_CONFIDENCE


def _is_literal(cosine: float, translation: str, text: str) -> bool:
    """The entailment model is unsure of some plain translations. Cosine misses a "not", and who did what to whom."""
    agree = count_negations(gloss(translation)) == count_negations(gloss(text))
    return cosine >= LITERAL_COSINE and agree and language_of(text) == ENGLISH and len(names(text)) < 2


def _is_rebutted(sentence: str, whole: Post, models: Loaded) -> bool:
    remarks = whole.around(whole.sentences.index(sentence)) if sentence in whole.sentences else whole.sentences[-3:]
    if not remarks:
        return False
    # The rebuttal head learnt from English alone, so any "not" beside the claim counts too.
    if any(count_negations(gloss(remark, language_of(sentence))) for remark in remarks):
        return True
    if models.rebuttal(rebuttal_features(remarks, models.backbone)).max().sigmoid() >= MAX_REBUTTAL:
        return True
    logits, _ = models.backbone.entailment([(remark, sentence) for remark in remarks])
    return bool(logits.softmax(1)[:, -1].max() >= MAX_CONTRADICTION)
