"""A stand-in for the core, and replies to render. The tests of both adapters use them."""

import asyncio
from contextlib import asynccontextmanager

from hypothesis import strategies as st

from bot.core.checker import Basis, CheckResult, Examined
from bot.core.conversation import Conversation
from bot.core.reply import Reply, Span
from inference.labels import Stance, Verdict

CHECK_ID = "0123456789abcdef" * 2
CLAIM = "Eastwick's council has voted to close the pool"
SOURCES = [("Council keeps pool open", "https://news.example/pool"), ("Pool funded", "https://eastwick.example/a")]
SLOW = "A slow post"
WAIT_S = 30


class ScriptedCore:
    """Calls every post false. A check of `SLOW` waits for `release`."""

    def __init__(self):
        self.conversation = Conversation(self, self)
        self.sources = SOURCES
        self.error = None
        self.requests = []
        self.votes = []
        self.slow_started = asyncio.Event()
        self.release = asyncio.Event()

    async def check(self, request):
        self.requests.append(request)
        if request.text == SLOW:
            self.slow_started.set()
            await self.release.wait()
        if self.error:
            raise self.error
        return CheckResult(
            verdict=Verdict.FALSE,
            basis=Basis.EVIDENCE,
            confidence=0.94,
            about=request.text,
            examined=[Examined(title=title, url=url, stance=Stance.DISPUTES) for title, url in self.sources],
            available=len(self.sources) + 6,
            id=CHECK_ID,
        )

    async def cast(self, check_id, platform, member_id, *, helpful):
        self.votes.append((check_id, platform, member_id, helpful))
        return True


async def soon(awaitable):
    """Only so that a broken test ends."""
    return await asyncio.wait_for(awaitable, WAIT_S)


@asynccontextmanager
async def serving(bot, core):
    """Yields the stop event. Leaving the block waits for every reply in flight."""
    stop = asyncio.Event()
    task = asyncio.create_task(bot.serve(core.conversation, stop))
    try:
        yield stop
    finally:
        stop.set()
        await soon(task)


_TRAPS = [*"*_~|`[]()<>\\#-:@ \n😀é", "**", "||", "~~", "](", "<@1>", "@someone", "# ", "https://a.example", "\ud83d"]
_short_texts = st.lists(st.sampled_from(_TRAPS) | st.text(max_size=8), max_size=8).map("".join)
_texts = st.builds(lambda text, times: text * times, _short_texts, st.sampled_from([1, 1, 1, 1, 20, 400]))
_addresses = st.just("") | _texts.map("https://news.example/{}".format)
_spans = st.builds(Span, _texts, st.booleans(), _addresses)
_lines = st.lists(_spans, max_size=3).map(tuple)
replies = st.builds(
    lambda lines, times: Reply(((Span("Heading"),), *lines * times), CHECK_ID),
    st.lists(_lines, max_size=5),
    st.sampled_from([1, 1, 4]),
)


def visible(text):
    """Without what may change where a page breaks, or cannot be encoded."""
    return "".join(text.encode(errors="replace").decode().replace("\N{WORD JOINER}", "").split())
