"""What the fact-checks of a post's claim let us say, by their ratings and their dates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from inference.labels import Verdict
from retrieval.library.keys import page_key
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.closeness import DOUBTFUL_CONFIDENCE
from retrieval.matching.moment import is_unplaced_danger_warning
from retrieval.matching.post import Post
from retrieval.matching.timing import is_of_its_time, may_have_changed
from retrieval.ratings import verdict_of
from retrieval.records import FactCheck

MAX_RELATED = 3

Dissent = Callable[[Sequence[FactCheck], Sequence[FactCheck]], list[FactCheck]]  # Given the matches and the others.


@dataclass(frozen=True, slots=True)
class Recall:
    matches: tuple[FactCheck, ...] = ()  # Of the same claim, best first.
    verdict: Verdict = Verdict.UNVERIFIED
    confidence: float = 0.0  # That the first match, or one rated alike, is of the same claim.
    related: tuple[FactCheck, ...] = ()
    same_caption: bool = False  # The matches rate a photo or video, which may not be the post's.
    disagree: bool = False
    outdated: bool = False  # The same claim was checked, but at another time; that fact-check leads `related`.
    may_have_changed: bool = False  # The matches rated the claim for another time, so no verdict passes.
    is_doubtful: bool = False  # The matches refute a claim that the post only comes near, so no verdict passes.
    sentence: str = ""  # The one that matched, where shared words cannot show it.
    language_loading: bool = False  # The models for the post's language are not ready, so a match may be missing.
    language_declined: bool = False

    @property
    def withholds_rating(self) -> bool:
        return self.same_caption or self.may_have_changed or self.is_doubtful


def conclude(
    post: Post,
    relevant: Sequence[FactCheck],
    same: Mapping[FactCheck, float],
    today: date,
    dissent: Dissent | None = None,
) -> Recall:
    """`same` holds those of `relevant` that check the post's claim, each with its probability."""
    current = [item for item in same if is_of_its_time(item, post, today)]
    matches = _of_one_claim([item for item in current if not _warns_of_nowhere(item, post)], post)
    standing = [item for item in matches if not may_have_changed(item, post, today)]
    matches = one_a_page(_not_superseded(matches, standing))
    unmatched = [item for item in relevant if item not in same and is_of_its_time(item, post, today)]
    matches += dissent(matches, unmatched) if dissent else []
    cited = {page_or_nothing(item.url) or item for item in matches}
    others = one_a_page([item for item in (*same, *relevant) if (page_or_nothing(item.url) or item) not in cited])
    recall = Recall(related=tuple(others[:MAX_RELATED]), outdated=bool(same) and not current)
    if not matches:
        return recall
    verdict, disagree = _joint_verdict(matches)
    same_caption = read_claim(matches[0]).is_of_media
    changed = not same_caption and not any(map(_decides, standing)) and any(map(_decides, matches))
    agreeing = [item for item in standing if verdict_of(item.rating) == verdict_of(matches[0].rating)] or matches[:1]
    confidence = max(same[item] for item in agreeing)
    is_doubtful = verdict in (Verdict.FALSE, Verdict.MIXED) and not same_caption and confidence <= DOUBTFUL_CONFIDENCE
    return replace(
        recall,
        matches=tuple(matches),
        verdict=Verdict.UNVERIFIED if same_caption or changed or is_doubtful else verdict,
        confidence=confidence,
        same_caption=same_caption,
        disagree=disagree,
        may_have_changed=changed,
        is_doubtful=is_doubtful,
    )


def _warns_of_nowhere(fact_check: FactCheck, post: Post) -> bool:
    return is_unplaced_danger_warning(post.passage(fact_check.claim))


def _of_one_claim(matches: list[FactCheck], post: Post) -> list[FactCheck]:
    """A post may make several checked claims, and different ratings of those are no disagreement."""
    if not matches:
        return []
    sentence = post.closest_sentence(matches[0].claim)
    matches = [item for item in matches if post.closest_sentence(item.claim) == sentence]
    matches = [item for item in matches if not read_claim(item).is_of_media] or matches
    return sorted(matches, key=lambda item: (not _decides(item), verdict_of(item.rating) is None))


def _not_superseded(matches: list[FactCheck], standing: list[FactCheck]) -> list[FactCheck]:
    """A rating that may have changed gives way to a later one that stands."""
    latest = max((item.published or date.min for item in standing if _decides(item)), default=date.min)
    return [item for item in matches if item in standing or (item.published or date.min) >= latest]


def _decides(fact_check: FactCheck) -> bool:
    return verdict_of(fact_check.rating) in (Verdict.TRUE, Verdict.FALSE, Verdict.MIXED)


def _joint_verdict(matches: list[FactCheck]) -> tuple[Verdict, bool]:
    """And whether they disagree. False, misleading and unproven differ only in degree, so the milder one passes."""
    verdicts = {verdict_of(item.rating) for item in matches if item.rating}
    if Verdict.TRUE in verdicts:
        return (Verdict.TRUE, False) if len(verdicts) == 1 else (Verdict.UNVERIFIED, True)
    return next((item for item in (Verdict.MIXED, Verdict.FALSE) if item in verdicts), Verdict.UNVERIFIED), False


def one_a_page(fact_checks: list[FactCheck]) -> list[FactCheck]:
    """The publisher's own wording wins over our summary of it."""
    pages: dict[object, FactCheck] = {}
    for item in fact_checks:
        page = page_or_nothing(item.url) or item
        if page not in pages or (pages[page].is_summary and not item.is_summary and item.rating):
            pages[page] = item
    return list(pages.values())


def page_or_nothing(url: str) -> str:
    return page_key(url) if url else ""
