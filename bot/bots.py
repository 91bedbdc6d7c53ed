"""The chat bots that have a token."""

from bot.discord.bot import DiscordBot
from bot.settings import Settings, reveal
from bot.telegram.bot import TelegramBot

NO_TOKEN = """\
No bot token is set. Put one or both in the environment or in .env:

  TELEGRAM_TOKEN  Send /newbot to @BotFather in Telegram, and copy the token that it gives.
  DISCORD_TOKEN   Make an application at https://discord.com/developers/applications, then Bot > Reset Token.

With no token, the console can check posts, and so can: factstop check "Humans only use 10% of their brains\""""


type Bot = TelegramBot | DiscordBot


def bots_with_tokens(settings: Settings) -> dict[str, Bot]:
    bots: dict[str, Bot] = {}
    if token := reveal(settings.telegram_token):
        webhook_url = f"{settings.public_url}/telegram" if settings.telegram_webhook else None
        bots["Telegram"] = TelegramBot(token, settings.telegram_api_url, webhook_url)
    if token := reveal(settings.discord_token):
        bots["Discord"] = DiscordBot(token, settings.discord_api_url, settings.discord_gateway_url)
    return bots
