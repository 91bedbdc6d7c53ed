"""Flag review and sign-in"""

import sqlalchemy as sa
from alembic import op
from sqlmodel.sql.sqltypes import AutoString, UTCDateTime

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "decision",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("decided_at", UTCDateTime(), nullable=False),
        sa.Column("maintainer", AutoString(), nullable=False),
        sa.Column("action", AutoString(), nullable=False, index=True),
        sa.Column("settled", sa.Integer(), nullable=False),
        sa.Column("corrections", sa.Integer(), nullable=False),
        sa.Column("correction_id", sa.Integer()),
        sa.Column("member", AutoString(), nullable=False),
        sa.Column("target", sa.Integer()),
        sa.Column("is_undone", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ruling",
        sa.Column("check_id", AutoString(length=32), primary_key=True),
        sa.Column("platform", AutoString(), primary_key=True),
        sa.Column("member_id", sa.BigInteger(), primary_key=True),
        sa.Column("cast_at", UTCDateTime(), nullable=False),
        sa.Column("decision_id", sa.Integer(), nullable=False, index=True),
        sa.Column("is_upheld", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["check_id", "platform", "member_id"],
            ["vote.check_id", "vote.platform", "vote.member_id"],
            ondelete="CASCADE",
        ),
    )
    op.create_table(
        "correction_change",
        sa.Column("decision_id", sa.Integer(), primary_key=True),
        sa.Column("correction_id", sa.Integer(), primary_key=True, index=True),
        sa.Column("state_before", AutoString()),
    )
    op.create_table(
        "correction_vector",
        sa.Column("correction_id", sa.Integer(), sa.ForeignKey("correction.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("embedder", AutoString(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "proposal",
        sa.Column("key", AutoString(length=32), primary_key=True),
        sa.Column("claim_key", AutoString(length=32), nullable=False, index=True),
        sa.Column("claim", AutoString(), nullable=False),
        sa.Column("label", AutoString(), nullable=False),
        sa.Column("draft", sa.JSON(), nullable=False),
        sa.Column("made_at", UTCDateTime(), nullable=False),
        sa.Column("decision_id", sa.Integer(), index=True),
    )
    op.create_table(
        "sign_in",
        sa.Column("digest", AutoString(length=32), primary_key=True),
        sa.Column("maintainer", AutoString(), nullable=False),
        sa.Column("is_session", sa.Boolean(), nullable=False),
        sa.Column("expires_at", UTCDateTime(), nullable=False),
    )
    op.create_table(
        "secret",
        sa.Column("name", AutoString(), primary_key=True),
        sa.Column("value", AutoString(), nullable=False),
    )
