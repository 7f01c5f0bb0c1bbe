from collections.abc import Sequence
from itertools import batched
from pathlib import Path

import click

from quizwright.cli._common import say
from quizwright.cli._lines import line_error, print_line, read_lines
from quizwright.distractors import ENGINES, DistractorEngine, Item, load_engine
from quizwright.distractors.hierarchical import SETTINGS, check_item
from quizwright.errors import DocumentError
from quizwright.files import check_writable, save_files

_BATCH = 64  # lines; results appear after each batch

engine_option = click.option(
    "--engine",
    default="default",
    show_default=True,
    metavar="ENGINE",
    help=f"One of {', '.join(ENGINES)}, or the folder of a trained model.",
)


@click.command()
@click.argument("path", type=Path, metavar="ITEMS.jsonl")
@engine_option
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, 20),
    default=3,
    show_default=True,
    help="Distractors for each line.",
)
@click.option(
    "--attention",
    type=Path,
    metavar="FILE.html",
    help="Draw the static attention over each text's sentences. Needs a model from `train hierarchical`.",
)
@click.option("--force", is_flag=True, help="Replace the drawing if it exists.")
def command(path: Path, engine: str, count: int, attention: Path | None, force: bool) -> None:
    """Propose wrong options for questions that you have.

    Each line {"text", "question", "answer"} gives a line {"distractors": [...]}, best first.
    """
    items = _items(path)
    if attention:
        check_writable([attention], overwrite=force)
        proposer = _draw(engine, list(items.values()), attention, force)
    else:
        proposer = load_engine(engine)
    numbers = list(items)
    for batch in batched(numbers, _BATCH, strict=False):
        english = {number: items[number] for number in batch if _in_english(items[number])}
        proposed = proposer.propose(list(english.values()), count) if english else []
        found = dict(zip(english, proposed, strict=True))
        for number in batch:
            if number not in found:
                say(f"Warning: {path.name}, line {number} does not seem to be in English, and gets none.")
            print_line({"distractors": found.get(number, [])})


def _items(path: Path) -> dict[int, Item]:
    items = {
        number: Item(**line) for number, line in read_lines(path, ["text", "question", "answer"]).items()
    }
    for number, item in items.items():
        try:
            check_item(item)
        except DocumentError as error:
            raise line_error(path, number, str(error)) from error
    return items


def _in_english(item: Item) -> bool:
    from quizwright.language import is_english

    return is_english(f"{item.question} {item.text}")


def _draw(folder: str, items: Sequence[Item], page: Path, force: bool) -> DistractorEngine:
    """Save the drawing, and give back the engine that was loaded for it."""
    if folder in ENGINES or not (Path(folder) / SETTINGS).is_file():
        raise click.UsageError("--attention needs --engine FOLDER, from `quizwright train hierarchical`.")
    from quizwright.distractors.hierarchical.engine import HierarchicalDistractors
    from quizwright.distractors.hierarchical.figure import attention_page

    engine = HierarchicalDistractors.load(folder)
    save_files({page: attention_page(items, engine.static_attention).encode()}, overwrite=force)
    say(f"Saved {page}")
    return engine
