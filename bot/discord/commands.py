"""The slash commands and the message menu."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType, TranslationContextLocation

from bot.core.chat.conversation import COMMANDS, PATIENCE_S, Command, Conversation
from bot.core.chat.events import Content, Origin, Question
from bot.core.language import phrase, say, speaking
from bot.discord.addresses import origin_of_interaction
from bot.discord.interactions import Interactions
from bot.discord.messages import how_to_ask
from bot.discord.posts import read_post, read_written

SAVE_FIRST_S = 1.0  # Of Discord's three seconds.
MENU_CHARS, DESCRIPTION_CHARS = 32, 100

# Translators: at most 32 characters.
MENU = phrase("Check this message")
_PICTURE = phrase("A screenshot of the post")
_DESCRIPTIONS = (TranslationContextLocation.command_description, TranslationContextLocation.parameter_description)


class Translator(app_commands.Translator):
    """The commands' names stay English, as replies cite them."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if context.location not in _DESCRIPTIONS and string.message != MENU:
            return None
        with speaking(locale.value):
            said = say(string.message)
        return None if said == string.message else said[: MENU_CHARS if string.message == MENU else DESCRIPTION_CHARS]


@dataclass(frozen=True)
class Commands:
    conversation: Conversation
    interactions: Interactions
    handling: Callable[[str], AbstractContextManager[None]]

    def tree(self, client: discord.Client) -> app_commands.CommandTree:
        tree = app_commands.CommandTree(
            client,
            allowed_contexts=AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=AppInstallationType(guild=True, user=True),
        )

        @tree.command(description=COMMANDS["check"].description)
        @app_commands.describe(text=COMMANDS["check"].argument, picture=_PICTURE)
        async def check(
            interaction: discord.Interaction, text: str = "", picture: discord.Attachment | None = None
        ) -> None:
            content = read_written(text, [picture] if picture else [])
            await self._ask(interaction, origin_of_interaction(interaction), content if text or picture else None)

        @tree.context_menu(name=MENU)
        async def check_message(interaction: discord.Interaction, message: discord.Message) -> None:
            await self._ask(interaction, origin_of_interaction(interaction, message), read_post(message))

        for name in COMMANDS.keys() - {"check"}:
            tree.add_command(self._slash(name, COMMANDS[name]))
        return tree

    def _slash(self, name: str, command: Command) -> app_commands.Command[app_commands.Group, ..., None]:
        async def bare(interaction: discord.Interaction) -> None:
            await self._run(interaction, name, "")

        @app_commands.describe(text=command.argument)
        async def with_text(interaction: discord.Interaction, text: str = "") -> None:
            await self._run(interaction, name, text)

        slash: app_commands.Command[app_commands.Group, ..., None] = app_commands.Command(
            name=name, description=command.description, callback=with_text if command.argument else bare
        )
        if command.for_admins:
            slash.default_permissions = discord.Permissions(manage_guild=True)
            slash.allowed_contexts = AppCommandContext(guild=True, dm_channel=False, private_channel=False)
            slash.allowed_installs = AppInstallationType(guild=True, user=False)
        elif not command.in_menu:
            slash.allowed_contexts = AppCommandContext(guild=False, dm_channel=True, private_channel=False)
        return slash

    async def _ask(self, interaction: discord.Interaction, origin: Origin, content: Content | None) -> None:
        with self.handling("A question"):
            async with self.interactions.deferring(interaction, SAVE_FIRST_S if content else 0):
                if content:
                    await self.conversation.ask(Question(key=str(interaction.id), origin=origin, content=content))
                else:
                    with speaking(await self.conversation.tongues.of(origin)):
                        await self.conversation.outbox.send(origin.address, how_to_ask(), "", PATIENCE_S)

    async def _run(self, interaction: discord.Interaction, name: str, argument: str) -> None:
        with self.handling("A command"):
            async with self.interactions.deferring(interaction):
                origin = origin_of_interaction(interaction)
                reply = await self.conversation.command(name, argument, origin)
                await self.conversation.outbox.send(origin.address, reply, str(interaction.id), PATIENCE_S)
