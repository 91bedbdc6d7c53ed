"""Downloaded source ratings. The shipped lists and the operator's overrides are not stored."""

from sqlmodel import Field, SQLModel

MAX_ENTRY_CHARS = 255


class SourceRating(SQLModel, table=True):
    __tablename__ = "source_rating"

    list_name: str = Field(primary_key=True, max_length=32)
    entry: str = Field(primary_key=True, max_length=MAX_ENTRY_CHARS)  # A host, perhaps with a path.
    standing: str = Field(max_length=32)  # Text, so that a new standing needs no migration of an enum type.
