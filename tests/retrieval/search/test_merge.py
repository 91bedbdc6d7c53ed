from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from retrieval.records import Evidence
from retrieval.search.merge import MAX_PER_SITE, merge
from retrieval.sources.addresses import page_of, site_of


def item(title, url=None, **fields):
    return Evidence(title, url=f"https://{title}.example/" if url is None else url, **fields)


def test_queues_take_turns():
    merged = merge([item("a"), item("b"), item("c")], [], [item("x")], limit=3)
    assert [each.title for each in merged] == ["a", "x", "b"]


def test_a_page_or_a_title_appears_once():
    first = item("Pool stays open", "https://www.news.example/pool/")
    copies = [
        item("Other words", "http://m.news.example/pool?utm_source=x#top"),
        item("POOL stays open!", "https://other.example/1"),
        item("Pool stays open - The Herald", "https://herald.example/1"),
    ]
    assert merge([first], copies) == [first]


def test_titles_that_differ_in_a_figure_or_a_verdict_both_stay():
    titles = ["Tax is 5.5%", "Tax is 55%", "Tax is 55% - False", "Tax is 55% - True"]
    items = [item(title, f"https://site{number}.example/") for number, title in enumerate(titles)]
    assert merge(items) == items


def test_the_best_copy_takes_the_place_of_the_first():
    farm, agency = item("Pool", "https://farm.example/1"), item("Pool", "https://www.reuters.com/1")
    assert merge([farm, item("b"), agency]) == [agency, item("b")]
    document = item("Minutes", farm.url, trusted=True)
    assert merge([farm], [document]) == [document]


def test_one_site_cannot_fill_the_queue_but_documents_without_a_link_are_no_site():
    flood = [item(f"Flood {number}", f"https://s{number}.loud.example/") for number in range(8)]
    documents = [item(f"Minutes {number}", "") for number in range(5)]
    assert merge([*flood, item("quiet"), *documents]) == [*flood[:MAX_PER_SITE], item("quiet"), *documents]


URLS = st.builds("https://{}/{}".format, st.sampled_from(["a.example", "www.a.example", "bbc.com"]), st.integers(0, 6))


@given(st.lists(st.lists(st.builds(item, st.sampled_from("abcdefghij"), URLS), max_size=8), max_size=4))
def test_a_merged_queue_is_unique_spread_and_stable(queues):
    merged = merge(*queues)
    assert set(merged) <= {each for queue in queues for each in queue}
    assert bool(merged) == any(queues)
    assert len({each.title for each in merged}) == len({page_of(each.url) for each in merged}) == len(merged)
    assert all(count <= MAX_PER_SITE for count in Counter(site_of(each.url) for each in merged).values())
    assert merge(merged) == merged
