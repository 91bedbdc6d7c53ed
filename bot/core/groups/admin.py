"""The commands and buttons of a group's admins. The platform is asked at each one whether the member is an admin."""

import re
from dataclasses import dataclass
from functools import partial

from bot.core import phrases
from bot.core.chat.events import Origin, Pressed
from bot.core.chat.messenger import UndeliverableError
from bot.core.checker import Checker, Occasion
from bot.core.groups.autocheck import AutoCheck
from bot.core.groups.panel import changed, panel
from bot.core.groups.policy import MISLEADING
from bot.core.groups.speaking import PATIENCE_S, Speaker
from bot.core.groups.wording import announcement, week_in_words
from bot.core.language import say, speaking, spoken
from bot.core.reply import Button, Reply
from bot.store.checks import CheckStore, request_again
from bot.store.groups import GroupStore
from bot.store.tallies import TallyStore
from bot.store.turns import TurnStore

_SETTING = re.compile(r"(\w+):([0-9])")
_CHAT_ID = re.compile(r"-?[0-9]{1,18}|[1-8][0-9]{18}")


@dataclass(frozen=True)
class Admin:
    checker: Checker
    speaker: Speaker
    auto_check: AutoCheck
    groups: GroupStore
    turns: TurnStore
    tallies: TallyStore
    checks: CheckStore
    retention_days: int

    async def autocheck(self, argument: str, origin: Origin) -> Reply:
        if refusal := await self._refusal(origin):
            return Reply.plain(refusal)
        is_switch = argument.lower() in ("on", "off")
        problem = await self._set(origin, "on", int(argument.lower() == "on")) if is_switch else ""
        return await self._panel(origin, problem)

    async def change(self, argument: str, origin: Origin) -> Pressed:
        if refusal := await self._refusal(origin):
            return Pressed(refusal)
        if not (setting := _SETTING.fullmatch(argument)):
            return Pressed()
        if setting[1] == "unmute":
            await self.turns.unmute_all(origin.address.chat_id)
            return Pressed(say("No claim is muted now."))
        problem = await self._set(origin, setting[1], int(setting[2]))
        return Pressed(replacement=await self._panel(origin, problem))

    async def stats(self, _argument: str, origin: Origin) -> Reply:
        if refusal := await self._refusal(origin):
            return Reply.plain(refusal)
        if origin.is_private:
            return await self._week(origin)
        again = ((Button(say("📊 Send me the figures"), "stats:"),),)
        return Reply.plain((await self.send_stats("", origin)).notice, again)

    async def send_stats(self, _argument: str, origin: Origin) -> Pressed:
        """Privately, as the figures tell of what only moderators were shown."""
        if refusal := await self._refusal(origin):
            return Pressed(refusal)
        outbox = self.speaker.outbox
        try:
            chat = await outbox.messenger.private_chat(origin.member_id)
            await outbox.send(chat, await self._week(origin), "", PATIENCE_S)
        except UndeliverableError:
            return Pressed(say("The figures are for admins only. Start a private chat with me, then press the button."))
        return Pressed(say("I have sent you the figures in our private chat."))

    async def report_here(self, argument: str, origin: Origin) -> Reply:
        """Sent in the moderators' chat, which may be another than the group."""
        if not (_CHAT_ID.fullmatch(argument) if argument else origin.in_group):
            return Reply.plain(say("Write the group's id after /reporthere. /autocheck in that group shows it."))
        chat_id = int(argument or origin.address.chat_id)
        # Of both, or anybody could have their own group's posts repeated in another's.
        for each in {chat_id, origin.address.chat_id} if origin.in_group else {chat_id}:
            if not await self.is_admin(origin, each):
                return Reply.plain(say(phrases.ADMINS_ONLY))
        if chat_id == origin.address.chat_id and not self.speaker.outbox.messenger.has_private_sections:
            words = say(
                "Every member would see reports here. Send this in the moderators' own chat: /reporthere {id}",
                id=chat_id,
            )
            return Reply.plain(words)
        # Sent privately, it undoes the choice.
        place = origin.address.place if origin.in_group else None
        await self.groups.change(chat_id, lambda settings: settings.model_copy(update={"reports_to": place}))
        if place is None:
            return Reply.plain(say("That group's reports will go to the admin who turned auto-check on."))
        return Reply.plain(say("That group's reports will come here. Everyone who can read this chat will see them."))

    async def post_report(self, check_id: str, origin: Origin) -> Pressed:
        if (check := await self.checks.get(check_id)) is None:
            return Pressed(say(phrases.EXPIRED))
        if not await self.is_admin(origin, check.chat_id):
            return Pressed(say(phrases.ADMINS_ONLY))
        # Afresh, as a correction or new evidence may have come since.
        request = request_again(check, Occasion.FOLLOW_UP)
        result = await self.checker.check(request)
        await self.speaker.outbox.store.tie_to_original(result.id, check.id)
        if result.verdict not in MISLEADING:
            return Pressed(say("I checked again and am no longer sure that it is false, so I posted nothing."))
        if (post := await self.turns.take_report(check_id)) is None:
            return Pressed(say("That was posted already, or the post has been edited."))
        try:
            with speaking((await self.groups.settings(check.chat_id)).language, result.language):
                await self.speaker.reply(post, request, result)
        except Exception as error:
            await self.turns.keep_report(check_id, post)
            if isinstance(error, UndeliverableError):
                return Pressed(say("I could not post there: the post is gone, or I lack the permission."))
            raise
        await self.turns.mark_spoken(check.chat_id, result.rumour, is_muted=False)
        return Pressed(say("Posted."))

    async def mute(self, check_id: str, origin: Origin) -> Pressed:
        if (check := await self.checks.get(check_id)) is None:
            return Pressed(say(phrases.EXPIRED))
        if not await self.is_admin(origin, check.chat_id):
            return Pressed(say(phrases.ADMINS_ONLY))
        await self.turns.mark_spoken(check.chat_id, check.rumour, is_muted=True)
        outbox = self.speaker.outbox
        for sent in await outbox.store.notes_on(check.chat_id, check.rumour):
            await outbox.remove(sent)
        for report in await outbox.store.replies_of(check_id):
            await outbox.remove(report)
        return Pressed(say("Removed. I will keep quiet about that claim in the group."))

    async def _week(self, origin: Origin) -> Reply:
        await self.auto_check.save_tallies()
        return week_in_words(await self.tallies.week(origin.address.chat_id))

    async def _set(self, origin: Origin, name: str, position: int) -> str:
        """Why nothing was changed, if so."""
        chat_id = origin.address.chat_id
        before, _ = await self.groups.group(chat_id)
        change = partial(changed, name=name, position=position, section_id=origin.section_id)
        after = change(before)
        # The members are told first, so that nothing is read or sent out without their knowing.
        if after.reaches_further_than(before):
            try:
                with speaking(after.language, spoken()):
                    words = announcement(after, self.retention_days, was_on=before.is_on)
                    await self.speaker.outbox.send(origin.address.place, words, "", PATIENCE_S)
            except UndeliverableError:
                return say("I changed nothing, as I could not post here to tell the members.")
        is_taken = before.is_on and await self.speaker.reader(chat_id)
        admin_id = 0 if origin.speaks_for_group else origin.member_id
        await self.groups.change(chat_id, change, None if is_taken else admin_id)
        return ""

    async def _panel(self, origin: Origin, problem: str) -> Reply:
        chat_id = origin.address.chat_id
        settings, _ = await self.groups.group(chat_id)
        with speaking(settings.language, spoken()):
            warnings = [problem, await self.speaker.outbox.messenger.why_blind(origin.address.place)]
            if settings.is_on and not (settings.reports_to or await self.speaker.reader(chat_id)):
                warnings.append(say("I do not know whom to send reports to. Press any button below to take them."))
            return panel(settings, chat_id, origin.section_id, list(filter(None, warnings)))

    async def _refusal(self, origin: Origin) -> str:
        if not origin.in_group:
            return say("That works in a group that I am a member of. Add me to yours, and send it there.")
        return "" if await self.is_admin(origin, origin.address.chat_id) else say(phrases.ADMINS_ONLY)

    async def is_admin(self, origin: Origin, chat_id: int) -> bool:
        if origin.speaks_for_group and origin.address.chat_id == chat_id:
            return True
        try:
            return await self.speaker.outbox.messenger.is_admin(chat_id, origin.member_id)
        except UndeliverableError:
            return False
