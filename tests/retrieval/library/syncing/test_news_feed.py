import gzip

import pytest

from retrieval.library.syncing.download import is_same_site
from retrieval.records import FactCheck
from tests.fakes.feeds import FeedSite, atom, claim_review, page, rss

TEA = page({"@graph": [{"@type": "WebPage"}, claim_review("", "Tea cures flu")]})


@pytest.mark.both_databases
def test_pages_are_read_once_and_a_headline_alone_is_no_claim(sync, site, stored):
    tea, news = site.serve("/tea", TEA), site.serve("/news", '<script type="application/ld+json">{oops</script>')
    report = sync(None, site.serve("/rss", rss(tea, news, site.serve("/empty"), headline="Does tea cure flu?")))
    assert stored() == [FactCheck(tea, "Tea cures flu", "Checks", "False", "Does tea cure flu?")]
    assert (report.is_complete, report.records.skipped.total()) == (True, 2)
    site.requests.clear()
    sync(None, site.url("/rss"))
    sync(None, site.serve("/rss", rss(site.serve("/new", TEA), tea, news)))
    assert site.requests == [("/rss", 304), ("/rss", 200), ("/new", 200)]


@pytest.mark.both_databases
def test_a_page_is_read_again_when_its_entry_is_updated(sync, site, stored):
    site.serve("/tea", TEA)
    sync(None, site.serve("/atom", atom("/tea")))
    site.serve("/tea", page(claim_review("/tea", "Tea cures flu", "Mixed")))
    sync(None, site.serve("/atom", atom("/tea", updated="2024-06-01T00:00:00Z")))
    assert [found.rating for found in stored()] == ["Mixed"]


def test_only_the_feeds_own_site_is_opened_or_spoken_for(sync, site, stored):
    with FeedSite() as elsewhere:
        foreign = elsewhere.serve("/tea", TEA)
        links = [
            foreign,
            site.redirect("/away", site.redirect("/further", foreign)),
            site.serve("/quoting", page(claim_review(foreign, "Tea cures flu", "True"))),
            site.redirect("/old", site.serve("/tea", TEA)),
        ]
        report = sync(None, site.serve("/rss", rss(*links)))
    assert elsewhere.requests == []
    assert [found.url for found in stored()] == [site.url("/tea")]
    assert report.records.skipped.total() == 3


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://Checks.example/a", True),
        ("https://checks.example.other.example/", False),
        ("https://checks.example@other.example/", False),
        ("https://checks.example:8443/", False),
        ("ftp://checks.example/", False),
        ("https://[", False),
    ],
)
def test_what_counts_as_the_same_site(url, expected):
    assert is_same_site(url, "https://www.checks.example/feed") is expected


def test_an_oversized_or_missing_page_is_passed_over(sync, site):
    report = sync(None, site.serve("/rss", rss(site.serve("/huge", TEA + " " * 5_000_000), site.url("/gone"))))
    assert (report.is_complete, report.records.added, report.records.skipped.total()) == (True, 0, 2)


def test_a_struggling_site_is_left_alone_and_asked_again_next_time(sync, site):
    url = site.serve("/rss", rss(*(site.serve(f"/{n}", status=429) for n in range(5))))
    assert "429" in sync(None, url).failures[url]
    assert len(site.requests) == 4
    for n in range(5):
        site.serve(f"/{n}", TEA)
    assert sync(None, url).records.added == 5


@pytest.mark.parametrize("charset", ["hex", "idna", "utf-7"])
def test_a_page_with_a_senseless_charset_is_read_as_utf8(sync, site, stored, charset):
    tea = site.serve("/tea", f"{TEA}+2AA-", headers={"Content-Type": f"text/html; charset={charset}"})
    assert sync(None, site.serve("/rss", rss(tea))).is_complete
    assert [record.claim for record in stored()] == ["Tea cures flu"]


def test_only_one_layer_of_compression_is_unpacked(sync, site):
    packed = gzip.compress(TEA.encode())
    once = site.serve("/once", packed, headers={"Content-Encoding": "gzip"})
    twice = site.serve("/twice", gzip.compress(packed), headers={"Content-Encoding": "gzip, gzip"})
    records = sync(None, site.serve("/rss", rss(once, twice))).records
    assert (records.added, list(records.first_places.values())) == (1, [twice])
