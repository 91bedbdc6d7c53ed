"""The promise that a question is answered: it is saved first, and any process takes up what another left."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from bot.core.chat.events import Question
from bot.core.errors import logged
from bot.core.waiting import GRACE_S, PASSING_FAULTS, cancel, every, patiently
from bot.store.questions import HOLD, QuestionStore

MAX_RUNNING = 64  # The rest wait in the database.
MAX_CRASHES = 2
SAVE_PATIENCE_S = 3
FINISH_PATIENCE_S = 600
LOOK_EVERY_S = 1.0
ALBUM_QUIET_S = 1.0  # An album has no end marker.

log = logging.getLogger(__name__)

type Handle[Returned] = Callable[[Question], Awaitable[Returned]]


class Inbox:
    def __init__(self, store: QuestionStore, answer: Handle[bool], apologise: Handle[None]) -> None:
        self._store, self._answer, self._apologise = store, answer, apologise
        self._running: dict[str, asyncio.Task[None]] = {}
        self._saving = 0
        self._suspect = ""
        self._has_backlog = False
        self._is_open = False
        self._joining_album = asyncio.Lock()
        self._taking = asyncio.Lock()

    async def put(self, question: Question) -> bool:
        """Once this returns, the platform may be told that the question has arrived. False if it was known already."""
        starting = self._is_open and not self._has_backlog and len(self._running) + self._saving < MAX_RUNNING
        self._saving += 1
        try:
            is_new = await patiently(partial(self._save, question, starting), SAVE_PATIENCE_S)
        except PASSING_FAULTS:
            log.warning("A question could not be saved, so it is answered before it is acknowledged")
            with logged("An answer"):
                await self._answer(question)
            return True
        finally:
            self._saving -= 1
        if is_new and starting and not self._is_open:
            with logged("Handing a question back"):
                await self._store.hand_back([question.key])
        elif is_new and starting:
            self._start(question, self._answer)
        elif is_new:
            self._has_backlog = True
        return is_new

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """On leaving, questions have `GRACE_S` to finish, and are then handed back."""
        self._is_open = True
        holding = asyncio.create_task(every(HOLD.total_seconds() / 4, self._hold))
        looking = asyncio.create_task(every(LOOK_EVERY_S, self._take_waiting))
        try:
            yield
        finally:
            self._is_open = False
            async with self._taking:
                looking.cancel()
            if self._running:
                await asyncio.wait(self._running.values(), timeout=GRACE_S)
            unfinished = dict(self._running)
            await cancel(holding, looking, *unfinished.values())
            if unfinished:
                with logged("Handing questions back"):
                    await self._store.hand_back(unfinished)

    async def _save(self, question: Question, starting: bool) -> bool:
        if not question.is_album:
            return await self._store.add(question, starting=starting)
        async with self._joining_album:
            return await self._store.add(question, starting=starting)

    async def _hold(self) -> None:
        if self._running:
            await self._store.hold(list(self._running))

    async def _take_waiting(self) -> None:
        async with self._taking:
            if self._is_open and (room := MAX_RUNNING - len(self._running)) > 0:
                waiting = await self._store.take(room, interrupted=False)
                self._has_backlog = len(waiting) == room
                for question, _ in waiting:
                    self._start(question, self._answer)
            # One at a time, so that a second crash tells which of them is the cause.
            if self._is_open and self._suspect not in self._running:
                for question, crashes in await self._store.take(1, interrupted=True):
                    self._suspect = question.key
                    self._start(question, self._answer if crashes < MAX_CRASHES else self._set_aside)

    def _start(self, question: Question, handle: Handle[bool]) -> None:
        # Its hold may have lapsed while the database was away.
        if question.key not in self._running:
            self._running[question.key] = asyncio.create_task(self._see_through(question, handle))

    async def _see_through(self, question: Question, handle: Handle[bool]) -> None:
        is_final = False
        with logged("An answer"):
            is_final = await handle(await self._whole(question) if question.is_album else question)
        with logged("Closing a question"):
            finish = partial(self._store.finish, question, frees_key=question.is_press and not is_final)
            await patiently(finish, FINISH_PATIENCE_S)
        del self._running[question.key]
        if self._has_backlog or question.key == self._suspect:
            with logged("Taking questions"):
                await self._take_waiting()

    async def _whole(self, album: Question) -> Question:
        while True:
            await asyncio.sleep(ALBUM_QUIET_S)
            latest = await patiently(partial(self._store.get, album.key), FINISH_PATIENCE_S)
            if latest is None or latest == album:
                return album
            album = latest

    async def _set_aside(self, question: Question) -> bool:
        log.error("Check %s was under way in two crashes, and is set aside", question.check_id)
        await self._store.set_aside(question.key)
        await self._apologise(question)
        return True
