"""Keeps each check with what it read, and the votes on it."""

import asyncio
import uuid
from datetime import UTC, datetime

from sqlalchemy import Engine
from sqlmodel import Session

from bot.core.checker import CheckRequest, CheckResult, Examined, Platform
from bot.store.tables import CheckRow, EvidenceRow, VoteRow
from retrieval.library.sql import upsert


class CheckStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    async def save(self, request: CheckRequest, result: CheckResult, model: str) -> str:
        """The new check's id."""
        return await asyncio.to_thread(self._save, request, result, model)

    async def cast(self, check_id: str, platform: Platform, member_id: int, *, helpful: bool) -> bool:
        vote = VoteRow(
            check_id=check_id, platform=platform, member_id=member_id, helpful=helpful, cast_at=datetime.now(UTC)
        )
        return await asyncio.to_thread(self._cast, vote)

    def _save(self, request: CheckRequest, result: CheckResult, model: str) -> str:
        check_id = uuid.uuid4().hex
        check = CheckRow(
            id=check_id,
            created_at=datetime.now(UTC),
            platform=request.platform,
            # Small talk is nobody's business.
            text=_storable(request.post) if result.claims else "",
            model=model,
            **result.model_dump(include={"claims", "about", "verdict", "basis", "confidence", "available"}),
        )
        with Session(self._engine) as session, session.begin():
            session.add(check)
            session.flush()
            session.add_all(_evidence_row(check_id, position, item) for position, item in enumerate(result.examined))
        return check_id

    def _cast(self, vote: VoteRow) -> bool:
        with Session(self._engine) as session, session.begin():
            if session.get(CheckRow, vote.check_id) is None:
                return False
            upsert(session.connection(), VoteRow, [vote.model_dump()])
        return True


def _evidence_row(check_id: str, position: int, item: Examined) -> EvidenceRow:
    row = EvidenceRow(check_id=check_id, position=position, stance=item.stance)
    if item.storable:
        row.title, row.snippet, row.url = map(_storable, (item.title, item.snippet, item.url))
        row.published = item.published
    return row


def _storable(text: str) -> str:
    """PostgreSQL refuses NUL, and no database takes half a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()
