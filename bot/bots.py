"""The chat bots that have a token."""

from bot.discord.bot import DiscordBot
from bot.settings import Settings, reveal
from bot.telegram.bot import TelegramBot

NO_TOKEN = """\
No bot token is set. Put one or both in the environment or in .env:

  TELEGRAM_TOKEN  Send /newbot to @BotFather in Telegram, and copy the token that it gives.
  DISCORD_TOKEN   Make an application at https://discord.com/developers/applications, then Bot > Reset Token.

With no token, try: factstop check "Humans only use 10% of their brains\""""


def bots_with_tokens(settings: Settings) -> dict[str, TelegramBot | DiscordBot]:
    bots: dict[str, TelegramBot | DiscordBot] = {}
    if token := reveal(settings.telegram_token):
        bots["Telegram"] = TelegramBot(token, settings.telegram_api_url)
    if token := reveal(settings.discord_token):
        bots["Discord"] = DiscordBot(token, settings.discord_api_url, settings.discord_gateway_url)
    return bots
