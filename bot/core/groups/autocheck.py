"""A group message's way through auto-check. Nothing here is saved first: a lost auto-check harms nobody."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from bot.core.chat.answering import request_for
from bot.core.chat.events import Address, Overheard
from bot.core.chat.messenger import UndeliverableError
from bot.core.checker import Checker, CheckRequest, CheckResult, Occasion, Platform, RefusedError
from bot.core.errors import logged
from bot.core.groups.policy import ACTIONS, Outcome, decide, reason_not_to_look, search_for
from bot.core.groups.settings import GroupSettings
from bot.core.groups.speaking import Speaker
from bot.core.language import speaking
from bot.core.waiting import every
from bot.store.access import now
from bot.store.groups import GroupStore
from inference.chat_filter import ChatFilter

LATE = timedelta(minutes=2)
AT_ONCE = 4  # All that a member's question can find ahead of it in a queue.
MAX_WAITING = 500
MAX_WAITING_IN_A_GROUP = 20
TALLY_EVERY_S = 10


class AutoCheck:
    def __init__(
        self, platform: Platform, checker: Checker, speaker: Speaker, groups: GroupStore, chat_filter: ChatFilter
    ) -> None:
        self._platform, self._checker, self._speaker = platform, checker, speaker
        self._groups, self._chat_filter = groups, chat_filter
        self._room = asyncio.Semaphore(AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: Counter[int] = Counter()
        self._latest: dict[Address, asyncio.Task[None]] = {}
        self._outcomes: Counter[tuple[int, Outcome]] = Counter()

    async def overhear(self, message: Overheard) -> None:
        post = message.origin.address
        settings = await self._groups.settings(post.chat_id)
        if not settings.is_on:
            return
        quiet = reason_not_to_look(settings, message.origin.section_id, message.content, self._chat_filter)
        if not quiet and (len(self._tasks) >= MAX_WAITING or self._waiting[post.chat_id] >= MAX_WAITING_IN_A_GROUP):
            quiet = Outcome.TOO_BUSY
        if quiet and not message.is_edit:
            self._outcomes[post.chat_id, quiet] += 1
            return
        # A verdict on the old words must not be posted under the new ones.
        if earlier := self._latest.get(post):
            earlier.cancel()
        task = self._latest[post] = asyncio.create_task(self._see_to(message, settings, quiet))
        self._tasks.add(task)
        self._waiting[post.chat_id] += 1
        task.add_done_callback(lambda _: self._forget(post, task))

    async def save_tallies(self) -> None:
        if counts := self._outcomes:
            self._outcomes = Counter()
            await self._groups.tally(counts, now().date())

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        tallying = asyncio.create_task(every(TALLY_EVERY_S, self.save_tallies))
        try:
            yield
        finally:
            for task in (tasks := [tallying, *self._tasks]):
                task.cancel()
            await asyncio.wait(tasks)
            with logged("Saving tallies"):
                await self.save_tallies()

    def _forget(self, post: Address, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        self._waiting -= Counter([post.chat_id])
        if self._latest.get(post) is task:
            del self._latest[post]

    async def _see_to(self, message: Overheard, settings: GroupSettings, quiet: Outcome | None) -> None:
        outcome = Outcome.FAILED
        with logged("Auto-check"):
            if quiet:
                await self._withdraw(message.origin.address, unless_about="")
            outcome = quiet or await self._in_time(message, settings)
        self._outcomes[message.origin.address.chat_id, outcome] += 1

    async def _in_time(self, message: Overheard, settings: GroupSettings) -> Outcome:
        post, rumour = message.origin.address, ""
        try:
            async with asyncio.timeout((message.sent_at + LATE - now()).total_seconds()):
                async with self._room:
                    request = await self._request(message, settings)
                    result = await self._checker.check(request)
                # Admins may have changed their minds meanwhile.
                settings = await self._groups.settings(post.chat_id)
                action = decide(settings, result) if settings.is_on else Outcome.OUT_OF_SCOPE
                if action not in ACTIONS:
                    return action
                rumour = result.rumour
                with speaking(settings.language, result.language):
                    return await self._act(action, post, settings, request, result)
        except TimeoutError:
            return Outcome.TOO_LATE
        except RefusedError:
            return Outcome.FAILED
        finally:
            if message.is_edit:
                await self._withdraw(post, unless_about=rumour)

    async def _request(self, message: Overheard, settings: GroupSettings) -> CheckRequest:
        if now() > message.sent_at + LATE:
            raise TimeoutError
        request = await request_for(self._platform, message.origin, message.content, self._speaker.outbox.messenger)
        search = search_for(settings, message.content)
        return request.model_copy(update={"occasion": Occasion.AUTO, "search": search, "language": settings.language})

    async def _act(
        self, action: Outcome, post: Address, settings: GroupSettings, request: CheckRequest, result: CheckResult
    ) -> Outcome:
        is_report, cool_down = action is Outcome.REPORTED, timedelta(hours=settings.cool_down_hours)
        if quiet := await self._groups.take_turn(post.chat_id, result.rumour, cool_down, is_report=is_report):
            return quiet
        speaker = self._speaker
        do = {Outcome.REPLIED: speaker.reply, Outcome.REACTED: speaker.react, Outcome.REPORTED: speaker.report}[action]
        try:
            await do(post, request, result)
        except UndeliverableError:
            await self._groups.give_turn_back(post.chat_id, result.rumour, is_report=is_report)
            return Outcome.NOWHERE_TO_REPORT if is_report else Outcome.NOT_ALLOWED
        return action

    async def _withdraw(self, post: Address, unless_about: str) -> None:
        """Or an edit could leave "False" standing under true news."""
        outbox = self._speaker.outbox
        await self._groups.drop_reports(post, unless_about)
        for sent, check in await outbox.store.replies_under(post.chat_id, post.message_id):
            if check.rumour != unless_about:
                with suppress(UndeliverableError):
                    await outbox.remove(sent)
                await self._groups.give_turn_back(post.chat_id, check.rumour, is_report=False)
