"""What waits for a decision, and which checks a maintainer may see at all."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, and_, case, distinct, exists, func, select
from sqlalchemy.orm import aliased
from sqlmodel import Session, col

from bot.review.queue import Kind, Suggestion
from bot.store.pseudonyms import Pseudonyms
from bot.store.tables.checks import CheckRow, VoteRow
from bot.store.tables.corrections import CorrectionRow, CorrectionState
from bot.store.tables.review import Action, DecisionRow, ProposalRow, RulingRow
from retrieval.library.sql import table_of

IS_BLOCK_IN_FORCE = (col(DecisionRow.action) == Action.BLOCK) & ~col(DecisionRow.is_undone)

_OWN_VOTE = aliased(VoteRow)
# Only a member who chose a verdict was first told that maintainers would see the post.
IS_VISIBLE = ~col(CheckRow.is_private) | exists().where(
    col(_OWN_VOTE.check_id) == CheckRow.id,
    col(_OWN_VOTE.platform) == CheckRow.platform,
    col(_OWN_VOTE.member_id) == CheckRow.member_id,
    col(_OWN_VOTE.should_be).is_not(None),
)


def is_of_claim(key: str) -> ColumnElement[bool]:
    return (col(CheckRow.claim_key) == key) | (col(CheckRow.id) == key)


def open_suggestions(session: Session, key: str = "") -> list[Suggestion]:
    """Of one claim, or of all."""
    proposal, correction = table_of(ProposalRow).c, table_of(CorrectionRow).c
    imported = select(*proposal["key", "claim_key", "claim", "label", "made_at"]).where(proposal.decision_id.is_(None))
    reopenings = select(func.max(DecisionRow.decided_at)).filter_by(action=Action.REOPEN, correction_id=correction.id)
    reopened_at = func.coalesce(reopenings.scalar_subquery(), correction.approved_at)
    reopened = select(*correction["id", "claim_key", "claim", "label"], reopened_at, correction.disputed_by)
    queries: dict[Kind, Any] = {
        Kind.IMPORT: imported,
        Kind.REOPENED: reopened.where(correction.state == CorrectionState.REOPENED),
    }
    others = [
        Suggestion(kind, *row)
        for kind, query in queries.items()
        for row in session.connection().execute(query.filter_by(claim_key=key) if key else query)
    ]
    return [*_open_flags(session, key), *others]


def _open_flags(session: Session, key: str) -> Iterator[Suggestion]:
    vote, check, ruling = (table_of(model).c for model in (VoteRow, CheckRow, RulingRow))
    connection, pseudonyms = session.connection(), Pseudonyms(session)
    blocked = set(connection.scalars(select(col(DecisionRow.member)).where(IS_BLOCK_IN_FORCE)))
    # Once for each decision, or flagging one sure mistake many times would buy a good record.
    upheld = func.count(distinct(case((ruling.is_upheld, ruling.decision_id))))
    tally = select(ruling.platform, ruling.member_id, upheld, func.count(case((~ruling.is_upheld, 1))))
    records = {row[:2]: row[2:] for row in connection.execute(tally.group_by(ruling.platform, ruling.member_id))}
    is_ruled = and_(*(ruling[name] == vote[name] for name in ("check_id", "platform", "member_id", "cast_at")))
    query = select(
        *vote["check_id", "platform", "member_id", "should_be", "reason", "cast_at"],
        *check["claim_key", "about", "verdict", "chat_id", "is_private"],
    ).where(check.id == vote.check_id, ~vote.helpful, IS_VISIBLE, ~exists().where(is_ruled))
    rows = connection.execute(query.where(is_of_claim(key)) if key else query).all()
    for check_id, platform, member_id, label, reason, cast_at, claim_key, about, verdict, chat_id, is_private in rows:
        if (member := pseudonyms.of("member", f"{platform}:{member_id}")) not in blocked:
            yield Suggestion(
                Kind.FLAG,
                (check_id, platform, member_id),
                claim_key or check_id,
                about,
                label or "",
                cast_at,
                reason,
                verdict,
                platform,
                member,
                pseudonyms.of("chat", f"{platform}:{chat_id}"),
                is_private,
                *records.get((platform, member_id), ()),
            )
