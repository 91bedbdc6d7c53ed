"""Everything that a request holds, as posts to check: its own words, its pictures' text and its links' articles."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.core.caution import Caution, caution_for
from bot.core.checker import CheckRequest, CheckResult, Link, Search
from bot.core.linked import NOTE_OF, Linked, follow, links_to_follow
from bot.core.notes import Note
from bot.core.own_reply import without_own_reply
from bot.core.pictures import Pictured, PictureReader
from bot.core.post import MAX_POST_CHARS, Post, given_evidence, post_of, read_request
from inference.labels import Verdict
from retrieval.articles.article import Article
from retrieval.articles.pages import Pages
from retrieval.languages import language_of
from retrieval.posts.cleaning import clean, links_in
from retrieval.records import Evidence
from retrieval.sources.ratings import SourceRatings

MAX_LURE_CHARS = 1500  # A linked page this short is looked at for signs of a scam, as a post is.

_NOT_READ = {*NOTE_OF.values(), Note.PICTURE_WITHOUT_TEXT, Note.PICTURE_UNREADABLE, Note.PICTURES_DECLINED}


@dataclass
class Reading:
    posts: list[Post] = field(default_factory=list)  # With given evidence, exactly one.
    evidence: Sequence[Evidence] | None = None
    notes: list[Note] = field(default_factory=list)
    articles: list[Link] = field(default_factory=list)
    picture_text: str = ""
    caution: Caution | None = None
    satire_sites: Sequence[str] = ()
    language: str = ""
    has_links: bool = False
    is_partial: bool = False  # An article or a picture says more than was read.

    def added_to(self, result: CheckResult) -> CheckResult:
        """What the member should know beside the verdict."""
        if self.has_links and {Verdict.TRUE, Verdict.MIXED}.intersection([result.verdict, *result.claim_verdicts]):
            result = result.noting(Note.LINK_NOT_VOUCHED)
        if result.verdict is Verdict.TRUE and self.is_partial:
            result = result.but(verdict=Verdict.UNVERIFIED, confidence=0.0).noting(Note.PARTLY_CHECKED)
        # The claim may be in what was not read. A scam's own words are all that it has to say.
        is_unread = self.is_partial or _NOT_READ.intersection(self.notes)
        if result.verdict is Verdict.NO_CLAIM and is_unread and not (self.caution and self.posts):
            result = result.but(verdict=Verdict.UNVERIFIED)
        if self.caution:
            result = result.but(suspect_sites=list(self.caution.sites)).noting(Note.SCAM_SIGNS)
        return result.noting(*self.notes).but(
            articles=self.articles,
            picture_text=self.picture_text,
            satire_sites=list(self.satire_sites),
            language=self.language,
        )


@dataclass(frozen=True)
class Reader:
    pages: Pages | None  # None when offline.
    sources: SourceRatings
    pictures: PictureReader = field(default_factory=PictureReader)

    async def read(self, request: CheckRequest) -> Reading:
        own, evidence = await asyncio.to_thread(lambda: (read_request(request), given_evidence(request)))
        pictured = await self.pictures.read(request.pictures if evidence is None else ())
        reading, links = await asyncio.to_thread(self._as_sent, request, own, pictured)
        if evidence is not None:
            reading.posts, reading.evidence = [own], evidence
        if not links:
            return reading
        may_open = self.pages and evidence is None and not reading.caution
        if may_open and request.search is not Search.ALLOWED and await asyncio.to_thread(_is_personal, reading):
            reading.notes.append(Note.KEPT_PRIVATE)
            may_open = False
        linked = await follow(links, self.pages if may_open else None)
        await asyncio.to_thread(self._add_links, reading, linked, [*own.links, *(each.target for each in linked)])
        return reading

    def _as_sent(self, request: CheckRequest, own: Post, pictured: Pictured) -> tuple[Reading, list[str]]:
        """With the links to follow. One in a picture is not among them: a misread letter would lead elsewhere."""
        shown, shown_links = clean(pictured.text[:MAX_POST_CHARS]), links_in(pictured.text)
        reading = Reading(notes=list(pictured.notes), picture_text=pictured.text, is_partial=pictured.is_partial)
        links = links_to_follow(own.links, request.source)
        for post, beside in ((own, shown), (post_of(shown, [*own.links, *shown_links]), own.text)):
            rest, is_reply = without_own_reply(post.text) if post.text else ("", False)
            if is_reply:
                reading.notes.append(Note.OWN_REPLY)
            if is_reply and post is own:  # The links behind its text are the sources that it cited.
                links = links_to_follow(links_in(request.post) if rest else [], request.source)
            if rest:
                reading.posts.append(replace(post.with_text(rest), beside=beside))
        said = "\n".join(post.text for post in reading.posts)
        reading.caution = caution_for(said, [*links, *shown_links], self.sources)
        reading.satire_sites = self.sources.satire_sites([*own.links, *shown_links])
        reading.has_links = bool(links or shown_links)
        reading.language = language_of(own.text or shown)
        return reading, links

    def _add_links(self, reading: Reading, linked: Sequence[Linked], links: Sequence[str]) -> None:
        reading.satire_sites = list(dict.fromkeys([*reading.satire_sites, *self.sources.satire_sites(links)]))
        articles: dict[str, Article] = {}
        for each in linked:
            is_fact_check = not reading.caution and reading.evidence is None and each.is_fact_check(self.sources)
            if reading.evidence is None:
                own_words = each.without_its_claim if is_fact_check else each.without_preview
                reading.posts = [post.with_text(rest) for post in reading.posts if (rest := own_words(post.text))]
            if is_fact_check:
                reading.notes.append(Note.LINK_IS_FACT_CHECK)
                if not each.is_established(self.sources):
                    reading.notes.append(Note.LINK_NOT_VOUCHED)
            elif each.article:
                articles[each.article.text] = each.article
            elif each.obstacle:
                reading.notes.append(NOTE_OF[each.obstacle])
        if reading.evidence is None:
            reading.posts = [replace(post, links=[*post.links, *links]) for post in reading.posts]
        for article in articles.values():
            post = _post_of(article, links)
            if len(post.text) <= MAX_LURE_CHARS:
                reading.caution = reading.caution or caution_for(post.text, [article.url], self.sources, is_page=True)
            reading.posts.append(post)
            reading.articles.append(Link(title=article.headline or article.url, url=article.url))
            reading.is_partial |= article.is_cut
        if articles:
            reading.language = language_of(reading.posts[0].text)


def _is_personal(reading: Reading) -> bool:
    return any(post.is_personal for post in reading.posts)


def _post_of(article: Article, links: Sequence[str]) -> Post:
    post = post_of(clean(f"{article.headline}\n{article.text}"), links, clean(article.headline))
    return replace(post, published=article.published, is_article=True)
