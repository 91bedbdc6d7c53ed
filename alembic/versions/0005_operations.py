"""Leases, health and paid search"""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_table("group_tally")
    op.drop_table("member")
    op.drop_index(op.f("ix_chat_group_admin_id"), table_name="chat_group")
    op.drop_table("chat_group")
    op.drop_index(op.f("ix_vote_member"), table_name="vote")
    op.drop_table("vote")
    op.drop_index(op.f("ix_question_asked_at"), table_name="question")
    op.drop_index(op.f("ix_question_member_id"), table_name="question")
    op.drop_index(op.f("ix_question_open"), table_name="question")
    op.drop_table("question")
    op.drop_table("check_evidence")
    op.drop_table("watch")
    op.drop_index(op.f("ix_sent_reply_answers"), table_name="sent_reply")
    op.drop_index(op.f("ix_sent_reply_check_id"), table_name="sent_reply")
    op.drop_table("sent_reply")
    op.drop_table("group_report")
    op.drop_index(op.f("ix_told_told_at"), table_name="told")
    op.drop_table("told")
    op.drop_index(op.f("ix_correction_claim_key"), table_name="correction")
    op.drop_index(op.f("ix_correction_state"), table_name="correction")
    op.drop_table("correction")
    op.drop_table("group_rumour")
    op.drop_index(op.f("ix_post_check_chat"), table_name="post_check")
    op.drop_index(op.f("ix_post_check_claim_key"), table_name="post_check")
    op.drop_index(op.f("ix_post_check_correction_id"), table_name="post_check")
    op.drop_index(op.f("ix_post_check_created_at"), table_name="post_check")
    op.drop_index(op.f("ix_post_check_member"), table_name="post_check")
    op.drop_table("post_check")
    op.drop_table("recheck")
