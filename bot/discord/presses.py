"""What the bot does when a button is pressed."""

from functools import partial

import discord

from bot.core.chat.conversation import PATIENCE_S, Conversation
from bot.core.chat.events import Pressed
from bot.core.language import speaking
from bot.core.reply import Reply
from bot.core.waiting import patiently
from bot.discord.addresses import Route, origin_of_interaction
from bot.discord.messenger import DiscordMessenger
from bot.discord.render import SHARE
from bot.discord.sharing import Sharing


class Presses:
    def __init__(self, conversation: Conversation, messenger: DiscordMessenger) -> None:
        self._conversation, self._messenger = conversation, messenger
        self._sharing = Sharing(conversation, messenger)

    async def pressed(self, interaction: discord.Interaction) -> None:
        async with self._messenger.interactions.deferring(interaction):
            action = str(interaction.data and interaction.data.get("custom_id"))
            origin = origin_of_interaction(interaction, interaction.message)
            if action.startswith(SHARE):
                with speaking(await self._conversation.tongues.of(origin)):
                    outcome = Pressed(await self._sharing.share(action.removeprefix(SHARE), interaction))
            else:
                outcome = await self._conversation.press(action, origin)
            route = Route.of(interaction).model_copy(update={"is_ephemeral": True})
            notice = Reply.plain(outcome.notice) if outcome.notice else None
            replacement, asides = outcome.replacement, [notice, outcome.menu]
            if outcome.closes_menu:
                replacement, asides = notice, []
            if replacement:
                first, *rest = self._messenger.pages(replacement)
                await patiently(partial(self._messenger.replace_pressed, route, first), PATIENCE_S)
                asides = [*rest, *asides]
            to_presser = origin.address.place.model_copy(update={"route": route.model_dump_json()})
            for aside in filter(None, asides):
                await self._conversation.outbox.send(to_presser, aside, "", PATIENCE_S)
