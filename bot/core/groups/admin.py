"""The commands and buttons of a group's admins. The platform is asked at each one whether the member is an admin."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.core import phrases
from bot.core.chat.events import Origin, Pressed
from bot.core.chat.messenger import UndeliverableError
from bot.core.checker import Checker, Occasion
from bot.core.groups.autocheck import AutoCheck
from bot.core.groups.panel import changed, panel
from bot.core.groups.speaking import PATIENCE_S, Speaker
from bot.core.groups.wording import announcement, week_in_words
from bot.core.language import say, speaking, spoken
from bot.core.reply import Reply
from bot.store.checks import CheckStore, request_again
from bot.store.groups import GroupStore
from inference.labels import Verdict

_SETTING = re.compile(r"(\w+):([0-9])")
_CHAT_ID = re.compile(r"-?[0-9]{1,18}|[1-8][0-9]{18}")


@dataclass(frozen=True)
class Admin:
    checker: Checker
    speaker: Speaker
    auto_check: AutoCheck
    groups: GroupStore
    checks: CheckStore
    retention_days: int

    async def autocheck(self, argument: str, origin: Origin) -> Reply:
        if refusal := await self._refusal(origin):
            return Reply.plain(refusal)
        if argument.lower() in ("on", "off"):
            await self._set(origin, "on", int(argument.lower() == "on"))
        return await self._panel(origin)

    async def change(self, argument: str, origin: Origin) -> Pressed:
        if refusal := await self._refusal(origin):
            return Pressed(refusal)
        if not (setting := _SETTING.fullmatch(argument)):
            return Pressed()
        if setting[1] == "unmute":
            await self.groups.unmute_all(origin.address.chat_id)
            return Pressed(say("No claim is muted now."))
        await self._set(origin, setting[1], int(setting[2]))
        return Pressed(replacement=await self._panel(origin))

    async def stats(self, _argument: str, origin: Origin) -> Reply:
        if refusal := await self._refusal(origin):
            return Reply.plain(refusal)
        await self.auto_check.save_tallies()
        return week_in_words(await self.groups.week(origin.address.chat_id))

    async def report_here(self, argument: str, origin: Origin) -> Reply:
        """Sent in the moderators' chat, which may be another than the group."""
        if not (_CHAT_ID.fullmatch(argument) if argument else origin.in_group):
            return Reply.plain(say("Write the group's id after /reporthere. /autocheck in that group shows it."))
        chat_id = int(argument or origin.address.chat_id)
        if not await self._is_admin(origin, chat_id):
            return Reply.plain(say(phrases.ADMINS_ONLY))
        # Sent privately, it undoes the choice.
        place = origin.address.place if origin.in_group else None
        await self.groups.change(chat_id, lambda settings: settings.model_copy(update={"reports_to": place}), 0)
        if place is None:
            return Reply.plain(say("That group's reports will go to the admin who turned auto-check on."))
        return Reply.plain(say("That group's reports will come here. Everyone who can read this chat will see them."))

    async def post_report(self, check_id: str, origin: Origin) -> Pressed:
        if (check := await self.checks.get(check_id)) is None:
            return Pressed(say(phrases.EXPIRED))
        if not await self._is_admin(origin, check.chat_id):
            return Pressed(say(phrases.ADMINS_ONLY))
        # Afresh, as a correction or new evidence may have come since.
        request = request_again(check, Occasion.FOLLOW_UP)
        result = await self.checker.check(request)
        if result.verdict not in (Verdict.FALSE, Verdict.MIXED):
            return Pressed(say("I checked again and am no longer sure that it is false, so I posted nothing."))
        if (post := await self.groups.take_report(check_id)) is None:
            return Pressed(say("That was posted already, or the post has been edited."))
        try:
            with speaking((await self.groups.settings(check.chat_id)).language, result.language):
                await self.speaker.reply(post, request, result)
        except Exception as error:
            await self.groups.keep_report(check_id, post)
            if isinstance(error, UndeliverableError):
                return Pressed(say("I am not allowed to post there."))
            raise
        await self.groups.mark_spoken(check.chat_id, result.rumour, is_muted=False)
        return Pressed(say("Posted."))

    async def mute(self, check_id: str, origin: Origin) -> Pressed:
        if (check := await self.checks.get(check_id)) is None:
            return Pressed(say(phrases.EXPIRED))
        if not await self._is_admin(origin, check.chat_id):
            return Pressed(say(phrases.ADMINS_ONLY))
        await self.groups.mark_spoken(check.chat_id, check.rumour, is_muted=True)
        outbox = self.speaker.outbox
        for sent in await outbox.store.replies_of(check_id):
            with suppress(UndeliverableError):
                await outbox.remove(sent)
        return Pressed(say("Removed. I will keep quiet about that claim in the group."))

    async def _set(self, origin: Origin, name: str, position: int) -> None:
        chat_id = origin.address.chat_id
        before, _ = await self.groups.group(chat_id)
        change = partial(changed, name=name, position=position, section_id=origin.section_id)
        turned_on = await self.groups.change(chat_id, change, 0 if origin.speaks_for_group else origin.member_id)
        after = await self.groups.settings(chat_id)
        # Members are told again whenever what is read or sent out changes.
        if turned_on or (after.is_on and (before.scope, before.searches_typed) != (after.scope, after.searches_typed)):
            with speaking(after.language, spoken()), suppress(UndeliverableError):
                await self.speaker.outbox.send(
                    origin.address.place, announcement(after, self.retention_days), "", PATIENCE_S
                )

    async def _panel(self, origin: Origin) -> Reply:
        settings, admin_id = await self.groups.group(origin.address.chat_id)
        with speaking(settings.language, spoken()):
            warnings = [await self.speaker.outbox.messenger.why_blind(origin.address.place)]
            if settings.is_on and not (admin_id or settings.reports_to):
                warnings.append(say("I do not know whom to send reports to. Press any button below to take them."))
            return panel(settings, origin.address.chat_id, origin.section_id, list(filter(None, warnings)))

    async def _refusal(self, origin: Origin) -> str:
        if not origin.in_group:
            return say("That works in a group that I am a member of. Add me to yours, and send it there.")
        return "" if await self._is_admin(origin, origin.address.chat_id) else say(phrases.ADMINS_ONLY)

    async def _is_admin(self, origin: Origin, chat_id: int) -> bool:
        if origin.speaks_for_group and origin.address.chat_id == chat_id:
            return True
        try:
            return await self.speaker.outbox.messenger.is_admin(chat_id, origin.member_id)
        except UndeliverableError:
            return False
