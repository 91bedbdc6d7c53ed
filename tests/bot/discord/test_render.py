from hypothesis import given

from bot.core.layout import restyle
from bot.core.reply import Reply, Span
from bot.discord.render import content, pages, without_links
from tests.fakes.core import replies, visible
from tests.fakes.discord_rules import accept_message


def show(page):
    return accept_message({"content": content(page)}, member=7)


@given(replies)
def test_any_reply_is_accepted_with_only_its_own_markup(reply):
    for page in pages(reply):
        spans = [span for line in page.lines for span in line]
        shown = show(page)
        assert shown.markup == ["**"] * 2 * sum(span.bold for span in spans)
        assert len(shown.links) == sum(bool(span.url) for span in spans)


@given(replies)
def test_text_is_shown_as_written(reply):
    plain = restyle(reply, lambda span: Span(span.text))
    assert visible("".join(show(page).text for page in pages(plain))) == visible(reply.as_text())


@given(replies)
def test_any_reply_is_accepted_without_its_links(reply):
    assert not any(show(without_links(page)).links for page in pages(reply))


def test_a_title_and_an_address_cannot_break_out_of_their_link():
    span = Span("🔥 A | B](https://evil.example) *x*", url="https://news.example/a_(b)> c")
    assert show(Reply(((span,),))).links == [("A | B)(evil.example) ∗x∗", "https://news.example/a_%28b%29%3E%20c")]


def test_an_address_too_long_for_a_message_leaves_its_title():
    [page] = pages(Reply(((Span("Title", url="https://news.example/" + "(" * 700),),)))
    assert content(page) == "Title"
