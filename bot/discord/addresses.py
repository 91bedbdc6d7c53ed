"""How a place on Discord is written as an `Address`. Outside a server, `channel_id` is 0."""

from datetime import timedelta

import discord

from bot.core.chat.events import Address, Origin
from bot.core.checker import Record

TOKEN_LIFE = timedelta(minutes=15)


class Route(Record):
    """A way to answer through an interaction."""

    interaction_id: int
    token: str
    member_id: int
    is_ephemeral: bool
    is_thinking: bool = False  # The first page takes the place of "thinking…".

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Route:
        return cls(
            interaction_id=interaction.id,
            token=interaction.token,
            member_id=interaction.user.id,
            # Nobody else reads a chat with the bot, and there a lasting message is the more useful.
            is_ephemeral=not interaction.context.dm_channel,
            is_thinking=interaction.type is discord.InteractionType.application_command,
        )

    @classmethod
    def to(cls, address: Address) -> Route | None:
        return cls.model_validate_json(address.route) if address.route else None

    @property
    def is_open(self) -> bool:
        return discord.utils.utcnow() < discord.utils.snowflake_time(self.interaction_id) + TOKEN_LIFE


def address_of(guild_id: int | None, channel_id: int, message_id: int = 0, route: Route | None = None) -> Address:
    return Address(
        chat_id=guild_id or channel_id,
        channel_id=channel_id if guild_id else 0,
        message_id=message_id,
        route=route.model_dump_json() if route else "",
    )


def channel_at(client: discord.Client, address: Address) -> discord.PartialMessageable:
    guild_id = address.chat_id if address.channel_id else None
    return client.get_partial_messageable(address.channel_id or address.chat_id, guild_id=guild_id)


def origin_of_message(message: discord.Message) -> Origin:
    guild = message.guild
    return Origin(
        address=address_of(guild.id if guild else None, message.channel.id, message.id),
        member_id=message.author.id,
        is_private=guild is None,
        in_group=guild is not None,
        section_id=_section(message.channel) if guild else 0,
    )


def origin_of_interaction(interaction: discord.Interaction, about: discord.Message | None = None) -> Origin:
    """`about` is the message that was picked, or that the button is on."""
    guild_id, pressed = interaction.guild_id, interaction.message
    # A member who has installed the app can use it in servers that the bot is not in.
    in_group = bool(guild_id and interaction.client.get_guild(guild_id))
    is_public = in_group and about is not None and not about.flags.ephemeral
    is_in_reach = pressed is not None and (is_public or interaction.context.dm_channel)
    route = None if is_in_reach else Route.of(interaction)
    return Origin(
        address=address_of(guild_id, interaction.channel_id or 0, (pressed or interaction).id, route),
        member_id=interaction.user.id,
        language=str(interaction.locale.value),
        is_private=not is_public,
        in_group=in_group,
        section_id=_section(interaction.channel) if in_group and interaction.channel else 0,
    )


def _section(channel: discord.abc.Snowflake) -> int:
    return channel.parent_id if isinstance(channel, discord.Thread) else channel.id
