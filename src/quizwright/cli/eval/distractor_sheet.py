from pathlib import Path

import click

from quizwright.cli._common import say
from quizwright.cli.train import _options


@click.group()
def command() -> None:
    """Let people compare distractor engines blind, as in Table 3 of Gao et al."""


@command.command()
@_options.data
@click.option("--engine", "engines", multiple=True, required=True, metavar="ENGINE", help="Repeatable.")
@click.option("-o", "--output", type=Path, required=True, metavar="SHEET.txt", help="Its key goes beside it.")
@click.option(
    "--articles", type=click.IntRange(min=1), default=60, show_default=True, help="Three questions each."
)
@click.option("--seed", default=0, help="Another seed draws other articles.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
def write(data: Path, engines: tuple[str, ...], output: Path, articles: int, seed: int, force: bool) -> None:
    """Write a sheet of RACE test questions, with an option from each engine and one from the examiners."""
    from quizwright.distractors import load_engine
    from quizwright.evaluation.distractor_sheet import blind_sheet
    from quizwright.files import check_writable, save_files
    from quizwright.training.race import prepare

    paths = [output, output.parent / f"{output.stem}.key.json"]
    check_writable(paths, overwrite=force)
    texts = blind_sheet({name: load_engine(name) for name in engines}, prepare(data, "test"), articles, seed)
    save_files(dict(zip(paths, map(str.encode, texts), strict=True)), overwrite=force)
    say(f"Saved {paths[0]}. Give each person a copy, and keep {paths[1]} from them.")


@command.command()
@click.argument("sheet", type=Path, metavar="SHEET.txt")
@click.option("-o", "--output", type=Path, required=True, metavar="FILLED.txt")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def read(sheet: Path, output: Path, force: bool) -> None:
    """Have a reader model, Flan-T5-base, fill in a copy of the sheet. The copy says so."""
    from quizwright.checks.answering import Answerer
    from quizwright.evaluation.distractor_sheet import read_text
    from quizwright.evaluation.sheet_reader import filled_in
    from quizwright.files import check_writable, save_files

    check_writable([output], overwrite=force)
    save_files({output: filled_in(read_text(sheet), Answerer()).encode()}, overwrite=force)
    say(f"Saved {output}")


@command.command()
@click.argument("key", type=Path, metavar="SHEET.key.json")
@click.argument("sheets", type=Path, nargs=-1, required=True, metavar="FILLED.txt...")
def score(key: Path, sheets: tuple[Path, ...]) -> None:
    """Count whose options were chosen on the filled-in copies."""
    from quizwright.evaluation.distractor_sheet import table_3

    click.echo(table_3(key, sheets))
