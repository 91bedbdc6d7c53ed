"""`factstop doctor`."""

import click

from bot.cli.common import build_parts, echo_text


@click.command()
def doctor() -> None:
    """Try the tokens, providers, database, models and device, and say how to mend each."""
    import asyncio

    parts = build_parts()
    from bot.diagnosis import Health, diagnose

    async def report() -> bool:
        healthy = True
        async for finding in diagnose(parts):
            echo_text(f"{finding.health:<5} {finding.part}: {finding.detail}")
            healthy &= finding.health is not Health.FAIL
        return healthy

    if not asyncio.run(report()):
        raise SystemExit(1)
