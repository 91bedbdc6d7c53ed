"""Questions, groups, follow-ups and corrections"""

from datetime import UTC, datetime

import sqlalchemy as sa
import sqlmodel
from alembic import op

from bot.core.checker import key_of

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "chat_group",
        sa.Column("platform", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("admin_id", sa.BigInteger(), nullable=False),
        sa.Column("settings", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "chat_id"),
    )
    op.create_index(op.f("ix_chat_group_admin_id"), "chat_group", ["admin_id"], unique=False)
    op.create_table(
        "correction",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("claim", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("claim_key", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False),
        sa.Column("label", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("note", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("url", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("approved_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("state", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("disputed_by", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_correction_claim_key"), "correction", ["claim_key"], unique=False)
    op.create_index(op.f("ix_correction_state"), "correction", ["state"], unique=False)
    op.create_table(
        "group_rumour",
        sa.Column("platform", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("rumour", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False),
        sa.Column("is_report", sa.Boolean(), nullable=False),
        sa.Column("spoken_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("is_muted", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "chat_id", "rumour", "is_report"),
    )
    op.create_table(
        "group_tally",
        sa.Column("platform", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("outcome", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("messages", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "chat_id", "day", "outcome"),
    )
    op.create_table(
        "member",
        sa.Column("platform", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("language", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "member_id"),
    )
    op.create_table(
        "question",
        sa.Column("platform", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("key", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("asked_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("private_chat_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("state", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("body", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("starts", sa.Integer(), nullable=False),
        sa.Column("held_until", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "key"),
    )
    op.create_index(op.f("ix_question_asked_at"), "question", ["asked_at"], unique=False)
    op.create_index(op.f("ix_question_member_id"), "question", ["member_id"], unique=False)
    op.create_index("ix_question_open", "question", ["platform", "state", "held_until"], unique=False)
    op.create_table(
        "told",
        sa.Column("platform", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("news", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("told_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "member_id", "news"),
    )
    op.create_index(op.f("ix_told_told_at"), "told", ["told_at"], unique=False)
    op.create_table(
        "group_report",
        sa.Column("check_id", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False),
        sa.Column("message", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.ForeignKeyConstraint(["check_id"], ["post_check.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("check_id"),
    )
    op.create_table(
        "recheck",
        sa.Column("check_id", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False),
        sa.Column("requested_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("is_news", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["check_id"], ["post_check.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("check_id"),
    )
    op.create_table(
        "sent_reply",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("check_id", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("answers", sa.BigInteger(), nullable=False),
        sa.Column("is_public", sa.Boolean(), nullable=False),
        sa.Column("language", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("pages", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("edited_to", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.ForeignKeyConstraint(["check_id"], ["post_check.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_sent_reply_answers", "sent_reply", ["chat_id", "answers"], unique=False)
    op.create_index(op.f("ix_sent_reply_check_id"), "sent_reply", ["check_id"], unique=False)
    op.create_table(
        "watch",
        sa.Column("check_id", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("platform", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("language", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["check_id"], ["post_check.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("check_id", "member_id"),
    )
    op.add_column("check_evidence", sa.Column("confidence", sa.Float(), nullable=True))
    op.add_column("post_check", sa.Column("chat_id", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("post_check", sa.Column("member_id", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("post_check", sa.Column("is_private", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column(
        "post_check", sa.Column("occasion", sqlmodel.sql.sqltypes.AutoString(), nullable=False, server_default="asked")
    )
    op.add_column(
        "post_check", sa.Column("search", sqlmodel.sql.sqltypes.AutoString(), nullable=False, server_default="allowed")
    )
    op.add_column(
        "post_check", sa.Column("language", sqlmodel.sql.sqltypes.AutoString(), nullable=False, server_default="")
    )
    op.add_column("post_check", sa.Column("links", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column(
        "post_check", sa.Column("source", sqlmodel.sql.sqltypes.AutoString(), nullable=False, server_default="")
    )
    op.add_column(
        "post_check",
        sa.Column("claim_key", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False, server_default=""),
    )
    op.add_column(
        "post_check",
        sa.Column("rumour", sqlmodel.sql.sqltypes.AutoString(length=32), nullable=False, server_default=""),
    )
    op.add_column("post_check", sa.Column("correction_id", sa.Integer(), nullable=True))
    op.add_column("post_check", sa.Column("seconds", sa.Float(), nullable=True))
    op.create_index("ix_post_check_chat", "post_check", ["platform", "chat_id", "created_at"], unique=False)
    op.create_index(op.f("ix_post_check_claim_key"), "post_check", ["claim_key"], unique=False)
    op.create_index(op.f("ix_post_check_rumour"), "post_check", ["rumour"], unique=False)
    op.create_index(op.f("ix_post_check_correction_id"), "post_check", ["correction_id"], unique=False)
    op.create_index("ix_post_check_member", "post_check", ["platform", "member_id"], unique=False)
    op.add_column("vote", sa.Column("should_be", sqlmodel.sql.sqltypes.AutoString(), nullable=True))
    op.add_column("vote", sa.Column("reason", sqlmodel.sql.sqltypes.AutoString(), nullable=False, server_default=""))
    op.add_column("vote", sa.Column("language", sqlmodel.sql.sqltypes.AutoString(), nullable=False, server_default=""))
    op.create_index("ix_vote_member", "vote", ["platform", "member_id"], unique=False)
    _describe_earlier_checks()


def _describe_earlier_checks() -> None:
    connection = op.get_bind()
    # The bots answered in private chats only.
    connection.execute(sa.text("UPDATE post_check SET is_private = TRUE WHERE platform <> 'cli'"))
    checks = connection.execute(sa.text("SELECT id, about FROM post_check")).all()
    if keys := [{"id": check_id, "key": key_of(about)} for check_id, about in checks if about]:
        connection.execute(sa.text("UPDATE post_check SET claim_key = :key, rumour = :key WHERE id = :id"), keys)
    if checks:
        # They were stored for good, so their retention period starts now.
        milestones = sa.table(
            "library_milestone", sa.column("name"), sa.column("reached_at", sqlmodel.sql.sqltypes.UTCDateTime())
        )
        op.bulk_insert(milestones, [{"name": "retention_began", "reached_at": datetime.now(UTC)}])
