"""The three things that auto-check can do about a false post."""

from dataclasses import dataclass

from bot.core.chat.events import Address
from bot.core.chat.messenger import UndeliverableError
from bot.core.chat.outbox import Outbox
from bot.core.checker import CheckRequest, CheckResult
from bot.core.compose import compose
from bot.core.compose_public import compose_public
from bot.core.language import say
from bot.core.reply import Button, Reply, Span, line
from bot.store.groups import GroupStore

PATIENCE_S = 10


@dataclass(frozen=True)
class Speaker:
    outbox: Outbox
    groups: GroupStore

    async def reply(self, post: Address, request: CheckRequest, result: CheckResult) -> None:
        lead = say("A note on a claim in this post. It is an easy one to be misled by.")
        mute = ((Button(say("🔇 Remove and mute (admins)"), f"mute:{result.id}"),),) if result.id else ()
        reply = compose_public(lead, result, request, mute)
        pages = await self.outbox.send(post, reply, result.id, PATIENCE_S)
        await self.outbox.remember(result.id, pages, is_public=True, answers=post.message_id)

    async def react(self, post: Address, _request: CheckRequest, _result: CheckResult) -> None:
        await self.outbox.messenger.react(post)

    async def report(self, post: Address, _request: CheckRequest, result: CheckResult) -> None:
        messenger = self.outbox.messenger
        settings, admin_id = await self.groups.group(post.chat_id)
        to = settings.reports_to
        if to is None:
            # One who is no longer an admin must not go on seeing the group's posts.
            if not (admin_id and await messenger.is_admin(post.chat_id, admin_id)):
                raise UndeliverableError
            to = await messenger.private_chat(admin_id)
        lead = line(say("For moderators: auto-check doubts a post, and has said nothing in the group."))
        if link := messenger.link_to(post):
            lead += (Span(" "), Span(say("Open the post"), url=link))
        verdict = compose(result)
        choices = (
            Button(say("📣 Post in the group"), f"post:{result.id}"),
            Button(say("🔇 Mute"), f"mute:{result.id}"),
        )
        if result.id:
            await self.groups.keep_report(result.id, post)
        reply = Reply((lead, (), *verdict.lines), (choices, *verdict.buttons) if result.id else ())
        await self.outbox.remember(result.id, await self.outbox.send(to, reply, result.id, PATIENCE_S), is_public=False)
