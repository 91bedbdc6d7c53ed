"""What a member or the bot may do in a server. Discord is asked each time."""

import discord

from bot.core.chat.events import Address
from bot.core.language import phrase, say

_NAMES = {
    "view_channel": phrase("View Channel"),
    "send_messages": phrase("Send Messages"),
    "send_messages_in_threads": phrase("Send Messages in Threads"),
    "read_message_history": phrase("Read Message History"),
    "add_reactions": phrase("Add Reactions"),
}


async def manages_server(client: discord.Client, guild_id: int, member_id: int) -> bool:
    """The owner and administrators have every permission."""
    try:
        guild = await client.fetch_guild(guild_id, with_counts=False)
        return (await guild.fetch_member(member_id)).guild_permissions.manage_guild
    except discord.NotFound, discord.Forbidden:
        return False


async def advice_on_permissions(client: discord.Client, place: Address) -> str:
    if not (lacking := await _lacking(client, place)):
        return ""
    names = ", ".join(say(_NAMES[name]) for name in lacking)
    return say(
        "I lack permissions in this channel: {names}. Give them to me in Edit Channel, Permissions.", names=names
    )


async def _lacking(client: discord.Client, place: Address) -> list[str]:
    assert client.user
    guild = await client.fetch_guild(place.chat_id, with_counts=False)
    try:
        channel = await guild.fetch_channel(place.channel_id)
        in_threads_only = isinstance(channel, discord.Thread)
        if isinstance(channel, discord.Thread):
            channel = await guild.fetch_channel(channel.parent_id)
    except discord.Forbidden:
        return ["view_channel"]
    granted = channel.permissions_for(await guild.fetch_member(client.user.id))
    needless = "send_messages" if in_threads_only else "send_messages_in_threads"
    return [name for name in _NAMES if name != needless and not getattr(granted, name)]
