"""The sentences of an evidence article that bear on a claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from inference.embedding import Embedder
from inference.labels import Stance
from inference.ranking import closest
from retrieval.articles.article import Article
from retrieval.matching import debunk
from retrieval.matching.post import read_post
from retrieval.matching.words import content_stems, count_negations, coverage
from retrieval.posts import voice
from retrieval.posts.cleaning import clean
from retrieval.posts.sentences import sentences_of
from retrieval.records import Evidence

BEST_SENTENCES = 3
MAX_READ_CHARS = 50_000
RANKED_SENTENCES = 30  # Those that share most words with the claim.
MAX_SENTENCE_WORDS = 70
MAX_EXCERPT_WORDS = 120  # With more, the model would not read the item to its end.
MIN_LIKENESS = 0.3
DECIDING_COVERAGE = 1 / 3  # Of the claim's words. The model reads a remark on the same story as a contradiction.
SAME_CLAIM_COVERAGE = 0.7  # A fact-check of another claim settles nothing.


@dataclass(frozen=True)
class Excerpt:
    """One item for the model, so that an article counts once however often it repeats itself."""

    item: Evidence  # Its snippet is the sentences, in the article's order.
    sentences: Sequence[str]  # Best first.
    quotes_a_rumour: bool

    def able_to_take(self, side: Stance, claim: str) -> list[str]:
        """A page that passes on a rumour confirms nothing, and the rumour that it passes on refutes nothing."""
        to_the_point = [each for each in self.sentences if coverage(claim, each) >= DECIDING_COVERAGE]
        to_the_point = [each for each in to_the_point if not voice.is_of_another_year(each, claim)]
        if side is Stance.SUPPORTS:
            return [] if self.quotes_a_rumour else [each for each in to_the_point if voice.vouches_for(each, claim)]
        # A debunk most likely agrees with a post that denies something.
        if self.quotes_a_rumour and count_negations(claim):
            return []
        return [each for each in to_the_point if not voice.reports_a_rumour(each) or _rejects(each, claim)]


def excerpt_of(item: Evidence, article: Article, claim: str, embedder: Embedder) -> Excerpt | None:
    reviewed = article.reviewed_claims
    if reviewed and max(coverage(claim, other) for other in reviewed) < SAME_CLAIM_COVERAGE:
        return None
    sentences = sentences_of(clean(article.text[:MAX_READ_CHARS]))
    near = _nearest(sentences, claim, embedder)
    is_disowned = {at: voice.is_disowned(sentences, at) for at in near}
    best: list[int] = []
    for at in near:
        fits = sum(len(sentences[each].split()) for each in [*best, at]) <= MAX_EXCERPT_WORDS
        is_stated = not is_disowned[at] and not sentences[at].endswith("?") and sentences[at] != item.title
        if len(best) < BEST_SENTENCES and fits and is_stated:
            best.append(at)
    if not best:
        return None
    around = sorted({each for at in best for each in range(max(at - 1, 0), at + 3)})
    context = "\n".join([item.title, *(sentences[at] for at in around if at < len(sentences))])
    reported = any(map(voice.reports_a_rumour, [item.title, *(sentences[at] for at in near)]))
    return Excerpt(
        replace(item, snippet=" ".join(sentences[at] for at in sorted(best))),
        [sentences[at] for at in best],
        bool(reviewed) or reported or any(is_disowned.values()) or _rejects(context, claim),
    )


def _nearest(sentences: Sequence[str], claim: str, embedder: Embedder) -> list[int]:
    """Twice as many as are read, since a rumour that the page quotes would be among them."""
    wanted = set(content_stems(claim))
    readable = [at for at, sentence in enumerate(sentences) if len(sentence.split()) <= MAX_SENTENCE_WORDS]
    places = sorted(readable, key=lambda at: -len(wanted.intersection(content_stems(sentences[at]))))[:RANKED_SENTENCES]
    vectors = embedder.embed([claim, *(sentences[at] for at in places)])
    signal, others = vectors[0], vectors[1:]
    return [places[at] for at in closest(signal, others, 2 * BEST_SENTENCES) if others[at] @ signal >= MIN_LIKENESS]


def _rejects(text: str, claim: str) -> bool:
    return debunk.rejects(read_post(text), claim)
