"""The real `factstop run`, between loopback servers for both platforms, search and the feeds."""

import asyncio
import os
import sys

from retrieval.records import Evidence
from tests.fakes.chat import pointing_at
from tests.fakes.discord import FakeDiscord
from tests.fakes.feeds import FeedSite, claim_review, data_feed
from tests.fakes.search import FakeSearch
from tests.fakes.telegram import FakeTelegram

START_S = 180
POOL = "Eastwick's council has voted to close the town's swimming pool"
SEAWATER = "Drinking seawater cures asthma"
RESULTS = [
    Evidence("No, Eastwick's council did not vote to close the pool", url="https://a.example/1"),
    Evidence("Eastwick pool is not closing", "Councillors voted to keep it open.", "https://b.example/2"),
    *(Evidence(f"Eastwick swimmers win {n} medals", url=f"https://c{n}.example/") for n in (2, 3, 4)),
]


async def test_both_bots_answer_from_search_and_from_the_first_sync(home):
    async with FakeTelegram() as telegram, FakeDiscord() as discord, FakeSearch() as web:
        web.results["searxng"] = RESULTS
        with FeedSite() as site:
            settings = {
                **pointing_at(telegram, discord, web),
                "FACTSTOP_FEED_URL": site.serve("/feed", data_feed(claim_review("https://checks.example/1", SEAWATER))),
                "FACTSTOP_RSS_URLS": "none",
                "FACTSTOP_CRED1_URL": site.serve("/cred", "domain,category\nfakes.example,fake\n"),
                "FACTSTOP_IFCN_URL": site.serve("/ifcn", "checks.example\n"),
            }
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "bot.cli", "run", env=os.environ | settings, stderr=asyncio.subprocess.PIPE
            )
            try:
                async with asyncio.timeout(START_S):
                    log = await process.stderr.readuntil(b"Library sync: 1 added")
                    for platform in (telegram, discord):
                        await platform.ready.wait()
                        await platform.forward(POOL)
                        reply = await platform.next_verdict()
                        assert "Likely false" in reply.text
                        assert "Read 2 of 5 sources, then stopped" in reply.text
                        assert [item.title in reply.text for item in RESULTS] == [True] * 2 + [False] * 3
                        await platform.forward(SEAWATER)
                        assert "rated this False" in (await platform.next_verdict()).text
            finally:
                process.terminate()
                _, rest = await process.communicate()
    assert process.returncode == 0
    assert not any(secret.encode() in log + rest for secret in (telegram.token, discord.token, "Eastwick"))
