import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.sources.addresses import page_of, site_of


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://News.BBC.co.uk.:8443/a", "bbc.co.uk"),
        ("news.example/a", "news.example"),
        ("news.example:8080/a", "news.example"),
        ("https://www.gov.uk/a", "gov.uk"),
        ("https://jo.github.io/a", "jo.github.io"),
        ("https://bücher.example/", "xn--bcher-kva.example"),
        ("https://bbc.com@fake.example/", "fake.example"),
        ("https://fake.example\\@bbc.com/", "fake.example"),
        ("https://bbc.com.fake.example/", "fake.example"),
        ("https://web.archive.org/web/20200101id_/http:/www.news.example/a", "news.example"),
        ("web.archive.org/web/2021/https://web.archive.org/web/2020/news.example", "news.example"),
        ("https://fake.example/web.archive.org/web/2020/https://bbc.com/", "fake.example"),
        ("http://127.0.0.1:8000/a", "127.0.0.1"),
        *((junk, "") for junk in ("", "two words", "http://[bad", "mailto:jo@bbc.com", "tg://user?id=1", "https://")),
    ],
)
def test_site_of(url, site):
    assert site_of(url) == site


def test_a_page_is_its_path_and_meaningful_parameters():
    page = page_of("https://en.wiki.example/caf%C3%A9?a=1&b=2")
    assert page == page_of("http://en.m.wiki.example/café/amp/?b=2&fbclid=x&a=1#top")
    assert page != page_of("https://en.wiki.example/café?a=1&b=3")
    assert page != page_of("https://fr.wiki.example/café?a=1&b=2")


@given(st.text() | st.text("ab.:/@[]%?#\\1é"))
def test_any_text_has_the_same_site_as_its_archived_copy(text):
    link = f"https://{text}"
    assert site_of(f"https://web.archive.org/web/2020/{link}") == site_of(link) == page_of(link).site
