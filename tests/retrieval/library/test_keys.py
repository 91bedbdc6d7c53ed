import pytest

from retrieval.library.keys import fact_check_key, page_key
from retrieval.library.words import terms
from retrieval.records import FactCheck


@pytest.mark.parametrize("url", ["http://A.example:80/x", "https://www.a.example/x/?utm_term=1#top"])
def test_spellings_of_one_address_share_a_key(url):
    assert page_key(url) == page_key("https://a.example/x")


def test_a_query_can_tell_pages_apart():
    assert page_key("https://a.example/?p=1") != page_key("https://a.example/?p=2")


def test_what_is_stored_keeps_its_meaning():
    """A failure here means that existing libraries need a migration, or a new LAYOUT."""
    assert (
        fact_check_key(FactCheck("https://a.example/x", "Tea cures flu", "Checks"))
        == "55f53d90051daf7d6c7f3b64917ad2c8"
    )
    assert terms("The teas cured 5 茶治病").tolist() == [2391201714, 2050794473, 2226203566, 552959669, 3738461828]
