"""What a fact-check's age and date let it say of a post that makes its claim."""

from dataclasses import replace
from datetime import date

from inference.labels import Verdict
from retrieval.matching.changeable import is_old_news, is_stale
from retrieval.matching.checked_claim import CheckedClaim, read_claim
from retrieval.matching.events import is_event, is_plain_history
from retrieval.matching.moment import is_of_its_moment
from retrieval.matching.numbers import read_numbers
from retrieval.matching.period import drops_the_date, end_of_period
from retrieval.matching.post import Post
from retrieval.multilingual.gloss import gloss
from retrieval.ratings import verdict_of
from retrieval.records import FactCheck


def is_of_its_time(fact_check: FactCheck, post: Post, today: date) -> bool:
    """If not, it is about another death, arrest or emergency, and is no match."""
    (sentence, claim), published = _wordings(fact_check, post), fact_check.published
    if written := _written(post, today):
        # A quoted tweet carries its own date, and whatever was checked after it can speak of it.
        return (published is not None and published >= written) or is_of_its_moment(published, sentence, written)
    if is_plain_history(sentence):
        return is_of_its_moment(published, sentence, today)
    is_dated = end_of_period(sentence) is not None
    # She did not die in February, which says nothing of the rest of the year.
    if is_dated and is_event(claim.text) and drops_the_date(sentence, claim.text):
        return False
    # "She is no longer with us" is tied to a moment by the claim that it matches.
    wordings = sentence, claim.text if is_dated else claim.core
    return all(is_of_its_moment(published, wording, today) for wording in wordings)


def may_have_changed(fact_check: FactCheck, post: Post, today: date) -> bool:
    """It is still the match, but it rated the claim for another time than the post's."""
    (sentence, claim), published = _wordings(fact_check, post), fact_check.published
    written = _written(post, today)
    if drops_the_date(gloss(post.passage(fact_check.claim)), claim.text, written):
        return True
    added_years = read_numbers(sentence).years - read_numbers(claim.text).years
    if published is not None and any(published.year < year <= today.year for year in added_years):
        return True
    then, confirms = written or today, verdict_of(fact_check.rating) == Verdict.TRUE
    stale = (is_stale(published, wording, then, confirms=confirms) for wording in (sentence, claim.text))
    return any(stale) or is_old_news(published, sentence, then)


def _wordings(fact_check: FactCheck, post: Post) -> tuple[str, CheckedClaim]:
    claim = read_claim(fact_check)
    return gloss(post.closest_sentence(fact_check.claim)), replace(
        claim, text=gloss(claim.text), core=gloss(claim.core)
    )


def _written(post: Post, today: date) -> date | None:
    return post.written if post.written is not None and post.written <= today else None
