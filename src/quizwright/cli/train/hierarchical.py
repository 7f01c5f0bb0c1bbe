from pathlib import Path

import click

from quizwright.cli._common import say
from quizwright.cli.train import _options
from quizwright.distractors.hierarchical import KINDS


@click.command()
@_options.data
@_options.output
@click.option(
    "--model",
    type=click.Choice(KINDS),
    default="full",
    show_default=True,
    help="The paper's model, with static and dynamic attention, or one of its baselines.",
)
@click.option(
    "--config",
    type=click.Choice(["short", "paper"]),
    default="short",
    show_default=True,
    help="The paper's recipe, or a smaller one for a CPU.",
)
@click.option(
    "--glove",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Word vectors, such as glove.840B.300d.txt. By default, spaCy's.",
)
@click.option(
    "--spacy-vectors",
    default="en_core_web_lg",
    show_default=True,
    metavar="MODEL",
    help="Whose vectors to take without --glove. In en_core_web_md, many words share one.",
)
@click.option("--steps", type=click.IntRange(min=1), help="In place of the configuration's number of steps.")
@click.option(
    "--seed", type=click.IntRange(0, 1_000_000), default=0, help="For weights, batches and dropout."
)
@click.option("--force", is_flag=True, help="Replace a finished model in the folder.")
def command(
    data: Path,
    output: Path,
    model: str,
    config: str,
    glove: Path | None,
    spacy_vectors: str,
    steps: int | None,
    seed: int,
    force: bool,
) -> None:
    """Train Gao et al.'s distractor generator on RACE, and print their Table 1."""
    from dataclasses import replace

    from quizwright.training.hierarchical import RECIPES, check_folder, train_hierarchical
    from quizwright.training.race import SPLITS, prepare, table_1

    check_folder(output, force)
    say("Preparing RACE. Its terms allow non-commercial research only, and cover models trained on it.")
    splits = {split: prepare(data, split) for split in SPLITS}
    click.echo(table_1(splits))
    train, dev = ([example.problem for example in splits[split]] for split in ("train", "dev"))
    recipe = replace(RECIPES[config], steps=steps or RECIPES[config].steps, seed=seed)
    vectors = glove or spacy_vectors
    score = train_hierarchical(model, recipe, train, dev, output, vectors=vectors, overwrite=force)
    click.echo(f"Dev perplexity: {score:.2f}")
    say(f"Saved {output}")
