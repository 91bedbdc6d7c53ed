"""A page's article, by trafilatura. Only the process of `extractor` runs this."""

import faulthandler
import pickle
import re
import sys
from contextlib import suppress
from datetime import date

import trafilatura
from lxml import etree
from lxml.html import HtmlElement

from retrieval.articles.article import MAX_ARTICLE_CHARS, Article, Obstacle, Page, UnreadableError
from retrieval.articles.walls import MIN_PROSE, Markup, notice_in, wall_of
from retrieval.library.cleaning import clean_text
from retrieval.library.importing.claim_review import claim_reviews, review_fields
from retrieval.library.importing.json_ld import json_ld_in

MAX_HEADLINE_CHARS = 500
MAX_TAGS = 200_000  # A tree takes a hundred times the memory of its markup.

_NOT_FREE = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.I)
_SHOWN = "//body//text()[not(ancestor::script or ancestor::style or ancestor::footer or ancestor::nav)]"


def extract(page: Page) -> Article:
    tree = trafilatura.load_html(_decoded(page)) if page.body.count(b"<") <= MAX_TAGS else None
    if tree is None:
        raise UnreadableError(Obstacle.NO_ARTICLE)
    page_lines, reviewed = tree.xpath(_SHOWN, smart_strings=False), _reviewed_claims(tree)
    # On a short page trafilatura falls back on all the text that there is.
    etree.strip_elements(tree, "nav", "footer", "aside", with_tail=False)
    # A search through the text would take any date that the story mentions for its own.
    dates = {"extensive_search": False, "original_date": True}
    found = trafilatura.bare_extraction(
        tree, url=page.url or None, with_metadata=True, include_comments=False, date_extraction_params=dates
    )
    document = found if isinstance(found, trafilatura.settings.Document) else trafilatura.extract_metadata(tree)
    headline = (document.title or "")[:MAX_HEADLINE_CHARS]
    lines = (" ".join(line.split()) for line in (document.text or "").splitlines())
    paragraphs = [line for line in dict.fromkeys(lines) if line and line != headline]
    # Whoever saved a page to a file meant even its one line.
    wall = wall_of(_markup(tree, headline), paragraphs, page_lines, MIN_PROSE if page.url else 0)
    if not reviewed and (wall or not paragraphs):
        raise UnreadableError(wall or Obstacle.NO_ARTICLE)
    text = "\n".join(paragraph for paragraph in paragraphs if not notice_in(paragraph))
    return Article(
        page.url,
        headline,
        _cut(text),
        date.fromisoformat(document.date) if document.date else None,
        (document.description or "")[:MAX_HEADLINE_CHARS],
        reviewed,
        is_cut=len(text) > MAX_ARTICLE_CHARS,
    )


def _decoded(page: Page) -> str | bytes:
    """Bytes where no right encoding is declared, for trafilatura to guess."""
    declared = re.search(rb"<meta[^>]{0,99}charset=[\"']?([\w-]+)", page.body[:2048], re.I)
    for charset in ("utf-8-sig", page.charset, declared and declared[1].decode()):
        with suppress(LookupError, ValueError):
            # As browsers do: pages that say Latin-1 or GB2312 are written in their supersets.
            name = {"iso-8859-1": "cp1252", "gb2312": "gb18030"}.get((charset or "").lower(), charset or "")
            return page.body.decode(name or "utf-8")
    return page.body


def _markup(tree: HtmlElement, headline: str) -> Markup:
    kind = tree.xpath("string(//meta[@property='og:type']/@content)")
    is_player = tree.xpath("//meta[@name='twitter:card'][@content='player'] | //video")
    data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    return Markup(
        titles=[headline, tree.xpath("normalize-space(//title)")[:MAX_HEADLINE_CHARS]],
        is_video=kind.startswith("video") or (kind != "article" and bool(is_player or '"VideoObject"' in data)),
        asks_for_login=bool(_NOT_FREE.search(data) or (kind != "article" and tree.xpath("//input[@type='password']"))),
    )


def _reviewed_claims(tree: HtmlElement) -> tuple[str, ...]:
    claims = [review_fields(review)["claim"] for review in claim_reviews(list(json_ld_in(tree)))]
    claims += [node.get("content") or node.text_content() for node in tree.xpath("//*[@itemprop='claimReviewed']")]
    return tuple(filter(None, (clean_text(claim)[:MAX_HEADLINE_CHARS] for claim in claims[:20])))


def _cut(text: str) -> str:
    """At the end of a sentence, since half of one may say the opposite."""
    if len(text) <= MAX_ARTICLE_CHARS:
        return text
    return text[: max(text.rfind(end, 0, MAX_ARTICLE_CHARS) for end in ("\n", ". ", "。")) + 1].strip()


def serve(limit_s: float) -> None:
    """Until the parent closes the pipe, which raises `EOFError`. The watchdog can end even a parser's C code."""
    while True:
        page = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(limit_s, exit=True)
        try:
            outcome: Article | Obstacle = extract(page)
        except UnreadableError as error:
            outcome = error.obstacle
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(outcome, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(float(sys.argv[1]))
