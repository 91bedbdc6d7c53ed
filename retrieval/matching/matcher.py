"""The published fact-checks of a post's claim, and what they let us say."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from functools import partial

from inference.backbone import Backbone
from inference.matching.heads import Heads, load_heads
from inference.matching.reranker import Reranker
from retrieval.languages import ENGLISH, language_of
from retrieval.matching.headlines import checks_another_claim
from retrieval.matching.judge import Judge
from retrieval.matching.post import Post, read_post
from retrieval.matching.ranking import MIN_COSINE, RERANKED, Ranker, Searchable
from retrieval.matching.recall import MAX_RELATED, Recall, conclude, one_a_page, page_or_nothing
from retrieval.matching.summaries import WithSummaries
from retrieval.matching.vetoes import Reading
from retrieval.matching.words import content_stems, load_dictionaries
from retrieval.multilingual.across import Across, needs_other_models
from retrieval.records import Evidence, FactCheck

MIN_CONTENT_WORDS = 2
MIN_RELEVANCE = 0.1
MAX_EXTRA = 20


class Matcher:
    """Every method blocks and is safe to call from several threads."""

    def __init__(
        self,
        library: Searchable,
        backbone: Backbone,
        reranker: Reranker | None = None,
        heads: Heads | None = None,
        *,
        across: Across | None = None,
    ) -> None:
        """Without `across`, text that is not English matches only word for word."""
        self._across = across and replace(across, search=WithSummaries(across.search).search)
        self._heads = heads or load_heads()
        self._reranker = reranker or Reranker(backbone.runtime)
        self._ranker = Ranker(library, self._reranker, self._heads)
        self._ranker_with_summaries = Ranker(WithSummaries(library.search), self._reranker, self._heads)
        self._judge = Judge(backbone, self._heads)
        load_dictionaries()

    def over(self, searchable: Searchable) -> Matcher:
        """The same rules and models, over other records."""
        twin = copy(self)
        twin._ranker = twin._ranker_with_summaries = Ranker(searchable, self._reranker, self._heads)
        twin._across = self._across and replace(self._across, search=searchable.search)
        return twin

    def rank(self, text: str, limit: int) -> list[tuple[FactCheck, float]]:
        """The nearest fact-checks, best first, however far they are. It waits for the models of another language."""
        post = read_post(text)
        if self._across and needs_other_models(post):
            self._across.models.load().result()
            if models := self._across.models.loaded:
                return [(item.fact_check, item.cosine) for item in self._across.rank(post, models)[:limit]]
        return [(item.fact_check, item.score) for item in self._ranker.rank(post, limit)]

    def recall(
        self, text: str, today: date, extra: Sequence[FactCheck] = (), *, within: str = "", sole_claim: bool = False
    ) -> Recall:
        """If `text` is one sentence of a post, `within` must be that post: its other sentences may debunk this one.

        They count as additions too, which stop a true rating, unless `sole_claim` says that they claim nothing.
        """
        whole = read_post(within or text)
        post = replace(read_post(text), author=whole.author, written=whole.written)
        reading, across = Reading(post, whole, post if sole_claim else whole), self._across
        if across and needs_other_models(post):
            if across.models.loaded:
                return _recall_across(across, reading, extra, today)
            across.models.load()
            recall, declined = self._recall_in_english(reading, extra, today), across.models.was_declined
            return (
                recall if recall.matches else replace(recall, language_loading=not declined, language_declined=declined)
            )
        recall = self._recall_in_english(reading, extra, today)
        if across is None or recall.matches or not _says_enough(post) or language_of(post.text) != ENGLISH:
            return recall
        foreign = _recall_across(across, reading, extra, today)
        related = one_a_page([*recall.related[: MAX_RELATED - 1], *foreign.related, *recall.related])[:MAX_RELATED]
        return foreign if foreign.matches else replace(recall, related=tuple(related))

    def concerns_another_claim(
        self, claim: str, evidence: Sequence[Evidence], withheld_urls: Sequence[str] = ()
    ) -> list[bool]:
        """Which search results are fact-checks of something else. The pages at `withheld_urls` count as such."""
        text = read_post(claim).text
        near_misses = {page_or_nothing(url) for url in withheld_urls if url}
        return [page_or_nothing(item.url) in near_misses or checks_another_claim(text, item) for item in evidence]

    def _recall_in_english(self, reading: Reading, extra: Sequence[FactCheck], today: date) -> Recall:
        if not _says_enough(reading.post):
            return Recall()
        relevant = self._relevant(reading.post, extra)
        same = self._judge.same_claim(reading, relevant)
        return conclude(reading.post, relevant, same, today, partial(self._judge.dissent, reading))

    def _relevant(self, post: Post, extra: Sequence[FactCheck]) -> list[FactCheck]:
        found = self._ranker_with_summaries.rank(post, RERANKED, MIN_COSINE)
        for given in self._ranker.rank_given(post, extra[:MAX_EXTRA]):
            place = next((index for index, item in enumerate(found) if item.relevance < given.relevance), len(found))
            found.insert(place, given)
        return [item.fact_check for item in found if item.relevance >= MIN_RELEVANCE]


def _says_enough(post: Post) -> bool:
    return len(content_stems(post.text)) >= MIN_CONTENT_WORDS or needs_other_models(post)


def _recall_across(across: Across, reading: Reading, extra: Sequence[FactCheck], today: date) -> Recall:
    judged = across.judge(reading, extra[:MAX_EXTRA])
    recall = conclude(*judged, today)
    return (
        replace(recall, sentence=judged.post.sentences[0]) if recall.matches and judged.post != reading.post else recall
    )
