import json
from collections import Counter
from datetime import date
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from benchmarks.ratings import starter_faults
from inference.labels import Verdict
from retrieval.ratings import verdict_of

LINES = [
    json.loads(line)
    for line in files("retrieval").joinpath("library/starter.jsonl").read_text(encoding="utf-8").splitlines()
]


def test_every_line_has_a_claim_and_its_source():
    assert len(LINES) >= 190
    for line in LINES:
        assert line.keys() == {"claim", "url", "publisher", "rating", "published"}
        assert line["publisher"]
        assert urlsplit(line["url"]).scheme == "https"
        assert line["published"] is None or date.fromisoformat(line["published"]).year > 1990


@pytest.mark.parametrize("field", ["url", "claim"])
def test_nothing_is_listed_twice(field):
    assert len({line[field].casefold() for line in LINES}) == len(LINES)


def test_ratings_are_clear_and_go_both_ways():
    verdicts = Counter(verdict_of(line["rating"]) for line in LINES)
    assert verdicts.keys() == {Verdict.TRUE, Verdict.FALSE}
    assert min(verdicts.values()) >= 45


def test_claims_are_short_statements_tied_to_no_moment_or_picture():
    for line in LINES:
        claim = line["claim"]
        assert 15 <= len(claim) <= 160
        assert claim.endswith((".", '"'))
        assert {"today", "tonight", "yesterday", "photo", "video"}.isdisjoint(claim.lower().rstrip(".").split())


def test_the_brain_myth_is_rated_false():
    (line,) = (line for line in LINES if "10% of their brains" in line["claim"])
    assert verdict_of(line["rating"]) is Verdict.FALSE


def test_the_benchmark_notices_facts_that_are_not_the_feeds():
    url = "https://checks.example/moon"
    line = {"claim": "The moon is cheese.", "url": url, "publisher": "Checks", "rating": "False", "published": None}
    record = {
        "url": url,
        "claimReviewed": "Cheese makes up the moon.",
        "author": {"name": "Checks"},
        "reviewRating": {"alternateName": "False"},
    }
    assert list(starter_faults([line], [record])) == []
    assert list(starter_faults([line], [record, record]))
    for change in (
        {"url": "https://checks.example/sun"},
        {"publisher": "Others"},
        {"rating": "True"},
        {"published": "2020-01-01"},
        {"claim": record["claimReviewed"]},
    ):
        assert len(list(starter_faults([line | change], [record]))) == 1
