from pathlib import Path

import click

from quizwright.cli.train import _options


@click.command()
@_options.data
@_options.labels
@_options.output
@_options.examples
@_options.start
def command(data: Path, labels: Path, output: Path, examples: int | None, start: Path | None) -> None:
    """Train the critic, which judges stems and distractors."""
    from quizwright.runtime.cache import base_folder
    from quizwright.runtime.catalogue import FLAN_T5
    from quizwright.training.critic import train_critic

    train_critic(base_folder(FLAN_T5), data, labels, output, examples, start)
