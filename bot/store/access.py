"""What every store shares."""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from functools import wraps
from typing import Any, Concatenate

from sqlalchemy import Engine
from sqlmodel import Session

from bot.core.checker import Platform


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine


class PlatformStore(Store):
    """Sees one platform's rows only."""

    def __init__(self, engine: Engine, platform: Platform) -> None:
        super().__init__(engine)
        self.platform = platform


def transaction[Self: Store, **Arguments, Returned](
    method: Callable[Concatenate[Self, Session, Arguments], Returned],
) -> Callable[Concatenate[Self, Arguments], Coroutine[Any, Any, Returned]]:
    """Makes a store's method a coroutine that runs on a thread, in a transaction whose session it is handed."""

    @wraps(method)
    async def on_thread(store: Self, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        def run() -> Returned:
            with Session(store.engine, expire_on_commit=False) as session, session.begin():
                return method(store, session, *args, **kwargs)

        return await asyncio.to_thread(run)

    return on_thread


def now() -> datetime:
    return datetime.now(UTC)


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and no database takes half a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()
