"""The core around a scripted checker, and replies to render. The tests of both adapters use them."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from hypothesis import strategies as st
from sqlmodel import Session, select

from bot.chat_wiring import open_conversation
from bot.core.checker import Basis, CheckResult, CitedFactCheck, Examined
from bot.core.compose import vote_buttons
from bot.core.desk import Desk
from bot.core.reply import Reply, Span
from bot.settings import Settings
from bot.store.checks import CheckStore
from inference.labels import Stance, Verdict

CHECK_ID = "0123456789abcdef" * 2
CLAIM = "Eastwick's council has voted to close the pool"
SOURCES = [("Council keeps pool open", "https://news.example/pool"), ("Pool funded", "https://eastwick.example/a")]
FACT_CHECK = CitedFactCheck(
    title="No, it stays open",
    url="https://checks.example/1",
    publisher="Checks",
    rating="False",
    claim="The pool will shut",
)
RATED = {"basis": Basis.FACT_CHECK, "fact_checks": [FACT_CHECK]}
SLOW = "A slow post"
WAIT_S = 30


class ScriptedCore:
    """The real core around a checker that calls every post false. A check of `SLOW` waits for `release`."""

    def __init__(self, engine, **settings):
        self.engine = engine
        self.settings = Settings().model_copy(update=settings)
        self.desk = Desk(self, CheckStore(engine))
        self.sources = SOURCES
        self.changes = {}  # To the result, such as `RATED`.
        self.error = None
        self.requests = []
        self.slow_started = asyncio.Event()
        self.release = asyncio.Event()

    def opener(self, platform):
        return partial(open_conversation, self.settings, self.engine, self.desk, platform)

    async def check(self, request):
        self.requests.append(request)
        if request.text == SLOW:
            self.slow_started.set()
            await self.release.wait()
        if self.error:
            raise self.error
        about = request.text or "What a picture says"
        return CheckResult(
            verdict=Verdict.FALSE,
            basis=Basis.EVIDENCE,
            confidence=0.94,
            claims=[about],
            about=about,
            examined=[Examined(title=title, url=url, stance=Stance.DISPUTES) for title, url in self.sources],
            available=len(self.sources) + 6,
        ).but(**self.changes)

    def rows(self, table):
        with Session(self.engine) as session:
            return session.exec(select(table)).all()


async def soon(awaitable):
    """Only so that a broken test ends."""
    return await asyncio.wait_for(awaitable, WAIT_S)


async def until(condition):
    async with asyncio.timeout(WAIT_S):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@asynccontextmanager
async def serving(bot, core):
    """Yields the stop event. Leaving the block waits for every reply in flight."""
    stop = asyncio.Event()
    task = asyncio.create_task(bot.serve(core.opener(bot.platform), stop))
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
    lambda lines, times: Reply(((Span("Heading"),), *lines * times), vote_buttons(CHECK_ID)),
    st.lists(_lines, max_size=5),
    st.sampled_from([1, 1, 4]),
)


def visible(text):
    """Without what may change where a page breaks, or cannot be encoded."""
    return "".join(text.encode(errors="replace").decode().replace("\N{WORD JOINER}", "").split())
