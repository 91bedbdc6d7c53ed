"""`factstop feedback`: the console's decisions from a terminal. No model is loaded."""

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

import click

from bot.cli.common import echo_json, echo_text
from bot.cli.feedback_files import database, export, import_file
from inference.labels import Verdict

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from bot.review.queue import Item
    from bot.store.tables.review import DecisionRow

SHORT_KEY = 10
NUMBER = click.IntRange(1, 2**31 - 1)


@click.group(commands=[export, import_file])
def feedback() -> None:
    """Review members' flags, and import or export corrections."""


@feedback.command("list")
@click.argument("search", nargs=-1)
@click.option("--limit", type=NUMBER, default=50, show_default=True, help="Of waiting claims, and of corrections.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each.")
def list_feedback(search: tuple[str, ...], limit: int, as_json: bool) -> None:
    """List the claims that wait for a decision, then the live corrections."""
    from bot.store.corrections import CorrectionStore

    with database() as engine:
        waiting = _waiting(engine, " ".join(search))
        live, total = asyncio.run(CorrectionStore(engine).page("live", " ".join(search), 0, limit))
    sections: dict[str, list[dict[str, Any]]] = {
        f"Waiting: {len(waiting):,}": [
            {"id": item.newest.key[:SHORT_KEY], "state": item.newest.kind, "label": item.label}
            | {"text": item.newest.claim, "flags": len(item.of_kind("flag")), "chats": len(item.voices)}
            for item in waiting[:limit]
        ],
        f"Live corrections: {total:,}": [
            {"id": row.id, "state": row.state, "label": row.label, "text": row.claim} for row in live
        ],
    }
    for heading, lines in sections.items():
        if not as_json:
            click.echo(heading)
        for line in lines:
            state = f"{line['flags']} flagged, {line['chats']} independent" if line.get("flags") else line["state"]
            row = f"  {line['id']:>{SHORT_KEY}}  {line['label']:<10}  {' '.join(line['text'].split())}  ({state})"
            echo_json(line) if as_json else echo_text(row)


@feedback.command()
@click.argument("claim_id", metavar="ID")
@click.option("--wording", help="The claim in your own words. It will be shown in every chat.")
@click.option("--label", type=click.Choice([*map(str, Verdict)]), help="In place of the one that members ask for.")
@click.option("--note", help="Why. It is shown too.")
@click.option("--url", help="Your source.")
def approve(claim_id: str, wording: str | None, **fields: str | None) -> None:
    """Approve or relabel a waiting claim, by its ID in `list`."""
    from bot.review.draft import read_draft
    from bot.store.decisions import DecisionStore
    from bot.store.queue import QueueStore
    from bot.store.sign_in import TERMINAL

    with database() as engine:
        claim = asyncio.run(QueueStore(engine).claim(_key(engine, claim_id)))
        if not (wording or claim.written):
            raise click.UsageError("Give --wording: it will be shown in every chat, so it must not be a member's text.")
        given = {name: value for name, value in (fields | {"text": wording}).items() if value is not None}
        _decide(DecisionStore(engine, TERMINAL).approve(claim.key, read_draft(claim.suggested.as_line() | given)))


@feedback.command()
@click.argument("claim_id", metavar="ID")
def reject(claim_id: str) -> None:
    """Reject what waits on a claim, by its ID in `list`."""
    from bot.review.queue import Filters
    from bot.store.decisions import DecisionStore
    from bot.store.sign_in import TERMINAL

    with database() as engine:
        _decide(DecisionStore(engine, TERMINAL).reject(Filters(key=_key(engine, claim_id))))


@feedback.command()
@click.argument("correction", type=NUMBER)
def withdraw(correction: int) -> None:
    """Withdraw a live correction, by its number in `list`."""
    from bot.store.decisions import DecisionStore
    from bot.store.sign_in import TERMINAL

    with database() as engine:
        _decide(DecisionStore(engine, TERMINAL).withdraw(correction))


@feedback.command()
@click.argument("decision", type=NUMBER)
def undo(decision: int) -> None:
    """Undo a decision, by the number that it was given."""
    from bot.store.decisions import DecisionStore
    from bot.store.sign_in import TERMINAL

    with database() as engine:
        _decide(DecisionStore(engine, TERMINAL).undo(decision))


def _decide(deciding: Coroutine[Any, Any, DecisionRow]) -> None:
    from bot.store.decision_log import describe

    decision = asyncio.run(deciding)
    click.echo(f"Decision {decision.id}: {describe(decision)}.")


def _waiting(engine: Engine, search: str = "") -> list[Item]:
    from bot.review.queue import Filters, queue_of
    from bot.store.queue import QueueStore

    return queue_of(Filters(q=search).apply(asyncio.run(QueueStore(engine).suggestions())))


def _key(engine: Engine, claim_id: str) -> str:
    keys = [item.newest.key for item in _waiting(engine) if item.newest.key[:SHORT_KEY] == claim_id.strip().lower()]
    if len(keys) != 1:
        raise click.ClickException("No waiting claim has that ID. `factstop feedback list` shows them.")
    return keys[0]
