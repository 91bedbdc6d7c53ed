"""Which language a member or a group is answered in."""

from dataclasses import dataclass

from bot.core.chat.events import Origin
from bot.core.errors import logged
from bot.core.language import known_language
from bot.store.groups import GroupStore
from bot.store.members import MemberStore


@dataclass(frozen=True)
class Tongues:
    members: MemberStore
    groups: GroupStore

    async def of(self, origin: Origin) -> str:
        """The group's, else the one that the member chose, else their app's. Empty if none is known."""
        with logged("Looking up a language"):
            if origin.in_group and not origin.is_private:
                group = await self.groups.settings(origin.address.chat_id)
                if group.language:
                    return group.language
            return known_language(await self.members.language(origin.member_id), origin.language)
        return known_language(origin.language)
