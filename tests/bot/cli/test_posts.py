import click
import pytest

from bot.cli.posts import MAX_FILE_BYTES, request_of
from tests.fakes.pictures import screenshot
from tests.fakes.site import article_page

CLAIM = "The café has closed."


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content)
        return str(tmp_path / name)

    return write


@pytest.mark.parametrize("text", [CLAIM, CLAIM * 500, "https://news.example/a.html", "news.example/a.html"], ids=len)
def test_a_text_or_an_address_is_taken_as_typed(text):
    assert request_of(text).text == text


def test_files_are_read_by_what_they_hold(file):
    for encoding in ("utf-8-sig", "utf-16"):
        assert request_of(file("post.txt", CLAIM.encode(encoding))).text == CLAIM
    assert request_of(file("shot", screenshot(CLAIM))).pictures == [screenshot(CLAIM)]
    page = request_of(file("page.html", article_page("Café news", CLAIM).encode()))
    assert (page.headline, page.text) == ("Café news", CLAIM)


def test_bad_input_gets_a_plain_error(file):
    for argument, message in [
        ("missing.png", "no file named"),
        (file("empty.png", b""), "empty"),
        (file("junk.txt", b"\x80\x81"), "not UTF-8"),
        (file("long.txt", b"a" * (MAX_FILE_BYTES + 1)), "at most"),
    ]:
        with pytest.raises(click.ClickException, match=message):
            request_of(argument)
