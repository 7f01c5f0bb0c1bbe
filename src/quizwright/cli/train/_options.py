"""The folders that the recipes for the built-in models share."""

from pathlib import Path

import click

_EXISTING = click.Path(exists=True, file_okay=False, path_type=Path)


def _made(_context: click.Context, _option: click.Parameter, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder


data = click.option("--data", type=_EXISTING, required=True, help="The data folder; see docs/training.md.")
labels = click.option("--labels", type=_EXISTING, default="labels", help="The repository's labels folder.")
output = click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    callback=_made,
    help="The folder for weights and checkpoints. Run the command again to resume.",
)
examples = click.option("--examples", type=click.IntRange(min=1), help="Tune on only the last so many.")
start = click.option(
    "--start", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="An adapter to go on from."
)
