"""Keeps a running model on the assessor that the database names as live."""

from sqlalchemy import Engine

from bot.core.examiner import Examiner


class LiveModel:
    def __init__(self, engine: Engine, examiner: Examiner) -> None: ...

    def catch_up(self) -> None: ...
