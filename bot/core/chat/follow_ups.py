"""Mends earlier replies after a correction, and tells those who wait for a fact-check."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.chat.messenger import UndeliverableError
from bot.core.chat.outbox import Outbox
from bot.core.checker import Basis, Checker, CheckRequest, CheckResult, Occasion, RefusedError, Search, key_of
from bot.core.compose import compose
from bot.core.compose_public import compose_public
from bot.core.language import phrase, say, speaking
from bot.core.reply import Reply, line
from bot.store.checks import request_again
from bot.store.follow_ups import FollowUpStore, Recheck
from bot.store.tables.checks import CheckRow
from inference.labels import Verdict

PATIENCE_S = 10  # What fails now is tried again in the next round.

_EDITED = phrase("✏️ This answer was changed after a review.")
_CORRECTED = phrase("✏️ An answer that you asked for or flagged has been corrected.")
_APPEARED = phrase("🔔 You asked to be told: that claim has now been checked.")


@dataclass(frozen=True)
class FollowUps:
    checker: Checker
    outbox: Outbox
    store: FollowUpStore

    async def mend_replies(self) -> None:
        """The post is checked afresh, as its other claims and a withdrawn correction bear on the answer too."""
        for recheck in await self.store.rechecks():
            with suppress(RefusedError):
                await self._mend(recheck)
            await self.store.finish_recheck(recheck)

    async def look_for_fact_checks(self) -> None:
        watches, revision = await self.store.watches_behind()
        for watch, check in watches:
            found = await self.checker.check(request_again(check, Occasion.WATCH, Search.NEVER))
            is_settled = found.basis in (Basis.FACT_CHECK, Basis.CORRECTION) and found.verdict is not Verdict.UNVERIFIED
            if is_settled:
                request = request_again(check, Occasion.FOLLOW_UP, Search.NEVER)
                with speaking(watch.language):
                    await self._tell(watch.member_id, _APPEARED, check, request, await self.checker.check(request))
            await self.store.settle_watch(watch, None if is_settled else revision)

    async def _mend(self, recheck: Recheck) -> None:
        check = recheck.check
        request = request_again(check, Occasion.FOLLOW_UP)
        result = await self.checker.check(request)
        shows = _shown_by(result)
        for sent in recheck.replies:
            if shows == (sent.edited_to or f"{check.verdict} {check.correction_id}"):
                continue
            sent.edited_to = shows
            with speaking(sent.language), suppress(UndeliverableError):
                edited = compose_public(say(_EDITED), result, request) if sent.is_public else _under(_EDITED, result)
                await self.outbox.rewrite(sent, edited)
        if not recheck.is_news or result.verdict == check.verdict:
            return
        asked = {check.member_id: check.language} if check.occasion == Occasion.ASKED and check.member_id else {}
        for member_id, language in (recheck.flaggers | asked).items():
            with speaking(language):
                await self._tell(member_id, _CORRECTED, check, request, result)

    async def _tell(
        self, member_id: int, lead: str, check: CheckRow, request: CheckRequest, result: CheckResult
    ) -> None:
        news = f"{result.rumour}:{result.verdict}"
        if await self.store.was_told(member_id, news):
            return
        # A group's post is not shown in a private chat.
        is_own = check.is_private and check.member_id == member_id
        reply = _under(lead, result) if is_own else compose_public(say(lead), result, request, names_claim=True)
        with suppress(UndeliverableError):
            chat = await self.outbox.messenger.private_chat(member_id)
            pages = await self.outbox.send(chat, reply, key_of(f"{news} {member_id}"), PATIENCE_S)
            await self.outbox.remember(check.id, pages, is_public=not is_own, edited_to=_shown_by(result))
        await self.store.mark_told(member_id, news)


def _shown_by(result: CheckResult) -> str:
    return f"{result.verdict} {result.correction.id if result.correction else None}"


def _under(lead: str, result: CheckResult) -> Reply:
    reply = compose(result)
    return Reply((line(say(lead)), (), *reply.lines), reply.buttons)
