"""Builds the objects that need no model. Each is made when first asked for, and only once."""

from contextlib import aclosing
from functools import cached_property

from sqlalchemy import Engine

from bot.core.checker import Checker
from bot.core.desk import Desk
from bot.settings import Settings
from bot.store.checks import CheckStore
from bot.store.database import open_database
from bot.store.health import HealthStore


class Parts:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def engine(self) -> Engine:
        return open_database(self.settings)

    @cached_property
    def health(self) -> HealthStore:
        return HealthStore(self.engine)

    def desk_for(self, checker: Checker) -> aclosing[Desk]:
        return aclosing(Desk(checker, CheckStore(self.engine)))
