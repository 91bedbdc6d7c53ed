"""Versions of the assessor, and the states that they are trained on. Each belongs to one base model."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel


class ModelVersionRow(SQLModel, table=True):
    __tablename__ = "model_version"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    base: str = Field(index=True)
    created_at: datetime
    weights: bytes  # Safetensors.
    figures: dict[str, Any] = Field(sa_type=JSON)
    rejection: str  # Why it did not go live. Empty if it did.
    # The live corrections at the time, which tell how many have come or gone since.
    corrections: int
    last_correction_id: int


class LiveModelRow(SQLModel, table=True):
    """With no row, or no version, the base model itself is live."""

    __tablename__ = "live_model"

    base: str = Field(primary_key=True)
    version_id: int | None = Field(foreign_key="model_version.id")
    last_correction_id: int  # When it was chosen. Only later corrections may set off a retraining that replaces it.


class ReferenceRow(SQLModel, table=True):
    """The replay examples and fixed test set of a base model that is not the shipped one."""

    __tablename__ = "model_reference"

    base: str = Field(primary_key=True)
    states: bytes  # Safetensors.


class CorrectionTraceRow(SQLModel, table=True):
    """What a base model made of a correction's evidence. Reading it is most of the cost of retraining."""

    __tablename__ = "correction_trace"

    base: str = Field(primary_key=True)
    correction_id: int = Field(primary_key=True, foreign_key="correction.id", ondelete="CASCADE")
    states: bytes  # Safetensors. Empty if it was left out.
    left_out: str  # Why the model cannot learn from it, if so.
