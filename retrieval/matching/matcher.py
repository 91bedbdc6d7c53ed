"""The published fact-checks of a post's claim, and what they let us say."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date

from inference.backbone import Backbone
from inference.labels import Verdict
from inference.matching.heads import Heads, load_heads
from inference.matching.reranker import Reranker
from retrieval.library.keys import page_key
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.headlines import checks_another_claim
from retrieval.matching.judge import Judge
from retrieval.matching.moment import is_unplaced_danger_warning
from retrieval.matching.post import Post, read_post
from retrieval.matching.ranking import MIN_COSINE, RERANKED, Ranker, Searchable
from retrieval.matching.summaries import WithSummaries
from retrieval.matching.timing import is_of_its_time, may_have_changed
from retrieval.matching.vetoes import Reading
from retrieval.matching.words import content_stems, load_dictionaries
from retrieval.ratings import verdict_of
from retrieval.records import Evidence, FactCheck

MIN_CONTENT_WORDS = 2
MIN_RELEVANCE = 0.1
MAX_RELATED = 3
MAX_EXTRA = 20


@dataclass(frozen=True, slots=True)
class Recall:
    matches: tuple[FactCheck, ...] = ()  # Of the same claim, best first.
    verdict: Verdict = Verdict.UNVERIFIED
    confidence: float = 0.0  # That the first match is of the same claim.
    related: tuple[FactCheck, ...] = ()
    same_caption: bool = False  # The matches rate a photo or video, which may not be the post's.
    disagree: bool = False
    outdated: bool = False  # The same claim was checked, but at another time; that fact-check leads `related`.
    may_have_changed: bool = False  # The matches rated the claim for another time, so no verdict passes.


class Matcher:
    """Every method blocks and is safe to call from several threads."""

    def __init__(
        self, library: Searchable, backbone: Backbone, reranker: Reranker | None = None, heads: Heads | None = None
    ) -> None:
        self._heads = heads or load_heads()
        self._reranker = reranker or Reranker(backbone.runtime)
        self._ranker = Ranker(library, self._reranker, self._heads)
        self._ranker_with_summaries = Ranker(WithSummaries(library), self._reranker, self._heads)
        self._judge = Judge(backbone, self._heads)
        load_dictionaries()

    def over(self, searchable: Searchable) -> "Matcher":
        """The same rules and models, over other records."""
        twin = copy(self)
        twin._ranker = twin._ranker_with_summaries = Ranker(searchable, self._reranker, self._heads)
        return twin

    def rank(self, text: str, limit: int) -> list[tuple[FactCheck, float]]:
        """The nearest fact-checks, best first, however far they are."""
        return [(item.fact_check, item.score) for item in self._ranker.rank(read_post(text), limit)]

    def recall(
        self, text: str, today: date, extra: Sequence[FactCheck] = (), *, within: str = "", sole_claim: bool = False
    ) -> Recall:
        """If `text` is one sentence of a post, `within` must be that post: its other sentences may debunk this one.

        They count as additions too, which stop a true rating, unless `sole_claim` says that they claim nothing.
        """
        whole = read_post(within or text)
        post = replace(read_post(text), author=whole.author, written=whole.written)
        if len(content_stems(post.text)) < MIN_CONTENT_WORDS:
            return Recall()
        relevant = self._relevant(post, extra)
        reading = Reading(post, whole, post if sole_claim else whole)
        same = self._judge.same_claim(reading, relevant)
        current = [item for item in same if is_of_its_time(item, post, today)]
        matches = _of_one_claim([item for item in current if not _warns_of_nowhere(item, post)], post)
        standing = [item for item in matches if not may_have_changed(item, post, today)]
        matches = _one_a_page(_not_superseded(matches, standing))
        unmatched = [item for item in relevant if item not in same and is_of_its_time(item, post, today)]
        matches += self._judge.dissent(reading, matches, unmatched)
        cited = {_page(item.url) or item for item in matches}
        others = _one_a_page([item for item in (*same, *relevant) if (_page(item.url) or item) not in cited])
        recall = Recall(related=tuple(others[:MAX_RELATED]), outdated=bool(same) and not current)
        if not matches:
            return recall
        verdict, disagree = _joint_verdict(matches)
        same_caption = read_claim(matches[0]).is_of_media
        changed = not same_caption and not any(map(_decides, standing)) and any(map(_decides, matches))
        return replace(
            recall,
            matches=tuple(matches),
            verdict=Verdict.UNVERIFIED if same_caption or changed else verdict,
            confidence=same[matches[0]],
            same_caption=same_caption,
            disagree=disagree,
            may_have_changed=changed,
        )

    def concerns_another_claim(
        self, claim: str, evidence: Sequence[Evidence], withheld_urls: Sequence[str] = ()
    ) -> list[bool]:
        """Which search results are fact-checks of something else. The pages at `withheld_urls` count as such."""
        text = read_post(claim).text
        near_misses = {_page(url) for url in withheld_urls if url}
        return [_page(item.url) in near_misses or checks_another_claim(text, item) for item in evidence]

    def _relevant(self, post: Post, extra: Sequence[FactCheck]) -> list[FactCheck]:
        found = self._ranker_with_summaries.rank(post, RERANKED, MIN_COSINE)
        for given in self._ranker.rank_given(post, extra[:MAX_EXTRA]):
            place = next((index for index, item in enumerate(found) if item.relevance < given.relevance), len(found))
            found.insert(place, given)
        return [item.fact_check for item in found if item.relevance >= MIN_RELEVANCE]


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


def _one_a_page(fact_checks: list[FactCheck]) -> list[FactCheck]:
    """The publisher's own wording wins over our summary of it."""
    pages: dict[object, FactCheck] = {}
    for item in fact_checks:
        page = _page(item.url) or item
        if page not in pages or (pages[page].is_summary and not item.is_summary and item.rating):
            pages[page] = item
    return list(pages.values())


def _page(url: str) -> str:
    return page_key(url) if url else ""
