from hypothesis import given

from bot.core import phrases
from bot.core.reply import Reply, Span
from bot.telegram.render import entities, keyboard, on_its_own, pages, with_addresses_spelled_out
from tests.fakes.core import replies, visible
from tests.fakes.telegram_rules import accept_message


def show(page):
    markup = keyboard(page.buttons).to_dict() if page.buttons else {}
    styles = [entity.to_dict() for entity in entities(page)]
    return accept_message({"text": page.as_text(), "entities": styles, "reply_markup": markup})


@given(replies)
def test_any_reply_is_accepted_with_all_its_text_and_styles(reply):
    shown = [show(page) for page in pages(reply)]
    bold = "".join(span.text for line in reply.lines for span in line if span.bold)
    assert visible("".join(message.text for message in shown)) == visible(reply.as_text())
    assert visible("".join(text for message in shown for text in message.bold)) == visible(bold)
    assert [bool(message.buttons) for message in shown] == [False] * (len(shown) - 1) + [True]


@given(replies)
def test_any_reply_is_accepted_abridged_and_with_its_addresses_spelled_out(reply):
    last = pages(reply)[-1]
    abridged, spelled = show(on_its_own(last)), show(with_addresses_spelled_out(last))
    assert abridged.text.startswith("Heading")
    assert abridged.buttons
    assert spelled.buttons
    assert not spelled.links


def test_many_short_links_stay_within_the_entity_limit():
    reply = Reply(((Span("a", bold=True, url="https://news.example"),) * 150,))
    assert sum(len(show(page).links) for page in pages(reply)) == 150


def test_the_limit_counts_utf16_units():
    assert [len(pages(Reply.plain("😀" * count))) for count in (2048, 2049)] == [1, 2]


def test_a_name_pings_nobody_and_an_email_address_is_kept():
    [page] = pages(Reply.plain("Ask @someone or a@b.example"))
    assert not show(page).pings
    assert "a@b.example" in show(page).text


def test_a_blank_reply_becomes_an_apology():
    assert pages(Reply.plain(" \n")) == [Reply.plain(phrases.FAILED)]
