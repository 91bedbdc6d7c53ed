"""The versions of the assessor, and which one is live."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, Engine, func
from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from bot.store.access import Store, transaction
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.models import LiveModelRow, ModelVersionRow
from inference.learning.figures import Figures
from retrieval.library.sql import mark_changed, upsert

BASE = 0  # Stands for the base model wherever a version's id is asked for.
MAX_ID = 2**31 - 1


class VersionError(ValueError):
    """The message is for the maintainer."""


@dataclass(frozen=True)
class Version:
    id: int
    name: str  # As stored with checks.
    is_live: bool
    fits: bool = True  # False if it was trained for another base model, and so cannot be made live.
    created_at: datetime | None = None  # The base model has neither this nor figures.
    figures: Figures | None = None
    rejection: str = ""


class ModelStore(Store):
    def __init__(self, engine: Engine, base: str) -> None:
        """`base` is `inference.learning.base.base_version(settings.model)`."""
        super().__init__(engine)
        self.base = base

    @transaction
    def versions(self, session: Session) -> list[Version]:
        """Newest first, rejected ones too. The last is the base model."""
        live = live_id(session.connection(), self.base)
        rows = select(ModelVersionRow).options(defer(ModelVersionRow.weights))  # type: ignore[arg-type]
        trained = [
            Version(
                id=row.id,
                name=version_name(row.base, row.id),
                is_live=row.id == live,
                fits=row.base == self.base,
                created_at=row.created_at,
                figures=Figures.model_validate(row.figures),
                rejection=row.rejection,
            )
            for row in session.exec(rows.order_by(col(ModelVersionRow.id).desc()))
            if row.id
        ]
        return [*trained, Version(BASE, self.base, is_live=live == BASE)]

    @transaction
    def make_live(self, session: Session, version_id: int) -> None:
        """Any version of this base model, or `BASE`. Raises `VersionError`."""
        if version_id != BASE:
            row = session.get(ModelVersionRow, version_id) if 0 < version_id <= MAX_ID else None
            if row is None:
                raise VersionError(f"There is no version {version_id}.")
            if row.base != self.base:
                raise VersionError(f"Version {version_id} was trained for another base model.")
        set_live(session.connection(), self.base, version_id, session.scalar(select(func.max(CorrectionRow.id))) or 0)


def version_name(base: str, version_id: int) -> str:
    return base if version_id == BASE else f"{base}+{version_id}"


def base_of(name: str) -> str:
    return name.partition("+")[0]


def live_id(connection: Connection, base: str) -> int:
    return connection.scalar(select(LiveModelRow.version_id).where(LiveModelRow.base == base)) or BASE


def set_live(connection: Connection, base: str, version_id: int, last_correction_id: int) -> None:
    row = {"base": base, "version_id": version_id or None, "last_correction_id": last_correction_id}
    mark_changed(connection)  # Before the row, as retraining does, or the two could deadlock.
    upsert(connection, LiveModelRow, [row])
