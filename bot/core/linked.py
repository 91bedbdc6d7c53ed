"""What is behind a post's links."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.notes import Note
from retrieval.articles.article import Article, Obstacle, UnreadableError
from retrieval.articles.links import obstacle_in, unwrapped
from retrieval.articles.pages import Pages
from retrieval.articles.walls import notice_in
from retrieval.matching.words import coverage
from retrieval.posts.cleaning import clean
from retrieval.posts.sentences import sentences_of
from retrieval.sources.addresses import address_of, page_of
from retrieval.sources.fact_checkers import is_fact_checker, is_fact_checkers_address
from retrieval.sources.ratings import SourceRatings
from retrieval.sources.standing import Standing

MAX_OPENED = 2
MAX_LINKS = 20  # Later ones are not even described.
ECHO_COVERAGE = 0.8  # Of a sentence's words, in a fact-check's own.
SLUG_COVERAGE = 0.6  # Of the words in an unread fact-check's address, in a sentence.

NOTE_OF = {
    Obstacle.NOT_OPENED: Note.LINK_NOT_OPENED,
    Obstacle.DEAD: Note.LINK_DEAD,
    Obstacle.LOGIN: Note.LINK_NEEDS_LOGIN,
    Obstacle.VIDEO: Note.LINK_IS_VIDEO,
    Obstacle.NO_ARTICLE: Note.LINK_UNREADABLE,
}
_LABELLED = re.compile(r"\W*(?:fact.?check|verificaci[oó]n|checagem|辟谣|事实核查|查核)\w*\s*[:|】–—-]", re.IGNORECASE)
_SITE_NAME = re.compile(r" [|–—-] [^|–—]{1,30}$")


@dataclass(frozen=True)
class Linked:
    link: str
    target: str  # As far as its redirects were followed.
    article: Article | None = None
    obstacle: Obstacle | None = None

    def is_fact_check(self, sources: SourceRatings) -> bool:
        """A site that is known to mislead cannot escape checking by calling its page one."""
        if not self.article:
            return is_fact_checkers_address(self.target) and self.is_established(sources)
        is_marked = self.article.reviewed_claims or _LABELLED.match(self.article.headline)
        return bool(is_marked or is_fact_checkers_address(self.target)) and sources.standing(self.target).counts

    def is_established(self, sources: SourceRatings) -> bool:
        return is_fact_checker(self.target) or sources.standing(self.target) is Standing.ESTABLISHED

    def without_preview(self, text: str) -> str:
        """Some apps add the page's headline and description to a message's text."""
        if not self.article:
            return "\n".join(line for line in text.split("\n") if not notice_in(line))
        shown = {clean(self.article.headline), *clean(self.article.description).split("\n")}
        return "\n".join(line for line in text.split("\n") if shown.isdisjoint({line, _SITE_NAME.sub("", line)}))

    def without_its_claim(self, text: str) -> str:
        """For a fact-check, whose headline and description quote the rumour."""
        kept = []
        lines = iter(self.without_preview(text).split("\n"))
        for line in lines:
            if _LABELLED.match(line):
                next(lines, None)  # The preview's description.
            else:
                bare = _SITE_NAME.sub("", line)
                parts = sentences_of(bare if self._echoes(bare) else line)
                kept.append(" ".join(part for part in parts if not self._echoes(part)))
        return "\n".join(filter(None, kept))

    def _echoes(self, sentence: str) -> bool:
        if self.article:
            own = [self.article.headline, self.article.description, *self.article.reviewed_claims]
            return any(coverage(sentence, clean(each)) >= ECHO_COVERAGE for each in own)
        slug = max(address_of(self.target).segments, key=len, default="")
        words = re.sub(r"fact-?check|\.html?$|[-_]", " ", slug)
        return len(words.split()) > 1 and coverage(words, sentence) >= SLUG_COVERAGE


def links_to_follow(links: Sequence[str], source: str) -> list[str]:
    """Each page once, and never a forward's original."""
    by_page = {page_of(source): source} if source else {}
    for link in links:
        by_page.setdefault(page_of(unwrapped(link)), unwrapped(link))
    return list(by_page.values())[bool(source) :][:MAX_LINKS]


async def follow(links: Sequence[str], pages: Pages | None) -> list[Linked]:
    """Opens the first few that may hold an article. With no `pages`, it opens none."""
    obstacles = {link: obstacle_in(link) for link in links}
    linked = {link: Linked(link, link, obstacle=obstacles[link] or Obstacle.NOT_OPENED) for link in links}
    if pages:
        chosen = [link for link in links if not obstacles[link]][:MAX_OPENED]
        linked.update(zip(chosen, await asyncio.gather(*(_open(link, pages) for link in chosen)), strict=True))
    return list(linked.values())


async def _open(link: str, pages: Pages) -> Linked:
    try:
        article = await pages.read(link)
    except UnreadableError as error:
        return Linked(link, error.url, obstacle=error.obstacle)
    return Linked(link, article.url, article)
