"""Keeps each check with what it read."""

from sqlalchemy import delete
from sqlmodel import Session, col

from bot.core.checker import CheckRequest, CheckResult, Examined, Occasion, Platform, Search, key_of
from bot.core.notes import Note
from bot.store.access import Store, now, storable, transaction
from bot.store.tables.checks import CheckRow, EvidenceRow
from retrieval.library.sql import revision, upsert


class CheckStore(Store):
    @transaction
    def save(self, session: Session, request: CheckRequest, result: CheckResult, seconds: float) -> None:
        """A question that is answered again after a crash replaces its check."""
        check = CheckRow(
            created_at=now(),
            seconds=seconds,
            text="",
            about=storable(result.about),
            claims=list(map(storable, result.claims)),
            language=request.language or result.language,
            correction_id=result.correction.id if result.correction else None,
            **request.model_dump(
                include={"id", "platform", "chat_id", "member_id", "is_private", "occasion", "search"}
            ),
            **result.model_dump(include={"verdict", "basis", "confidence", "available", "model"}),
        )
        # Small talk is nobody's business. A link that waits for "Search the web" is not yet known to be that.
        if result.claims or (Note.KEPT_PRIVATE in result.notes and request.occasion is Occasion.ASKED):
            check.text = storable("\n".join(filter(None, [request.post, result.picture_text])))
            check.links, check.source = list(map(storable, request.links)), storable(request.source)
        if result.claims:
            check.claim_key, check.rumour = key_of(result.about), result.rumour
        connection = session.connection()
        upsert(connection, CheckRow, [check.model_dump()])
        connection.execute(delete(EvidenceRow).where(col(EvidenceRow.check_id) == check.id))
        rows = [_evidence_row(check.id, position, item).model_dump() for position, item in enumerate(result.examined)]
        upsert(connection, EvidenceRow, rows)

    @transaction
    def get(self, session: Session, check_id: str) -> CheckRow | None:
        return session.get(CheckRow, storable(check_id))

    @transaction
    def revision(self, session: Session) -> int:
        return revision(session.connection())


def request_again(check: CheckRow, occasion: Occasion, search: Search | None = None) -> CheckRequest:
    return CheckRequest(
        text=check.text,
        links=check.links,
        source=check.source,
        search=search or Search(check.search),
        occasion=occasion,
        language=check.language,
        platform=Platform(check.platform),
        chat_id=check.chat_id,
        member_id=check.member_id,
        is_private=check.is_private,
    )


def _evidence_row(check_id: str, position: int, item: Examined) -> EvidenceRow:
    row = EvidenceRow(check_id=check_id, position=position, stance=item.stance, confidence=item.confidence)
    if item.storable:
        row.title, row.snippet, row.url = map(storable, (item.title, item.snippet, item.url))
        row.published = item.published
    return row
