"""Where a quiz goes: the options and steps that `make` and `export` share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from quizwright.cli._common import say
from quizwright.errors import QuizFileError
from quizwright.exporters import FORMATS, export, render
from quizwright.exporters.formats import check_format, choose_format, destinations
from quizwright.files import check_writable
from quizwright.quiz import Quiz

_OPTIONS = (
    click.option(
        "--to",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help=f"One of: {', '.join(FORMATS)}. By default, what the extension of -o implies, or text.",
    ),
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path, readable=False),
        callback=lambda _context, _option, path: None if path == Path("-") else path,
        metavar="FILE",
        help="Save to this file instead of printing. An answer key and other versions go beside it.",
    ),
    click.option("--force", is_flag=True, help="Replace files that exist."),
    click.option(
        "--versions", default=1, metavar="N", help="For docx and pdf: write N shuffled versions, A, B, C..."
    ),
)


def output_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Give a command the parameters `to`, `output`, `force` and `versions`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def check_output(to: str | None, output: Path | None, force: bool, versions: int) -> None:
    """Refuse a bad format or destination. Call it before long work."""
    if output is None:
        format = to or "text"
        check_format(format, versions)
        if FORMATS[format].binary:
            raise QuizFileError(f"The {format} format needs a file. Add -o quiz{FORMATS[format].extension}")
        return
    check_writable([output], overwrite=force)
    format, _ = choose_format(output, to)
    check_format(format, versions)
    check_writable(destinations(output, format, versions), overwrite=force)


def deliver(
    quiz: Quiz, to: str | None, output: Path | None, force: bool, versions: int, seed: int = 0
) -> None:
    """Print or save the quiz, and say the export's warnings. The quiz's own notes are the caller's to say."""
    if output is None:
        rendered = render(quiz, to or "text")
        click.echo(rendered.main, nl=False)  # as bytes, so that it is UTF-8 in any locale
        warnings = rendered.warnings
    else:
        warnings = export(quiz, output, to, versions=versions, seed=seed, overwrite=force)
        saved = destinations(output, choose_format(output, to)[0], versions)
        say(f"Saved {', '.join(map(str, saved))}")
    for warning in warnings:
        say(f"Warning: {warning}")
