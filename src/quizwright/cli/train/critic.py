from pathlib import Path

import click

from quizwright.cli.train import _options


@click.command()
@_options.data
@_options.labels
@_options.output
@_options.examples
@_options.start
@click.option("--small", is_flag=True, help="Tune the small probe, MiniLM, in place of Flan-T5's encoder.")
def command(
    data: Path, labels: Path, output: Path, examples: int | None, start: Path | None, small: bool
) -> None:
    """Train the critic, which judges stems and distractors."""
    from quizwright.runtime.catalogue import PROBE, SMALL_PROBE
    from quizwright.training.critic import train_critic

    if small and start:
        raise click.UsageError("--start takes an adapter, and the small probe has none.")
    train_critic(SMALL_PROBE if small else PROBE, data, labels, output, examples, start)
