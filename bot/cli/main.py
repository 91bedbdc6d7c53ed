"""The entry point. Commands import what they need when they run, so that `--help` is quick."""

from typing import Any

import click

from bot.cli import check, console, demo, doctor, feedback, learning, library, operate, training
from bot.core.errors import StartError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (StartError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[
        check.check,
        console.console,
        demo.demo,
        doctor.doctor,
        feedback.feedback,
        learning.retrain,
        learning.models,
        library.library,
        operate.run,
        operate.worker,
        operate.migrate,
        operate.backup,
        operate.restore,
        training.train,
        training.evaluate,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="factstop")
def main() -> None:
    """A fact-checker for Telegram and Discord that shows the evidence it read."""
