"""The post that a command's argument stands for."""

import asyncio
import codecs
import os.path
import re
from pathlib import Path

import click

from bot.core.checker import MAX_PICTURE_BYTES, CheckRequest
from retrieval.articles.article import Article, Page, UnreadableError
from retrieval.articles.extractor import Extractor
from retrieval.articles.fetching import MAX_PAGE_BYTES
from retrieval.posts.cleaning import links_in

MAX_FILE_BYTES = 1_000_000
PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
FILE_SUFFIXES = (".txt", ".md", ".json", ".jsonl", *PAGE_SUFFIXES, *PICTURE_SUFFIXES)

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.IGNORECASE)


def request_of(argument: str) -> CheckRequest:
    """Takes a text, an address, `-`, or the name of a text, HTML or picture file. Call outside an event loop."""
    suffix = Path(argument).suffix.lower()
    # Unlike Path's, this test does not raise on a text too long to be a file name.
    if argument == "-" or os.path.isfile(argument):  # noqa: PTH113
        try:
            with click.open_file(argument, "rb") as file:
                content = file.read(MAX_PICTURE_BYTES + 1)
        except OSError as error:
            raise click.FileError(argument, error.strerror) from None
        return _of_content(content, suffix)
    if len(argument.split()) == 1 and suffix in FILE_SUFFIXES and not links_in(argument):
        raise click.ClickException(f"There is no file named {argument}.")
    return _of_text(argument)


def _of_content(content: bytes, suffix: str) -> CheckRequest:
    if content and (_PICTURE.match(content) or suffix in PICTURE_SUFFIXES):
        return CheckRequest(text="", pictures=[_within(content, MAX_PICTURE_BYTES, "A picture")])
    if content and (_PAGE.match(content) or suffix in PAGE_SUFFIXES):
        article = asyncio.run(_article_in(_within(content, MAX_PAGE_BYTES, "A web page")))
        return CheckRequest(text=article.text, headline=article.headline or None)
    is_from_windows = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return _of_text(_within(content, MAX_FILE_BYTES, "A file").decode("utf-16" if is_from_windows else "utf-8-sig"))
    except UnicodeDecodeError:
        raise click.ClickException("That is not UTF-8 text. Save it as UTF-8, or type the claim.") from None


def _of_text(text: str) -> CheckRequest:
    if not text.strip():
        raise click.ClickException("The post is empty.")
    return CheckRequest(text=text)


def _within(content: bytes, max_bytes: int, what: str) -> bytes:
    if len(content) > max_bytes:
        raise click.ClickException(f"{what} may have at most {max_bytes:,} bytes.")
    return content


async def _article_in(content: bytes) -> Article:
    extractor = Extractor()
    try:
        article = await extractor.article(Page("", content))
    except UnreadableError:
        raise click.ClickException("I found no article in that page. Paste its text.") from None
    finally:
        await extractor.close()
    if article.reviewed_claims:
        raise click.ClickException("That page is itself a fact-check, not a rumour. Open it for its verdict.")
    return article
