"""Groups' settings, and what auto-check has said and left unsaid in them."""

from datetime import date, datetime

from sqlmodel import Field, SQLModel

from bot.store.tables.checks import ID_LENGTH, of_check, platform_id


class GroupRow(SQLModel, table=True):
    __tablename__ = "chat_group"

    platform: str = Field(primary_key=True)
    chat_id: int = platform_id(primary_key=True)
    admin_id: int = platform_id(index=True)  # Who turned auto-check on; 0 if unknown.
    settings: str  # As JSON.


class SpokenRow(SQLModel, table=True):
    """When a rumour was last answered in a group, or reported to its moderators."""

    __tablename__ = "group_rumour"

    platform: str = Field(primary_key=True)
    chat_id: int = platform_id(primary_key=True)
    rumour: str = Field(primary_key=True, max_length=ID_LENGTH)
    is_report: bool = Field(primary_key=True)
    spoken_at: datetime
    is_muted: bool = False


class ReportRow(SQLModel, table=True):
    """A report that moderators may still post."""

    __tablename__ = "group_report"

    check_id: str = of_check(primary_key=True)
    message: str  # The address of the post, as JSON.


class TallyRow(SQLModel, table=True):
    __tablename__ = "group_tally"

    platform: str = Field(primary_key=True)
    chat_id: int = platform_id(primary_key=True)
    day: date = Field(primary_key=True)
    outcome: str = Field(primary_key=True)
    messages: int
