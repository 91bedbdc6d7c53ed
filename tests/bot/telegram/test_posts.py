from telegram import Message

from bot.telegram.posts import read_post
from tests.fakes.telegram import CHANNEL, PHOTO


def message(**fields):
    return Message.de_json({"message_id": 1, "date": 1, "chat": {"id": 7, "type": "private"}, **fields})


def link(url):
    return {"type": "text_link", "offset": 3, "length": 4, "url": url}


def test_hidden_links_and_a_public_source_are_kept():
    request = read_post(
        [
            message(
                text="😀 Read this",
                entities=[link("https://news.example/a"), link("tg://user?id=1")],
                link_preview_options={"url": "https://news.example/preview"},
                forward_origin={"type": "channel", "date": 1, "chat": CHANNEL, "message_id": 55},
            )
        ]
    )
    assert request.text == "😀 Read this"
    assert request.links == ["https://news.example/a", "https://news.example/preview", "https://t.me/town_news/55"]


def test_a_visible_address_and_a_private_channel_add_no_link():
    origin = {"type": "channel", "date": 1, "chat": {"id": -1, "type": "channel"}, "message_id": 55}
    address = "https://news.example/a"
    post = message(text=f"See {address}", link_preview_options={"url": address}, forward_origin=origin)
    assert read_post([post]).links == []


def test_an_album_joins_its_distinct_captions():
    linked = message(photo=PHOTO, caption="😀 Look", caption_entities=[link("https://news.example/a")])
    request = read_post([message(photo=PHOTO), linked, linked, message(photo=PHOTO, caption="More")])
    assert (request.text, request.links) == ("😀 Look\n\nMore", ["https://news.example/a"])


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
    request = read_post([message(rich_message={"blocks": blocks})])
    assert request.text == "News\nThe pool closes 😢\nIn May\nWhy\nNo money\nCost, £5m\nBudget\nThe pool"
    assert request.links == ["https://news.example/a"]
