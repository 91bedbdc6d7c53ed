import threading

import pytest

from retrieval.library.syncing.download import Limits
from retrieval.library.syncing.sync import last_complete_sync, last_finished_sync
from tests.fakes.feeds import claim_review, data_feed, page, rss

REVIEWS = [claim_review(f"https://checks.example/{n}", f"Bus route {n} is cancelled") for n in range(6)]


@pytest.mark.parametrize("headers", [{}, {"Last-Modified": "Wed, 01 May 2024 00:00:00 GMT"}])
@pytest.mark.both_databases
def test_an_unchanged_feed_is_not_downloaded_again(sync, site, library, headers):
    url = site.serve("/data.json", data_feed(*REVIEWS), headers=headers)
    assert last_complete_sync(library) is None
    assert sync(url).records.added == 6
    first = last_complete_sync(library)
    assert sync(url).is_complete
    assert site.requests == [("/data.json", 200), ("/data.json", 304)]
    assert last_complete_sync(library) > first


def test_a_changed_feed_embeds_only_what_is_new(sync, site, watched):
    sync(site.serve("/data.json", data_feed(*REVIEWS[:2])))
    rerated = REVIEWS[1] | {"reviewRating": {"alternateName": "True"}}
    records = sync(
        site.serve("/data.json", data_feed(REVIEWS[0], rerated, REVIEWS[2], None, REVIEWS[3] | {"url": ""}))
    ).records
    assert (records.added, records.updated, records.unchanged, records.skipped.total()) == (1, 1, 1, 2)
    assert len(watched.texts) == 3


@pytest.mark.both_databases
def test_a_dropped_connection_keeps_its_records_and_is_resumed(sync, site, library, watched):
    body = data_feed(*REVIEWS)
    cut = sync(site.serve("/data.json", body, cut_after=len(body) // 2))
    assert cut.failures
    assert 0 < cut.records.added < 6
    assert last_complete_sync(library) is None
    assert sync(site.serve("/data.json", body)).records.added == 6 - cut.records.added
    assert len(watched.texts) == 6


def test_stopping_ends_between_batches_and_the_next_sync_goes_on(sync, site, library, watched, monkeypatch):
    monkeypatch.setattr("retrieval.library.fact_checks.BATCH_RECORDS", 2)
    url, stop, embed = site.serve("/data.json", data_feed(*REVIEWS)), threading.Event(), watched.embed
    watched.embed = lambda texts: (stop.set(), embed(texts))[1]
    stopped = sync(url, site.serve("/rss", rss()), stop=stop)
    assert (stopped.was_stopped, stopped.records.added, len(site.requests)) == (True, 2, 1)
    assert last_finished_sync(library) is None
    assert not library.is_loading()
    assert sync(url).records.added == 4


@pytest.mark.both_databases
def test_only_the_first_sync_counts_as_loading(sync, site, other_library):
    seen = []
    url = site.serve("/data.json", data_feed(*REVIEWS), on_request=lambda: seen.append(other_library.is_loading()))
    sync(url, site.url("/dead"))
    sync(url, site.url("/dead"))
    assert seen == [True, False]


@pytest.mark.parametrize(
    ("resource", "cause"),
    [
        ({"status": 503}, "503"),
        ({"body": "<html>Sign in</html>"}, "JSON is broken"),
        ({"body": '{"error": "quota"}'}, "no fact-checks"),
        ({"status": 302, "headers": {"Location": "/data.json"}}, "too many times"),
    ],
)
def test_a_failing_source_does_not_stop_the_rest(sync, site, library, resource, cause):
    url, wrong = site.serve("/data.json", **resource), site.serve("/wrong", "<html>Moved</html>")
    report = sync(url, wrong, site.serve("/rss", rss(site.serve("/tea", page(claim_review("", "Tea cures flu"))))))
    assert cause in report.failures[url]
    assert f"{wrong}: it is not an RSS or Atom feed" in str(report)
    assert report.records.added == 1
    assert last_complete_sync(library) is None
    assert last_finished_sync(library)


def test_a_server_that_never_answers_is_given_up(sync, site, monkeypatch):
    monkeypatch.setattr("retrieval.library.syncing.claim_feed.FEED_LIMITS", Limits(megabytes=1, seconds=0.05))
    release = threading.Event()
    report = sync(site.serve("/data.json", data_feed(*REVIEWS), on_request=lambda: release.wait(60)))
    release.set()
    assert (len(report.failures), report.records.added) == (1, 0)
