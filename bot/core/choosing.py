"""Up to three claims from a post: a message's surest, or an article's most central (FACSYS)."""

from collections.abc import Sequence
from enum import StrEnum, auto

from bot.core.post import Post
from bot.core.spotting import DANGER_SCORE, claim_scores
from inference.claim_spotter import ClaimSpotter
from inference.ranking import closest
from retrieval.matching.words import coverage
from retrieval.posts import voice
from retrieval.posts.candidates import candidates_in
from retrieval.posts.gist import gist_of
from retrieval.posts.headline import first_line_as_headline, may_state, parts_of, statements_in, without_outlet

MAX_CLAIMS = 3
MAX_SENTENCES = 300  # Later ones are left unchecked.
MAX_READ_CHARS = 30_000
ARTICLE_SENTENCES = 8
MIN_PROSE_BYTES = 30  # Not characters, of which Chinese needs few.
MIN_SHARE_OF_GIST = 0.9
REPEATS_HEADLINE = 0.8


class Method(StrEnum):
    GIST = auto()
    P1 = auto()  # Likeness to the headline.
    P2 = auto()  # Likeness to the summary.
    P3 = auto()  # Headline and summary themselves.


class Choice:
    """One post's sentences. Making one and `claims` both run the encoder."""

    def __init__(self, post: Post, spotter: ClaimSpotter) -> None:
        self._spotter = spotter
        self._headline = post.headline or first_line_as_headline(post.text)
        self.body = post.text.removeprefix(self._headline).lstrip("\n")
        everything = candidates_in(self.body)
        in_headline = parts_of(self._headline)
        self.sentences = len({*in_headline, *everything})
        self.is_article = bool(self._headline) or len(everything) >= ARTICLE_SENTENCES
        # Every sentence has its place, so that a rumour's "That is false" is seen to follow it.
        self._body = _opening(everything)
        stated = statements_in(self._headline)[:MAX_CLAIMS]
        vectors = spotter.embed([*self._body, *stated])
        scores = claim_scores([*self._body, *stated], vectors, spotter)
        self._vectors, self._scores = vectors[: len(self._body)], scores[: len(self._body)]
        score, claim = max(zip(scores[len(self._body) :], stated, strict=True), default=(0, ""))
        self._headline_claims = [claim] if score > 0 else []
        self._is_one_story = bool(post.headline or self._headline_claims)

    def claims(self, method: Method = Method.GIST, summary: str = "") -> list[str]:
        """In the post's order. P2 and P3 need the summary of an article's body."""
        if method is Method.P3 and summary:
            return [*self._headline_claims, summary]
        spotted = [at for at, score in enumerate(self._scores) if score > 0 and not self._repeats_headline(at)]
        if self.is_article:
            own = [at for at in spotted if self._is_its_own(at)]
            spotted = own if own or self._headline_claims else spotted
        alone = [at for at in spotted if not self._points_back(at)]
        if not alone and not self._headline_claims:
            return [" ".join(self._body[max(at - 1, 0) : at + 1]) for at in self._surest(spotted)[:1]]
        room = MAX_CLAIMS - len(self._headline_claims)
        places = self._central(alone, room, method, summary) if self.is_article else self._surest(alone)
        return [*self._headline_claims, *(self._body[at] for at in sorted(places[:room]))]

    def _surest(self, places: Sequence[int]) -> list[int]:
        return sorted(places, key=self._scores.__getitem__, reverse=True)

    def _central(self, places: Sequence[int], room: int, method: Method, summary: str) -> list[int]:
        if len(self._body) <= room or not places:
            return list(places)
        prose = [at for at in places if _is_prose(self._body[at])]
        places = prose if self._is_one_story and prose else [at for at in places if may_state(self._body[at])] or places
        signal = summary or without_outlet(self._headline) or self._body[places[0]]
        vector = self._spotter.embed([signal])[0]
        if method in (Method.P1, Method.P2):
            return [places[at] for at in closest(vector, self._vectors[places], room)]
        likeness = {at: float(self._vectors[at] @ vector) for at in places}
        # A text without a headline may be a list of rumours, and have no one gist.
        if self._is_one_story:
            return gist_of(self._body, signal, likeness, room, MIN_SHARE_OF_GIST)
        warnings = [at for at in places if self._scores[at] == DANGER_SCORE][:1]
        return list(dict.fromkeys([*warnings, *gist_of(self._body, signal, likeness, room)]))

    def _is_its_own(self, at: int) -> bool:
        return not (voice.reports_a_rumour(self._body[at]) or voice.is_disowned(self._body, at))

    def _points_back(self, at: int) -> bool:
        return (at > 0 or bool(self._headline)) and voice.points_back(self._body[at])

    def _repeats_headline(self, at: int) -> bool:
        sentence = self._body[at]
        return any(
            min(coverage(claim, sentence), coverage(sentence, claim)) >= REPEATS_HEADLINE
            for claim in self._headline_claims
        )


def _is_prose(sentence: str) -> bool:
    """As against a byline, a caption, a subheading or a piece of a sentence."""
    is_whole = not sentence[0].islower() and sentence.rstrip("\"”'’)").endswith((".", "!", "。"))
    return is_whole and len(sentence.encode()) >= MIN_PROSE_BYTES and may_state(sentence)


def _opening(sentences: Sequence[str]) -> list[str]:
    read, characters = [], 0
    for sentence in sentences[:MAX_SENTENCES]:
        if characters > MAX_READ_CHARS:
            break
        read.append(sentence)
        characters += len(sentence)
    return read
