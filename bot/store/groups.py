"""Groups' settings, which follow a group that moves and go with one that removes the bot."""

from collections.abc import Callable

from cachetools import TTLCache
from sqlalchemy import Engine, delete, update
from sqlmodel import Session, col, select

from bot.core.chat.events import Address
from bot.core.checker import Platform
from bot.core.groups.settings import GroupSettings
from bot.store.access import PlatformStore, transaction
from bot.store.tables.checks import CheckRow
from bot.store.tables.groups import GroupRow, SpokenRow, TallyRow
from retrieval.library.sql import insert_new

SETTINGS_FRESH_S = 10


class GroupStore(PlatformStore):
    """Use from one event loop."""

    def __init__(self, engine: Engine, platform: Platform) -> None:
        super().__init__(engine, platform)
        self._fresh: TTLCache[int, GroupSettings] = TTLCache(100_000, SETTINGS_FRESH_S)

    async def settings(self, chat_id: int) -> GroupSettings:
        """Asked for at every group message, so it is kept in memory for a moment."""
        if (settings := self._fresh.get(chat_id)) is None:
            # A change that was made during the reading is the newer.
            settings = self._fresh.setdefault(chat_id, (await self.group(chat_id))[0])
        return settings

    @transaction
    def group(self, session: Session, chat_id: int) -> tuple[GroupSettings, int]:
        """Its settings, and the admin who turned auto-check on."""
        row = session.get(GroupRow, (self.platform, chat_id))
        return (GroupSettings.model_validate_json(row.settings), row.admin_id) if row else (GroupSettings(), 0)

    @transaction
    def chat_ids(self, session: Session) -> list[int]:
        return list(session.exec(select(GroupRow.chat_id).filter_by(platform=self.platform)))

    async def change(
        self, chat_id: int, change: Callable[[GroupSettings], GroupSettings], admin_id: int | None = None
    ) -> None:
        """With an `admin_id`, that admin gets the reports from now on."""
        self._fresh[chat_id] = await self._change(chat_id, change, admin_id)

    async def move(self, old_chat_id: int, new_chat_id: int) -> None:
        await self._move(old_chat_id, new_chat_id)
        self._fresh.clear()

    async def remove(self, chat_id: int) -> None:
        await self._remove(chat_id)
        self._fresh.clear()

    @transaction
    def _change(
        self, session: Session, chat_id: int, change: Callable[[GroupSettings], GroupSettings], admin_id: int | None
    ) -> GroupSettings:
        blank = GroupRow(platform=self.platform, chat_id=chat_id, admin_id=0, settings="{}")
        insert_new(session.connection(), blank, or_set={"chat_id": chat_id})
        row = session.get_one(GroupRow, (self.platform, chat_id))
        after = change(GroupSettings.model_validate_json(row.settings))
        row.settings = after.model_dump_json()
        if admin_id is not None:
            row.admin_id = admin_id
        return after

    @transaction
    def _move(self, session: Session, old_chat_id: int, new_chat_id: int) -> None:
        # Both chats announce the move, and the second must not undo the first.
        if session.get(GroupRow, (self.platform, new_chat_id)) is None:
            for table in (GroupRow, SpokenRow, TallyRow, CheckRow):
                session.exec(
                    update(table).filter_by(platform=self.platform, chat_id=old_chat_id).values(chat_id=new_chat_id)
                )
        self._redirect_reports(session, old_chat_id, Address(chat_id=new_chat_id))

    @transaction
    def _remove(self, session: Session, chat_id: int) -> None:
        for table in (GroupRow, SpokenRow, TallyRow):
            session.exec(delete(table).filter_by(platform=self.platform, chat_id=chat_id))
        self._redirect_reports(session, chat_id, None)

    def _redirect_reports(self, session: Session, chat_id: int, to: Address | None) -> None:
        may_report_there = select(GroupRow).filter_by(platform=self.platform)
        for row in session.exec(may_report_there.where(col(GroupRow.settings).contains(str(chat_id)))):
            settings = GroupSettings.model_validate_json(row.settings)
            if settings.reports_to and settings.reports_to.chat_id == chat_id:
                row.settings = settings.model_copy(update={"reports_to": to}).model_dump_json()
