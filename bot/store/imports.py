"""Corrections from a file. What is already there is not added again."""

import json
from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import Session, col, select

from bot.review.draft import Draft
from bot.store import corrections
from bot.store.access import now, transaction
from bot.store.decisions import MaintainerStore, settle
from bot.store.suggestions import open_suggestions
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.review import Action, DecisionRow, ProposalRow
from retrieval.library.keys import digest
from retrieval.library.report import Report
from retrieval.library.sql import upsert


class ImportStore(MaintainerStore):
    @transaction
    def approve(self, session: Session, drafts: Sequence[Draft], report: Report) -> DecisionRow | None:
        """All in one decision, so that one undo takes a wrong file back."""
        corrections.take_turn(session)
        if not (new := _not_yet_standing(session, drafts, report)):
            return None
        decision, labels = self.log(session, Action.IMPORT), {draft.claim_key: draft.label for draft in new}
        corrections.publish(session, decision, new)
        settle(session, decision, [each for each in open_suggestions(session) if each.key in labels], labels)
        report.added += len(new)
        return decision

    @transaction
    def propose(self, session: Session, drafts: Sequence[Draft], report: Report) -> None:
        lines = [(draft, draft.as_line()) for draft in _not_yet_standing(session, drafts, report)]
        known = set(session.exec(select(ProposalRow.key)))
        rows = [
            {"key": key, "claim_key": draft.claim_key, "claim": draft.claim, "label": draft.label, "draft": line}
            for draft, line in lines
            if (key := digest(json.dumps(line | {"approved": None}, sort_keys=True))) not in known
        ]
        made = {"made_at": now(), "decision_id": None}
        upsert(session.connection(), ProposalRow, [row | made for row in rows])
        report.added += len(rows)
        report.unchanged += len(lines) - len(rows)


def _not_yet_standing(session: Session, drafts: Sequence[Draft], report: Report) -> list[Draft]:
    rows = session.exec(select(CorrectionRow).where(corrections.IS_STANDING).order_by(col(CorrectionRow.id)))
    standing = {row.claim_key: corrections.draft_of(row) for row in rows}
    new = []
    for draft in drafts:
        if (old := standing.get(draft.claim_key)) is None:
            new.append(draft)
        elif all(value == getattr(old, name) for name, value in vars(draft).items() if value and name != "approved"):
            report.unchanged += 1
        elif draft.approved and old.approved and draft.approved < old.approved:
            report.unchanged += 1
            report.warn("a correction that was approved later stands; empty the line's date to replace it")
        else:
            new.append(replace(draft, approved=None))
    return new
