"""Mends earlier replies after a correction, and tells those who wait for a fact-check."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from cachetools import TTLCache

from bot.core.chat.messenger import UndeliverableError
from bot.core.chat.outbox import Outbox, is_reaction
from bot.core.checker import Basis, Checker, CheckRequest, CheckResult, Occasion, RefusedError, Search, key_of
from bot.core.compose import compose
from bot.core.compose_public import compose_public, mute_button
from bot.core.errors import logged
from bot.core.groups.policy import MISLEADING
from bot.core.groups.speaking import report_buttons
from bot.core.language import phrase, say, speaking
from bot.core.reply import Buttons, Reply, line
from bot.store.checks import request_again
from bot.store.follow_ups import FollowUpStore, Recheck
from bot.store.tables.chats import SentRow, WatchRow
from bot.store.tables.checks import CheckRow
from inference.labels import Verdict

PATIENCE_S = 10
REST_S = 120  # What fails waits this long, and holds up nothing else.
MAX_RESTING = 2000

_EDITED = phrase("✏️ This answer was changed after a review.")
_CORRECTED = phrase("✏️ An answer that you asked for or flagged has been corrected.")
_APPEARED = phrase("🔔 You asked to be told: that claim has now been checked.")


@dataclass(frozen=True)
class FollowUps:
    checker: Checker
    outbox: Outbox
    store: FollowUpStore
    _resting: TTLCache[str, bool] = field(default_factory=partial(TTLCache, MAX_RESTING, REST_S))

    async def mend_replies(self) -> None:
        """The post is checked afresh, as its other claims and a withdrawn correction bear on the answer too."""
        for recheck in await self.store.rechecks(list(self._resting)):
            with self._on_its_own(recheck.check):
                with suppress(RefusedError):
                    await self._mend(recheck)
                await self.store.finish_recheck(recheck)

    async def look_for_fact_checks(self) -> None:
        watches, revision = await self.store.watches_behind(list(self._resting))
        for watch, check in watches:
            with self._on_its_own(check):
                is_over = True
                with suppress(RefusedError):
                    is_over = await self._look(watch, check)
                await self.store.settle_watch(watch, None if is_over else revision)

    @contextmanager
    def _on_its_own(self, check: CheckRow) -> Iterator[None]:
        with logged("A follow-up"):
            try:
                yield
            except Exception:
                self._resting[check.id] = True
                raise

    async def _look(self, watch: WatchRow, check: CheckRow) -> bool:
        found = await self.checker.check(request_again(check, Occasion.WATCH, Search.NEVER))
        if not _is_published(found) or found.verdict is Verdict.UNVERIFIED:
            return False
        request = request_again(check, Occasion.FOLLOW_UP, Search.NEVER)
        result = await self.checker.check(request)
        if await self.store.tie_to_original(result.id, check.id):
            with speaking(watch.language):
                await self._tell(watch.member_id, _APPEARED, check, request, result)
        return True

    async def _mend(self, recheck: Recheck) -> None:
        check = recheck.check
        request = request_again(check, Occasion.FOLLOW_UP)
        result = await self.checker.check(request)
        if not await self.store.tie_to_original(result.id, check.id):
            return
        for sent in recheck.replies:
            if _shown_by(result) != (sent.edited_to or f"{check.verdict} {check.correction_id}"):
                with speaking(sent.language), suppress(UndeliverableError):
                    await self._edit(sent, check, request, result)
        if not recheck.is_news or result.verdict == check.verdict:
            return
        asked = {check.member_id: check.language} if check.occasion == Occasion.ASKED and check.member_id else {}
        for member_id, language in (recheck.flaggers | asked).items():
            with speaking(language):
                await self._tell(member_id, _CORRECTED, check, request, result)

    async def _edit(self, sent: SentRow, check: CheckRow, request: CheckRequest, result: CheckResult) -> None:
        # Nobody has agreed to a model's verdict in the place of an unasked reply.
        if (sent.answers and not _is_published(result)) or (is_reaction(sent) and result.verdict not in MISLEADING):
            await self.outbox.remove(sent)
        elif not is_reaction(sent):
            sent.edited_to = _shown_by(result)
            if sent.answers:
                # Muting and edits go by the rumour, which a correction renames.
                sent.check_id = result.id or sent.check_id
                edited = compose_public(say(_EDITED), result, request, mute_button(sent.check_id))
            elif sent.is_public:
                edited = compose_public(say(_EDITED), result, request)
            else:
                is_open_report = check.occasion == Occasion.AUTO and result.verdict in MISLEADING
                edited = _under(_EDITED, result, report_buttons(check.id) if is_open_report else ())
            await self.outbox.rewrite(sent, edited)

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


def _is_published(result: CheckResult) -> bool:
    return result.basis in (Basis.FACT_CHECK, Basis.CORRECTION)


def _shown_by(result: CheckResult) -> str:
    return f"{result.verdict} {result.correction.id if result.correction else None}"


def _under(lead: str, result: CheckResult, more_buttons: Buttons = ()) -> Reply:
    reply = compose(result)
    return Reply((line(say(lead)), (), *reply.lines), more_buttons + reply.buttons)
