"""The log, in words. A rejected claim is looked up when it is shown, so it goes when its flags do."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import Session, col, select

from bot.store.access import Store, transaction
from bot.store.decisions import FINAL
from bot.store.pseudonyms import Pseudonyms, nickname
from bot.store.sign_in import TERMINAL
from bot.store.suggestions import IS_VISIBLE
from bot.store.tables.checks import CheckRow
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.review import Action, DecisionRow, ProposalRow, RulingRow

_WORDING = {
    Action.APPROVE: "Approved {flags}",
    Action.RELABEL: "Relabelled {flags}",
    Action.CORRECT: "Corrected a claim",
    Action.IMPORT: "Imported {corrections}",
    Action.REJECT: "Rejected {flags}",
    Action.WITHDRAW: "Withdrew a correction",
    Action.BLOCK: "Blocked {member} and withdrew {flags}",
    Action.REOPEN: "Reopened a correction, as a newer fact-check disagrees",
    Action.UNDO: "Undid decision {target}",
    Action.MODEL: "Made {model} live",
}


@dataclass(frozen=True)
class Entry:
    decision: DecisionRow
    by: str
    claim: str  # One of them, if it was about several.
    label: str

    @property
    def can_be_undone(self) -> bool:
        return not self.decision.is_undone and self.decision.action not in FINAL


class LogStore(Store):
    @transaction
    def page(self, session: Session, maintainers: Sequence[str], offset: int, limit: int) -> tuple[list[Entry], int]:
        """Newest first, and how many there are in all. Maintainers go by their place in the setting."""
        pseudonyms = Pseudonyms(session)
        names = {name: f"maintainer {place}" for place, name in enumerate(maintainers, 1)} | {TERMINAL: "the operator"}
        by = {pseudonyms.of("maintainer", name): shown for name, shown in names.items()} | {"": "factstop"}
        rows = session.exec(select(DecisionRow).order_by(col(DecisionRow.id).desc()).offset(offset).limit(limit)).all()
        entries = [
            Entry(row, by.get(row.maintainer) or f"former maintainer {row.maintainer[:4]}", *_subject(session, row))
            for row in rows
        ]
        return entries, session.exec(select(func.count()).select_from(DecisionRow)).one()

    @transaction
    def get(self, session: Session, decision_id: int) -> Entry | None:
        row = session.get(DecisionRow, decision_id)
        return Entry(row, "", *_subject(session, row)) if row else None


def describe(decision: DecisionRow) -> str:
    if decision.action == Action.UNDO and decision.member:
        return f"Unblocked {nickname(decision.member)}"
    return _WORDING[Action(decision.action)].format(
        flags=counted(decision.settled, "flag") if decision.settled else "a reopened correction",
        corrections=counted(decision.corrections, "correction"),
        member=decision.member and nickname(decision.member),
        target=decision.target,
        model=f"model version {decision.target}" if decision.target else "the base model",
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _subject(session: Session, decision: DecisionRow) -> tuple[str, str]:
    if decision.correction_id:
        correction = session.get_one(CorrectionRow, decision.correction_id)
        # Beside an undo, the label would read as the one that now stands.
        return correction.claim, "" if decision.action == Action.UNDO else correction.label
    flagged = select(CheckRow.about).join(RulingRow, col(RulingRow.check_id) == CheckRow.id)
    flagged = flagged.where(RulingRow.decision_id == decision.id, IS_VISIBLE)
    imported = select(ProposalRow.claim).filter_by(decision_id=decision.id)
    return session.scalar(flagged.limit(1)) or session.scalar(imported.limit(1)) or "", ""
