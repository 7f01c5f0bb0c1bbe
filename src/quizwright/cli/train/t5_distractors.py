from pathlib import Path

import click

from quizwright.cli._common import say
from quizwright.cli.train import _options


@click.command()
@_options.data
@_options.output
@click.option(
    "--questions", type=click.IntRange(min=1), default=8_000, show_default=True, help="A sample of so many."
)
@click.option("--force", is_flag=True, help="Replace a finished model in the folder.")
def command(data: Path, output: Path, questions: int, force: bool) -> None:
    """Train a Flan-T5 adapter on the distractors of RACE, as a rival to Gao et al.'s model."""
    from quizwright.runtime.cache import base_folder
    from quizwright.runtime.catalogue import FLAN_T5
    from quizwright.training.race import prepare
    from quizwright.training.t5_distractors import check_folder, train_t5_distractors

    check_folder(output, force)
    say("Preparing RACE. Its terms allow non-commercial research only, and cover models trained on it.")
    train_t5_distractors(base_folder(FLAN_T5), prepare(data, "train"), output, questions)
    say(f"Saved {output}")
