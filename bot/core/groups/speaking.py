"""The three things that auto-check can do about a false post."""

from dataclasses import dataclass

from bot.core.chat.events import Address
from bot.core.chat.messenger import UndeliverableError
from bot.core.chat.outbox import Outbox
from bot.core.checker import CheckRequest, CheckResult
from bot.core.compose import compose
from bot.core.compose_public import compose_public, mute_button
from bot.core.language import say
from bot.core.reply import Button, Buttons, Reply, Span, line
from bot.store.groups import GroupStore
from bot.store.turns import TurnStore

PATIENCE_S = 10


@dataclass(frozen=True)
class Speaker:
    outbox: Outbox
    groups: GroupStore
    turns: TurnStore

    async def reply(self, post: Address, request: CheckRequest, result: CheckResult) -> None:
        lead = say("A note on a claim in this post. It is an easy one to be misled by.")
        reply = compose_public(lead, result, request, mute_button(result.id))
        pages = await self.outbox.send(post.model_copy(update={"only_as_reply": True}), reply, result.id, PATIENCE_S)
        await self.outbox.remember(result.id, pages, is_public=True, answers=post.message_id)

    async def react(self, post: Address, _request: CheckRequest, result: CheckResult) -> None:
        await self.outbox.messenger.react(post)
        await self.outbox.remember(result.id, [post], is_public=True, answers=post.message_id)

    async def reader(self, chat_id: int) -> int:
        """The admin who turned auto-check on. One who is no longer an admin must not go on seeing the group's posts."""
        _, admin_id = await self.groups.group(chat_id)
        return admin_id if admin_id and await self.outbox.messenger.is_admin(chat_id, admin_id) else 0

    async def report(self, post: Address, _request: CheckRequest, result: CheckResult) -> None:
        messenger = self.outbox.messenger
        to = (await self.groups.settings(post.chat_id)).reports_to
        if to is None:
            if not (admin_id := await self.reader(post.chat_id)):
                raise UndeliverableError
            to = await messenger.private_chat(admin_id)
        lead = line(say("For moderators: auto-check doubts a post, and has said nothing in the group."))
        if link := messenger.link_to(post):
            lead += (Span(" "), Span(say("Open the post"), url=link))
        verdict = compose(result)
        if result.id:
            await self.turns.keep_report(result.id, post)
        reply = Reply((lead, (), *verdict.lines), report_buttons(result.id) + verdict.buttons if result.id else ())
        await self.outbox.remember(result.id, await self.outbox.send(to, reply, result.id, PATIENCE_S), is_public=False)


def report_buttons(check_id: str) -> Buttons:
    return ((Button(say("📣 Post in the group"), f"post:{check_id}"), Button(say("🔇 Mute"), f"mute:{check_id}")),)
