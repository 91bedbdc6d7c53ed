"""One question's way from the inbox to its reply. It ends in something to say, whatever fails."""

import asyncio
import logging
from dataclasses import dataclass
from functools import partial

from structlog.contextvars import bound_contextvars

from bot.core import phrases
from bot.core.chat.allowance import Allowance
from bot.core.chat.events import Content, Origin, Question
from bot.core.chat.messenger import Messenger, UndeliverableError
from bot.core.chat.outbox import Outbox
from bot.core.chat.tongues import Tongues
from bot.core.checker import MAX_PICTURES, Checker, CheckRequest, CheckResult, Platform, RefusedError
from bot.core.compose import compose
from bot.core.errors import logged
from bot.core.language import say, speaking
from bot.core.notes import PASSING, Note
from bot.core.reply import Reply
from bot.core.waiting import patiently

OUTAGE_PATIENCE_S = 600

log = logging.getLogger(__name__)


async def request_for(platform: Platform, origin: Origin, content: Content, messenger: Messenger) -> CheckRequest:
    async def download(picture: str) -> bytes:
        try:
            return await messenger.download(picture)
        except UndeliverableError:
            return b""  # The reply says that it could not be opened, and the text is still checked.

    return CheckRequest(
        text=content.text,
        links=content.links,
        source=content.source,
        pictures=await asyncio.gather(*map(download, content.pictures[:MAX_PICTURES])),
        platform=platform,
        chat_id=origin.address.chat_id if origin.in_group else 0,
        member_id=origin.member_id,
        is_private=origin.is_private,
    )


@dataclass(frozen=True)
class Answerer:
    platform: Platform
    checker: Checker
    outbox: Outbox
    allowance: Allowance
    tongues: Tongues

    async def answer(self, question: Question) -> bool:
        """False if asking again later could get a better answer."""
        origin = question.origin
        language = await self.tongues.of(origin)
        with bound_contextvars(check=question.check_id), speaking(language):
            if refusal := self.allowance.spend(origin):
                if self.allowance.may_refuse_aloud(origin):
                    await self._deliver(question, Reply.plain(refusal))
            elif not question.content.is_readable:
                await self._deliver(question, Reply.plain(say(phrases.NO_TEXT)))
            else:
                return await self._check_and_reply(question, language)
        return False

    async def apologise(self, question: Question) -> None:
        with speaking(await self.tongues.of(question.origin)):
            await self._deliver(question, Reply.plain(say(phrases.SET_ASIDE)))

    async def _check_and_reply(self, question: Question, language: str) -> bool:
        with logged("A check"):
            try:
                async with self.outbox.messenger.typing(question.origin.address):
                    result = await patiently(partial(self._check, question, language), OUTAGE_PATIENCE_S)
            except RefusedError as refusal:
                await self._deliver(question, Reply.plain(str(refusal)))
                return True
            with speaking(language, result.language):
                await self._deliver(question, compose(result), result.id)
            return PASSING.isdisjoint(result.notes)
        await self._deliver(question, Reply.plain(say(phrases.FAILED)))
        return False

    async def _check(self, question: Question, language: str) -> CheckResult:
        request = await request_for(self.platform, question.origin, question.content, self.outbox.messenger)
        asked = {"id": question.check_id, "search": question.search, "language": language}
        result = await self.checker.check(request.model_copy(update=asked))
        return result.noting(Note.MEDIA_NOT_READ) if question.content.has_other_media else result

    async def _deliver(self, question: Question, reply: Reply, check_id: str = "") -> None:
        try:
            pages = await self.outbox.send(question.origin.address, reply, question.check_id)
        except UndeliverableError:
            log.warning("The platform refused a reply for good")
        else:
            await self.outbox.remember(check_id, pages, is_public=False)
