"""`factstop train` and `factstop evaluate`."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot.cli.common import EXISTING_FILE, build_parts

VALIDATION_SHARE = 0.2


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.ClickException(str(error)) from None


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The model file to write.")
@click.option("--validation", type=EXISTING_FILE, help="Claims for the threshold. Default: a fifth of FILE.")
@click.option("--config", "name", type=click.Choice(["default", "paper"]), default="default", show_default=True)
@click.option("--epochs", type=click.IntRange(1), help="Passes of the costliest phase.")
@click.option("--tuned-layers", type=click.IntRange(0), help="How many top layers of the encoder learn.")
@click.option("--seed", type=int, default=0, show_default=True)
def train(
    file: Path, out: Path, validation: Path | None, name: str, epochs: int | None, tuned_layers: int | None, seed: int
) -> None:
    """Train SEE on a JSON Lines file of labelled claims. Run the same command again to resume."""
    from inference.backbone import Backbone
    from inference.see.config import CONFIGURATIONS
    from inference.training.examples import read_examples
    from inference.training.trainer import APART_RECIPE, JOINT_RECIPE, Trainer

    if out.exists() and any(given and out.samefile(given) for given in (file, validation)):
        raise click.UsageError("--out would overwrite the labelled claims.")
    config, parts = CONFIGURATIONS[name], build_parts()
    if tuned_layers is not None:
        config = config.model_copy(update={"tuned_layers": tuned_layers})
    recipe = JOINT_RECIPE if config.joint else APART_RECIPE
    out.parent.mkdir(parents=True, exist_ok=True)
    with _plain_errors():
        examples = read_examples(file)
        if validation:
            held_out = read_examples(validation)
        else:
            # By claim, so that copies of one claim stay on one side.
            claims = sorted({example.text.casefold() for example in examples})
            chosen = set(random.Random(seed).sample(claims, round(len(claims) * VALIDATION_SHARE)))
            held_out = [example for example in examples if example.text.casefold() in chosen]
        reserved = {example.text.casefold() for example in held_out}
        if not (examples := [example for example in examples if example.text.casefold() not in reserved]):
            raise ValueError("every claim is also a validation claim, which leaves none to train on")
        folder = parts.settings.home / "training"
        trainer = Trainer(config, Backbone(config.encoder, parts.runtime), folder, seed, recipe.with_epochs(epochs))
        model = trainer.train(examples, held_out)
    model.save(out)
    click.echo(f"Wrote {out}, with threshold {model.config.threshold:g}. Delete {folder} to free the cache.")
    if model.config.threshold == 1:
        click.echo("No threshold gave 20 precise verdicts on the validation claims, so this model gives none.")


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--model", "path", type=EXISTING_FILE, help="Default: the model that factstop serves.")
def evaluate(file: Path, path: Path | None) -> None:
    """Measure a model on a JSON Lines file of labelled claims, each with its own evidence."""
    from tqdm import tqdm

    from inference.backbone import Backbone
    from inference.see.model import SHIPPED_WEIGHTS, See, read_config
    from inference.training.examples import read_examples
    from inference.training.scores import Scores

    parts = build_parts()
    path = path or parts.settings.model or SHIPPED_WEIGHTS
    with _plain_errors():
        examples = read_examples(file)
        model = See.load(path, Backbone(read_config(path).encoder, parts.runtime))
    outcomes = [
        model.examine(example.text, [item.text for item in example.evidence])
        for example in tqdm(examples, "Examining", unit="claim")
    ]
    scores = Scores([example.label for example in examples], outcomes)
    figures = {"Accuracy": f"{scores.accuracy:.3f}", "Macro F1": f"{scores.macro_f1:.3f}", "AUC": f"{scores.auc:.3f}"}
    for figure, value in (figures | scores.summary()).items():
        click.echo(f"{figure:<38}{value}")
