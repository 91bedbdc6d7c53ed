"""A group message's way through auto-check. Nothing here is saved first: a lost auto-check harms nobody."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from weakref import WeakValueDictionary

from bot.core.chat.answering import request_for
from bot.core.chat.events import Address, Origin, Overheard
from bot.core.chat.messenger import UndeliverableError
from bot.core.checker import Checker, CheckRequest, CheckResult, Occasion, Platform, RefusedError
from bot.core.errors import logged
from bot.core.groups.policy import ACTIONS, Outcome, decide, reason_not_to_look, search_for
from bot.core.groups.settings import GroupSettings
from bot.core.groups.speaking import Speaker
from bot.core.language import speaking
from bot.core.waiting import every, patiently
from bot.store.access import now
from bot.store.groups import GroupStore
from bot.store.tallies import TallyStore
from bot.store.turns import TurnStore
from inference.chat_filter import ChatFilter

LATE = timedelta(minutes=2)
AT_ONCE = 4  # All that a member's question can find ahead of it in a queue.
AT_ONCE_IN_A_GROUP = 2
MAX_WAITING = 500
MAX_WAITING_IN_A_GROUP = 20
MAX_WAITING_OF_A_MEMBER = 10
TALLY_EVERY_S = 10


class AutoCheck:
    def __init__(
        self,
        platform: Platform,
        checker: Checker,
        speaker: Speaker,
        groups: GroupStore,
        turns: TurnStore,
        tallies: TallyStore,
        chat_filter: ChatFilter,
    ) -> None:
        self._platform, self._checker, self._speaker = platform, checker, speaker
        self._groups, self._turns, self._tallies, self._chat_filter = groups, turns, tallies, chat_filter
        self._room = asyncio.Semaphore(AT_ONCE)
        self._room_of_group: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._tasks: dict[asyncio.Task[object], Origin] = {}
        self._acting: set[asyncio.Task[object] | None] = set()
        self._outcomes: Counter[tuple[int, Outcome]] = Counter()

    async def overhear(self, message: Overheard) -> None:
        post = message.origin.address
        settings = await self._groups.settings(post.chat_id)
        if not (settings.is_on or message.is_edit):
            return
        quiet = self._reason_not_to_look(message, settings)
        if quiet and not message.is_edit:
            self._outcomes[post.chat_id, quiet] += 1
            return
        # A verdict on the old words must not stand under the new ones. One that is on its way is taken back after.
        earlier = [task for task, origin in self._tasks.items() if origin.address == post]
        for task in set(earlier) - self._acting:
            task.cancel()
        task = asyncio.create_task(self._see_to(message, settings, quiet, earlier))
        self._tasks[task] = message.origin
        task.add_done_callback(self._forget)

    async def save_tallies(self) -> None:
        if counts := self._outcomes:
            self._outcomes = Counter()
            await self._tallies.tally(counts, now().date())

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        tallying = asyncio.create_task(every(TALLY_EVERY_S, self.save_tallies))
        try:
            yield
        finally:
            # Only once: they may have a note to take back.
            for task in (tasks := [tallying, *self._tasks]):
                task.cancel()
            await asyncio.wait(tasks)
            with logged("Saving tallies"):
                await self.save_tallies()

    def _reason_not_to_look(self, message: Overheard, settings: GroupSettings) -> Outcome | None:
        origin = message.origin
        if not settings.is_on:
            return Outcome.OUT_OF_SCOPE
        if quiet := reason_not_to_look(settings, origin.section_id, message.content, self._chat_filter):
            return quiet
        senders = [each.member_id for each in self._tasks.values() if each.address.chat_id == origin.address.chat_id]
        is_full = len(senders) >= MAX_WAITING_IN_A_GROUP or senders.count(origin.member_id) >= MAX_WAITING_OF_A_MEMBER
        return Outcome.TOO_BUSY if is_full or len(self._tasks) >= MAX_WAITING else None

    def _forget(self, task: asyncio.Task[object]) -> None:
        del self._tasks[task]
        self._acting.discard(task)

    async def _see_to(
        self, message: Overheard, settings: GroupSettings, quiet: Outcome | None, earlier: list[asyncio.Task[object]]
    ) -> None:
        if earlier:
            await asyncio.wait(earlier)
        outcome = Outcome.FAILED
        with logged("Auto-check"):
            if quiet:
                await self._withdraw(message.origin.address, unless_about="")
            outcome = quiet or await self._in_time(message, settings)
        if settings.is_on:
            self._outcomes[message.origin.address.chat_id, outcome] += 1

    async def _in_time(self, message: Overheard, settings: GroupSettings) -> Outcome:
        post, may_be_outdated = message.origin.address, message.is_edit
        room_of_group = self._room_of_group.setdefault(post.chat_id, asyncio.Semaphore(AT_ONCE_IN_A_GROUP))
        try:
            async with asyncio.timeout((message.sent_at + LATE - now()).total_seconds()):
                async with room_of_group, self._room:
                    request = await self._request(message, settings)
                    result = await self._checker.check(request)
                # Admins may have changed their minds meanwhile.
                settings = await self._groups.settings(post.chat_id)
                is_wanted = settings.is_on and settings.covers(message.origin.section_id)
                action = decide(settings, request, result) if is_wanted else Outcome.OUT_OF_SCOPE
                if action not in ACTIONS:
                    return action
                self._acting.add(asyncio.current_task())
                if may_be_outdated:
                    await self._withdraw(post, unless_about=result.rumour)
                    may_be_outdated = False
                with speaking(settings.language, result.language):
                    return await self._act(action, post, settings, request, result)
        except TimeoutError:
            return Outcome.TOO_LATE
        except RefusedError:
            return Outcome.FAILED
        finally:
            if may_be_outdated:
                await self._withdraw(post, unless_about="")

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
        if quiet := await self._turns.take_turn(post.chat_id, result.rumour, cool_down, is_report=is_report):
            return quiet
        speaker = self._speaker
        do = {Outcome.REPLIED: speaker.reply, Outcome.REACTED: speaker.react, Outcome.REPORTED: speaker.report}[action]
        try:
            await do(post, request, result)
        except BaseException as error:  # Being late too: the rumour's next post must still be answered.
            await self._turns.give_turn_back(post.chat_id, result.rumour, is_report=is_report)
            if not isinstance(error, UndeliverableError):
                raise
            return Outcome.NOWHERE_TO_REPORT if is_report else Outcome.NOT_ALLOWED
        return action

    async def _withdraw(self, post: Address, unless_about: str) -> None:
        """Or an edit could leave "False" standing under true news."""
        outbox = self._speaker.outbox
        await self._turns.drop_reports(post, unless_about)
        for sent, check in await outbox.store.replies_under(post.chat_id, post.message_id):
            if check.rumour != unless_about:
                await patiently(partial(outbox.remove, sent), LATE.total_seconds())
                await self._turns.end_cool_down(post.chat_id, check.rumour)
