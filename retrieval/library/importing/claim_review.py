"""Records in parsed JSON: schema.org ClaimReview markup, or flat objects with a spreadsheet's column names."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

from retrieval.library.importing.fields import RawRecord, match_names
from retrieval.library.report import Report

ENTITY = re.compile(r"&#?\w{1,32};")
FORMATTING_TAG = re.compile(r"</?(?:a|b|br|div|em|i|p|span|strong)(?:\s+\w+=[^<>]*+)?\s*/?>", re.IGNORECASE)


def records_in(elements: Iterable[tuple[str, Any]], report: Report) -> Iterator[RawRecord]:
    """Takes (place, JSON value) pairs. Each is expected to hold at least one record."""
    for place, element in elements:
        if reviews := list(claim_reviews(element)):
            yield from (RawRecord(place, review_fields(review)) for review in reviews)
        elif isinstance(element, dict) and "@type" not in element and "claim" in (names := match_names(element)):
            yield RawRecord(place, {field: _text(element[name]) for field, name in names.items()})
        else:
            report.skip("not a ClaimReview or an object with a claim", place)


def claim_reviews(value: Any) -> Iterator[dict[str, Any]]:
    """At any depth and in the order written, since feeds, graphs and pages all wrap them differently."""
    pending = [value]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        elif isinstance(node, dict):
            if "claimReviewed" in node or _text(node.get("@type")).endswith("ClaimReview"):
                yield node
            else:
                pending += reversed(node.values())


def review_fields(review: dict[str, Any]) -> dict[str, str]:
    author, rating = _first(review.get("author")), review.get("reviewRating")
    # A reply speaks in the outlet's name, not the journalist's.
    outlet = "" if _text(_get(author, "@type")) == "Person" else _text(author)
    fields = {
        "claim": _text(review.get("claimReviewed")),
        # A bare ratingValue is left out: publishers' scales run in both directions.
        "rating": _text(_get(rating, "alternateName")) or _text(rating),
        "publisher": outlet or _text(review.get("publisher")),
        "title": _text(review.get("headline")) or _text(review.get("name")),
        "description": _text(review.get("description")) or _text(_get(rating, "ratingExplanation")),
        "published": _text(review.get("datePublished")),
        "claimant": _text(_get(review.get("itemReviewed"), "author")),
    }
    return {name: _without_markup(text) for name, text in fields.items()} | {"url": _text(review.get("url"))}


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else value


def _get(value: Any, name: str) -> Any:
    node = _first(value)
    return node.get(name) if isinstance(node, dict) else None


def _text(value: Any) -> str:
    """JSON-LD lets any value be a list, a tagged value or a named thing."""
    value = _first(value)
    if isinstance(value, dict):
        value = _first(value.get("@value") or value.get("name"))
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _without_markup(text: str) -> str:
    # Only complete entities: html.unescape alone would turn "R&D&notes" into "R&D¬es".
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), FORMATTING_TAG.sub(" ", text))
