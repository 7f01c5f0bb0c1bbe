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
    """Train the Flan-T5 adapter that writes stems and suggests distractors."""
    from quizwright.runtime.cache import base_folder
    from quizwright.runtime.catalogue import FLAN_T5
    from quizwright.training.labels import written_questions
    from quizwright.training.writer import train_writer

    texts = written_questions(data, labels)
    train_writer(base_folder(FLAN_T5), texts, output, output / "writer.safetensors", examples, start)
