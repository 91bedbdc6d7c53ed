"""A request, checked against the limits and read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from bot.core.checker import CheckRequest, RefusedError
from bot.core.language import say
from inference.labels import Verdict
from retrieval.matching import debunk
from retrieval.matching.moment import is_unplaced_danger_warning
from retrieval.matching.padding import strip_padding
from retrieval.matching.post import read_post
from retrieval.matching.recall import Recall
from retrieval.matching.statement import as_statement
from retrieval.matching.words import coverage
from retrieval.posts import personal
from retrieval.posts.candidates import candidates_in
from retrieval.posts.cleaning import clean, crossed_out, links_in
from retrieval.posts.headline import may_state, questions_in
from retrieval.posts.voice import only_quotes, reports_a_rumour, surroundings
from retrieval.records import Evidence

MAX_POST_CHARS = 50_000
MAX_WARNING_CHARS = 300
MAX_GIVEN_ITEMS = 100
MAX_ITEM_CHARS = 20_000
SAME_SENTENCE = 0.8  # Of a claim's words.

_UNENDED_LINE = re.compile(r"(?<=\w)\n(?=[A-Z])")


@dataclass(frozen=True)
class Post:
    text: str  # Cleaned.
    statement: str  # The same on one line, a question turned into what it asks about.
    links: Sequence[str]
    headline: str = ""  # If it has one, it is also the first line of `text`.
    published: date | None = None
    is_article: bool = False  # Fetched from a link, and so public.
    beside: str = ""  # A picture's caption, or a caption's picture.
    crossed_out: Sequence[str] = ()

    @cached_property
    def is_personal(self) -> bool:
        return not self.is_article and personal.is_personal(f"{self.text}\n{self.beside}")

    def with_text(self, text: str) -> Post:
        if text == self.text:
            return self
        return replace(post_of(text, self.links, self.headline), beside=self.beside, crossed_out=self.crossed_out)

    def rejects(self, claim: str) -> bool:
        """Whether the post quotes this claim only to deny it. Then the claim's verdict is not the post's."""
        if self._withholds(claim):
            return True
        return claim != self.statement and debunk.rejects(read_post(surroundings(self.text, claim)), claim)

    def asserts(self, sentence: str, checked: str) -> bool:
        """Whether a sentence that matched a checked claim is the post's own, by what the matcher cannot see."""
        is_reported = only_quotes(sentence, checked) or (reports_a_rumour(sentence) and not reports_a_rumour(checked))
        return not (self._withholds(sentence) or (self.headline and is_reported))

    def _withholds(self, claim: str) -> bool:
        return any(coverage(claim, part) >= SAME_SENTENCE for part in [*self.crossed_out, *questions_in(self.headline)])

    @property
    def is_unplaced_warning(self) -> bool:
        """Of the post as a whole, as its danger and its "stay inside" may be in different sentences."""
        return len(self.text) <= MAX_WARNING_CHARS and is_unplaced_danger_warning(self.statement)

    def part_that_is(self, recall: Recall) -> str:
        """What a rating is shown beside. "False" must not stand over the post's other sentences."""
        sentences = candidates_in(self.text)
        if len(sentences) == 1:
            return sentences[0]
        if not sentences or not recall.matches or recall.verdict is Verdict.TRUE:
            return self.statement
        return max(sentences, key=lambda sentence: (coverage(recall.matches[0].claim, sentence), may_state(sentence)))


def post_of(text: str, links: Sequence[str] = (), headline: str = "") -> Post:
    """Takes cleaned text. A headline that is not its first line is dropped."""
    statement = as_statement(strip_padding(_UNENDED_LINE.sub(". ", text).replace("\n", " ")))
    return Post(text, statement, links, headline if text.startswith(headline) else "")


def read_request(request: CheckRequest) -> Post:
    """Its own words, with every link that it holds or comes from."""
    if len(request.post) > MAX_POST_CHARS:
        too_long = say(
            "That is too long: I read up to {count:,} characters. Send the part that you doubt.", count=MAX_POST_CHARS
        )
        raise RefusedError(too_long)
    links = [*links_in(request.post), *request.links, *filter(None, [request.source])]
    post = post_of(clean(request.post), links, clean(request.headline or ""))
    return replace(post, crossed_out=crossed_out(request.post))


def given_evidence(request: CheckRequest) -> list[Evidence] | None:
    if request.evidence is None:
        return None
    if len(request.evidence) > MAX_GIVEN_ITEMS:
        raise RefusedError(say("Give at most {count} evidence items.", count=MAX_GIVEN_ITEMS))
    items = [Evidence(item.title, item.snippet or "", item.url or "") for item in request.evidence]
    if any(len(item.title) + len(item.snippet) + len(item.url) > MAX_ITEM_CHARS for item in items):
        raise RefusedError(say("An evidence item may have at most {count:,} characters.", count=MAX_ITEM_CHARS))
    return items
