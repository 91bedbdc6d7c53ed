"""The commands that Telegram offers when a member types "/"."""

from functools import partial

from telegram import Bot, BotCommandScopeAllChatAdministrators, BotCommandScopeDefault

from bot.core.chat.conversation import COMMANDS
from bot.core.language import ENGLISH, LANGUAGES, say, speaking
from bot.core.waiting import patiently
from bot.telegram.api import call

PATIENCE_S = 600


async def publish_menu(bot: Bot) -> None:
    for language in LANGUAGES:
        for scope, is_admin in ((BotCommandScopeDefault(), False), (BotCommandScopeAllChatAdministrators(), True)):
            with speaking(language):
                commands = [
                    (name, say(command.description))
                    for name, command in COMMANDS.items()
                    if command.in_menu and (is_admin or not command.for_admins)
                ]
            # With no language it is also the menu of every language that has none.
            code = None if language == ENGLISH else language
            await patiently(partial(call, partial(bot.set_my_commands, commands, scope, code)), PATIENCE_S)
