import pytest
from telegram import Message

from bot.telegram.calls import call_in, post_to_check
from bot.telegram.posts import content_of
from tests.fakes.telegram import CHANNEL, PHOTO
from tests.fakes.telegram_api import BOT

FROM_CHANNEL = {"type": "channel", "date": 1, "chat": CHANNEL, "message_id": 55}
FILE = {"file_id": "file", "file_unique_id": "file"}


def raw(**fields):
    return {"message_id": 1, "date": 1, "chat": {"id": 7, "type": "private"}, **fields}


def message(**fields):
    return Message.de_json(raw(**fields))


def link(url):
    return {"type": "text_link", "offset": 3, "length": 4, "url": url}


def asked(text, **fields):
    asking = message(text=text, **fields)
    return post_to_check(asking, call_in(asking, BOT["username"]), BOT["id"])


def test_hidden_links_and_a_public_source_are_kept():
    post = content_of(
        message(
            text="😀 Read this",
            entities=[link("https://news.example/a"), link("tg://user?id=1")],
            link_preview_options={"url": "https://news.example/preview"},
            forward_origin=FROM_CHANNEL,
        )
    )
    assert post.links == ["https://news.example/a", "https://news.example/preview"]
    assert (post.text, post.source, post.is_forward) == ("😀 Read this", "https://t.me/town_news/55", True)


def test_a_visible_address_and_a_private_channel_add_no_link():
    origin, address = FROM_CHANNEL | {"chat": {"id": -1, "type": "channel"}}, "https://news.example/a"
    post = content_of(message(text=f"See {address}", link_preview_options={"url": address}, forward_origin=origin))
    assert (post.links, post.source) == ([], "")


@pytest.mark.parametrize(("shape", "chosen"), [(1, "800"), (0.75, "1280"), (0.46, "2560"), (0.1, "2560")])
def test_the_smallest_legible_size_of_a_photo_is_taken(shape, chosen):
    sizes = [
        FILE | {"file_id": str(side), "height": side, "width": int(side * shape)} for side in (90, 800, 1280, 2560)
    ]
    assert content_of(message(photo=sizes)).pictures == [chosen]


@pytest.mark.parametrize(("kind", "pictures"), [("image/png", ["file"]), ("image/svg+xml", []), (None, [])])
def test_a_file_is_a_picture_or_other_media(kind, pictures):
    post = content_of(message(document=FILE | {"mime_type": kind}))
    assert (post.pictures, post.has_other_media) == (pictures, not pictures)


@pytest.mark.parametrize(
    ("words", "checked"),
    [
        ("/check", "The pool closes"),
        ("/CHECK@Factstop_Bot this", "The pool closes"),
        ("/check is that really true?", "The pool closes"),
        ("could you look at this one please, @factstop_bot", "The pool closes"),
        ("/check\nTea cures flu", "Tea cures flu"),
        ("/check 喝茶能治疗流感", "喝茶能治疗流感"),
    ],
)
def test_a_reply_asks_about_the_post_above_unless_it_brings_a_claim(words, checked):
    assert asked(words, reply_to_message=raw(text="The pool closes"), message_thread_id=1).text == checked


def test_a_mention_under_the_bots_own_answer_checks_its_own_words():
    assert (
        asked("@factstop_bot Tea cures flu", reply_to_message=raw(text="False", **{"from": BOT})).text
        == "Tea cures flu"
    )


def test_a_comment_threads_root_is_a_reply_only_when_quoted():
    thread = {"reply_to_message": raw(text="Tea cures flu. Buy", is_automatic_forward=True), "message_thread_id": 1}
    assert not asked("/check", **thread).is_readable
    assert asked("/check", quote={"text": "Tea cures flu", "position": 0}, **thread).text == "Tea cures flu"


def test_a_reply_to_another_chat_brings_its_quote_picture_and_source():
    elsewhere = {"origin": FROM_CHANNEL, "photo": PHOTO}
    post = asked("/check", external_reply=elsewhere, quote={"text": "Tea cures flu", "position": 0})
    assert (post.text, post.pictures, post.source) == ("Tea cures flu", ["photo"], "https://t.me/town_news/55")


@pytest.mark.parametrize(
    "text", ["a@factstop_bot.example", "@factstop_bot2", "https://a.example/@factstop_bot", "/r/news"]
)
def test_look_alikes_call_nobody(text):
    assert call_in(message(text=text), BOT["username"]) is None


def test_rich_blocks_are_read_in_order():
    def paragraph(text):
        return {"type": "paragraph", "text": text}

    linked = {"type": "url", "text": {"type": "bold", "text": "pool"}, "url": "https://news.example/a"}
    blocks = [
        {"type": "heading", "text": "News", "size": 1},
        paragraph(["The ", linked, " closes ", {"type": "custom_emoji", "alternative_text": "😢"}]),
        {"type": "divider"},
        {"type": "list", "items": [{"label": "1.", "blocks": [paragraph("In May")]}]},
        {"type": "details", "summary": "Why", "blocks": [paragraph("No money")]},
        {"type": "table", "cells": [[{"text": "Cost"}, {"text": "£5m"}]], "caption": "Budget"},
        {"type": "photo", "photo": PHOTO, "caption": {"text": "The pool"}},
    ]
    post = content_of(message(rich_message={"blocks": blocks}))
    assert post.text == "News\nThe pool closes 😢\nIn May\nWhy\nNo money\nCost, £5m\nBudget\nThe pool"
    assert post.links == ["https://news.example/a"]


def test_what_is_crossed_out_stays_marked():
    struck = {"type": "strikethrough", "offset": 3, "length": 13}
    assert content_of(message(text="😀 Tea cures flu no", entities=[struck])).text == "😀 ~~Tea cures flu~~ no"
