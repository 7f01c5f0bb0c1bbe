from pathlib import Path

import click

from quizwright.cli.train import _options


@click.command()
@_options.data
@_options.output
def command(data: Path, output: Path) -> None:
    """Learn textbook authors' taste in distractors, for `quizwright distractors`."""
    from quizwright.training.authors import train_authors

    train_authors(data, output / "authors.safetensors")
