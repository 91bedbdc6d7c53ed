"""`factstop demo`: the real pipeline, with no network and no token."""

import tempfile
from pathlib import Path

import click

from bot.cli.common import echo_reply, echo_text

KNOWN_RUMOUR = "Did you know we only use ten percent of our brains?"
# Invented, like the town. They stand in for a search provider, and nothing else is staged.
EXAMPLE_SEARCHES = {
    "Eastwick's council has voted to close the town's swimming pool": [
        ("Eastwick council votes to keep pool open", "Councillors rejected the plan to close it by nine votes to two."),
        ("No, Eastwick's swimming pool is not closing", "The council has funded the pool for five more years."),
        ("Eastwick swimming club wins county gala", "The juniors took four gold medals on Saturday."),
        ("Opening hours at Eastwick leisure centre", "The pool, gym and cafe open at seven on weekdays."),
        ("Eastwick council: meetings and minutes", "The full council meets on the first Tuesday of each month."),
    ],
    "Eastwick's mayor owns a share in the company that runs the town's car parks": [
        ("Eastwick mayor opens new library wing", "The wing holds a children's room and a study hall."),
        ("Parking charges in Eastwick", "The first hour is free in all four of the town's car parks."),
        ("Does Eastwick's mayor own part of the car park company?", "Readers have been asking us all week."),
    ],
}


@click.command()
@click.argument("post", required=False)
def demo(post: str | None) -> None:
    """Check three example posts offline, or the POST that you give."""
    import asyncio

    asyncio.run(_demo(post))


async def _demo(post: str | None) -> None:
    from bot.core.checker import CheckRequest, GivenEvidence, RefusedError
    from bot.core.compose import compose
    from bot.model_wiring import ModelParts
    from bot.settings import load_settings

    posts = {"Your post, against the starter library": CheckRequest(text=post)} if post else {}
    if not post:
        posts["A known rumour, answered from the starter library"] = CheckRequest(text=KNOWN_RUMOUR)
        for number, (claim, results) in enumerate(EXAMPLE_SEARCHES.items(), 1):
            evidence = [GivenEvidence(title=title, snippet=snippet) for title, snippet in results]
            posts[f"New claim {number}, with invented example search results"] = CheckRequest(
                text=claim, evidence=evidence
            )
    click.echo("Loading the models. The first run downloads about 550 MB.", err=True)
    with tempfile.TemporaryDirectory() as home:
        parts = ModelParts(load_settings().apart_in(Path(home)))
        async with parts.pipeline() as pipeline:
            for heading, request in posts.items():
                click.secho(f"\n── {heading} ──", bold=True)
                echo_text(f"> {request.text}\n")
                try:
                    echo_reply(compose(await pipeline.check(request)))
                except RefusedError as refusal:
                    echo_text(str(refusal))
        parts.engine.dispose()
