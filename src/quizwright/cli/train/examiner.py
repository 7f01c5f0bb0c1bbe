from pathlib import Path

import click

from quizwright.cli.train import _options


@click.command()
@_options.data
@_options.labels
@_options.output
def command(data: Path, labels: Path, output: Path) -> None:
    """Train the examiner, by which `check` finds wrong keys and second right options."""
    from quizwright.training.examiner import cases_of, train_examiner

    train_examiner(cases_of(data, labels), output)
