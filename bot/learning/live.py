"""Keeps a running model on the assessor that the database names as live."""

import threading

from sqlalchemy import Connection, Engine
from sqlmodel import select

from bot.core.errors import logged
from bot.core.examiner import Examiner
from bot.store.models import BASE, base_of, live_id, version_name
from bot.store.tables.models import ModelVersionRow
from inference.learning.patch import Patch, Patched, unpatched


class LiveModel:
    def __init__(self, engine: Engine, examiner: Examiner) -> None:
        self._engine, self._examiner = engine, examiner
        self._base = base_of(examiner.model_version)
        self._swapping = threading.Lock()

    def catch_up(self) -> None:
        """Blocks, and is safe to call from several threads. After a failure, checks go on with the model in use."""
        with logged("Taking up the live model"), self._engine.connect() as connection:
            if version_name(self._base, live_id(connection, self._base)) != self._examiner.model_version:
                self._swap(connection)

    def _swap(self, connection: Connection) -> None:
        with self._swapping:
            # Read again, or a thread that waited here could put an older version back.
            version_id = live_id(connection, self._base)
            if (name := version_name(self._base, version_id)) != self._examiner.model_version:
                base, patch = unpatched(self._examiner.model), patch_of(connection, version_id)
                self._examiner.use(Patched(base, patch) if patch else base, name)


def patch_of(connection: Connection, version_id: int) -> Patch | None:
    if version_id == BASE:
        return None
    weights = select(ModelVersionRow.weights).where(ModelVersionRow.id == version_id)
    return Patch.from_bytes(connection.execute(weights).scalar_one())
