import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizwright.answers import ENGINES, load_engine
from quizwright.cli._common import say
from quizwright.cli._lines import print_line, read_lines
from quizwright.document import Document, Passage
from quizwright.errors import NothingToAskError

if TYPE_CHECKING:
    from quizwright.answers.overall import Placed

_SHOWN = 300  # characters on each side of a candidate, where its sentence runs on and on


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option(
    "-n",
    "--count",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="How many candidates: for the whole source, or for each line of a .jsonl file.",
)
@click.option(
    "--engine",
    default="spans",
    show_default=True,
    metavar="ENGINE",
    help=f"A trained model's folder, or one of: {', '.join(ENGINES)}.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each candidate.")
def command(sources: tuple[str, ...], count: int, engine: str, as_json: bool) -> None:
    """List the phrases of a text that would make good answers, best first.

    SOURCE is a file, a folder, an address or - for standard input. A .jsonl file with
    {"text", "title"} on each line gives {"answers": [...]} for each line.
    """
    if not any(source.lower().endswith(".jsonl") for source in sources):
        _answer_document(sources, count, engine, as_json)
    elif len(sources) == 1:
        _answer_lines(Path(sources[0]), count, engine)
    else:
        raise click.UsageError("A .jsonl file must be the only SOURCE.")


def _english(document: Document) -> tuple[list[int], Document]:
    from quizwright.language import english_passages

    kept = english_passages(document, range(len(document.passages)))
    return kept, replace(document, passages=tuple(document.passages[index] for index in kept))


def _answer_lines(path: Path, count: int, engine: str) -> None:
    lines = read_lines(path, required=["text"], optional=["title"])
    passages = (Passage(line["text"], source=line["title"], heading=line["title"]) for line in lines.values())
    kept, english = _english(Document("", tuple(passages)))
    ranked = dict(zip(kept, load_engine(engine).rank(english, count), strict=True))
    for index, number in enumerate(lines):
        if index not in ranked:
            say(f"Warning: {path.name}, line {number} does not seem to be in English, and gets no answers.")
        print_line({"answers": [asdict(answer) for answer in ranked.get(index, [])]})


def _answer_document(sources: tuple[str, ...], count: int, engine: str, as_json: bool) -> None:
    from quizwright import read
    from quizwright.answers.overall import best_answers

    document = read(*sources)
    kept, english = _english(document)
    best = best_answers(load_engine(engine), english, count)
    if not best:
        raise NothingToAskError(f"The {engine} engine finds no candidates in this text.")
    for rank, placed in enumerate(best, 1):
        if as_json:
            print_line(_as_json(placed))
        else:
            text = _as_text(rank, placed)
            click.echo(text if sys.stdout.isatty() else click.unstyle(text).encode())  # UTF-8 in any locale
    if skipped := len(document.passages) - len(kept):
        say(f"Warning: passages left out because they do not seem to be in English: {skipped}.")
    if len(best) < count:
        say(f"Found {len(best)} of the {count} candidates asked for: the text holds no more.")


def _as_json(placed: Placed) -> dict[str, object]:
    answer, passage, (start, end) = placed.answer, placed.passage, placed.sentence
    return asdict(replace(answer, start=answer.start - start, end=answer.end - start)) | {
        "sentence": passage.text[start:end],
        "source": passage.source,
        "location": passage.location,
    }


def _as_text(rank: int, placed: Placed) -> str:
    answer, passage, (start, end) = placed.answer, placed.passage, placed.sentence
    first, last = max(start, answer.start - _SHOWN), min(end, answer.end + _SHOWN)
    before = "..." * (first > start) + passage.text[first : answer.start]
    after = passage.text[answer.end : last] + "..." * (last < end)
    marked = click.style(f"[{answer.text}]", bold=True, fg="cyan")  # the brackets outlast a pipe
    place = ", ".join(filter(None, (passage.source, passage.location)))
    indent = " " * len(f"{rank}. ")
    return f"{rank}. {answer.text}  ({answer.score:.2f}; {place})\n{indent}{before}{marked}{after}\n"
