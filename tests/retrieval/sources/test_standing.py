from importlib.resources import files

import pytest

from retrieval.sources.addresses import address_of
from retrieval.sources.standing import look_up, shipped_standings


@pytest.mark.parametrize(
    ("url", "standing"),
    [
        ("https://www.cdc.gov/flu", "established"),
        ("https://www.gov.uk/a", "established"),
        ("https://en.wikipedia.org/wiki/Tea", "established"),
        ("https://cdc.gov.fake.example/", "unknown"),
        ("https://notbbc.com/", "unknown"),
        ("https://petition.parliament.uk/1", "user_content"),
        ("https://community.cancer.org/1", "user_content"),
        ("https://jo.blogspot.com/", "user_content"),
        ("https://www.newyorker.com/Humor/a", "satire"),
        ("https://www.newyorker.com/news/../%68umor/a", "satire"),
        ("https://www.newyorker.com/humorous", "established"),
        ("https://web.archive.org/web/2020/https://www.theonion.com/a", "satire"),
        ("", "unknown"),
    ],
)
def test_the_narrowest_entry_decides(url, standing):
    assert look_up(address_of(url), shipped_standings()) == standing


def test_shipped_entries_are_spelt_as_they_are_looked_up_and_listed_once():
    lines = [line for path in (files("retrieval.sources") / "lists").iterdir() for line in path.read_text().split("\n")]
    entries = [entry for line in lines if not line.startswith("#") for entry in line.split()]
    assert sorted(address_of(entry).entry for entry in entries) == sorted(shipped_standings())
