"""What the fake platforms share."""

import asyncio
from dataclasses import replace

from tests.fakes.servers import free_port

WAIT_S = 60  # Only so that a broken test ends.


class Replies:
    """For a platform that puts the bot's messages on the queue `sent`, and in `answers` under what they answer."""

    async def answer_to(self, asked, wait_s=WAIT_S):
        """The bot's first answer to that message or interaction. `answers[asked]` has them all."""
        async with asyncio.timeout(wait_s):
            while not self.answers[asked]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return self.answers[asked][0]

    async def next_reply(self, wait_s=WAIT_S):
        """The bot's next message, to any member."""
        return await asyncio.wait_for(self.sent.get(), wait_s)

    async def next_verdict(self, wait_s=WAIT_S):
        """The messages up to the vote buttons, joined. For one member at a time."""
        whole = await self.next_reply(wait_s)
        while not whole.buttons:
            more = await self.next_reply(wait_s)
            text, links = f"{whole.text}\n{more.text}", whole.links + more.links
            whole = replace(whole, text=text, links=links, buttons=more.buttons)
        return whole


def pointing_at(telegram, discord, web):
    """Settings that leave `factstop run` nothing to reach but these."""
    return {
        "TELEGRAM_TOKEN": telegram.token,
        "DISCORD_TOKEN": discord.token,
        "FACTSTOP_TELEGRAM_API_URL": telegram.api_url,
        "FACTSTOP_DISCORD_API_URL": discord.api_url,
        "FACTSTOP_DISCORD_GATEWAY_URL": discord.gateway_url,
        "FACTSTOP_OFFLINE": "0",
        "FACTSTOP_OPEN_LINKS": "0",
        "FACTSTOP_SYNC_HOURS": "0",
        "PORT": str(free_port()),
        "FACTSTOP_KEYLESS_SEARCH": "none",
        "FACTSTOP_SEARXNG_URL": web.url,
        "FACTSTOP_BRAVE_KEY": "",
        "FACTSTOP_GOOGLE_KEY": "",
    }
