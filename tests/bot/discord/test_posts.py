import pytest

pytestmark = pytest.mark.usefixtures("running")


async def test_a_snapshot_gives_its_content_embeds_and_hidden_links(discord, core):
    embeds = [
        {
            "type": "rich",
            "title": "Pool to close",
            "url": "https://news.example/a",
            "description": "Says [the mayor](https://news.example/Mayor_(town))",
            "fields": [{"name": "When", "value": "May"}],
        },
        {"type": "gifv", "title": "Shocked cat", "url": "https://gifs.example/cat"},
    ]
    await discord.forward("Look [here](<https://blog.example/b>)", embeds=embeds)
    await discord.next_reply()
    [request] = core.requests
    assert request.text == "Look here\n\nPool to close\n\nSays the mayor\n\nWhen: May"
    assert request.links == ["https://news.example/a", "https://blog.example/b", "https://news.example/Mayor_(town)"]


async def test_a_post_built_of_components_is_read(discord, core):
    await discord.forward(components=[{"type": 17, "components": [{"type": 10, "content": "The pool closes"}]}])
    await discord.next_reply()
    assert core.requests[0].text == "The pool closes"


async def test_markdown_is_removed_and_look_alikes_are_kept(discord, core):
    kept = "-5 degrees, 5*3*2, a_b_c and https://news.example/_a_/b"
    expected = {
        "# News\n> The **pool _really_ closes** ||today||": "News\nThe pool really closes today",
        "@everyone <@12> <:wow:34> See <https://news.example/a>": "See https://news.example/a",
        kept: kept,
    }
    for markdown in expected:
        await discord.send(markdown)
        await discord.next_reply()
    assert [request.text for request in core.requests] == list(expected.values())
