"""Gao et al.'s Table 3: people choose among wrong options, not knowing who wrote which."""

import hashlib
import json
import random
import re
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase

from quizwright.distractors.base import DistractorEngine
from quizwright.distractors.hierarchical.tokens import Tokens, lowered, spaced, tokenise
from quizwright.errors import QuizwrightError
from quizwright.evaluation.distractors import by_article, proposals
from quizwright.readers import decode
from quizwright.training.race import Example

HUMAN = "Human"
MODEL_LABEL = "Model-labelled"  # opens a copy that no person filled in
_PER_ARTICLE = 3
_PAPER = "The paper, of 540 questions: Seq2Seq 96, HRED 108, full model 124, Human 224."
_INSTRUCTIONS = """Read each article. After each "Choice", type the letter of the most suitable option,
whether or not any option is correct. Type several letters only if those options mean the same."""
# Articles and options are indented, so none of their lines can pass for a choice.
_CHOICE = re.compile(r"^Choice (\d{1,9}):(.*)", re.MULTILINE)


def blind_sheet(
    engines: Mapping[str, DistractorEngine], examples: Sequence[Example], articles: int, seed: int
) -> tuple[str, str]:
    """The sheet as text, and its key as JSON. As in the paper, no question shows its right answer."""
    rng = random.Random(seed)
    groups = [group[:_PER_ARTICLE] for group in by_article(examples, seed) if len(group) >= _PER_ARTICLE][
        :articles
    ]
    chosen = [example for group in groups for example in group]
    outputs = {name: proposals(engine, chosen, 1) for name, engine in engines.items()}
    lines: list[str] = []
    key: list[dict[str, list[str]]] = []
    for number, group in enumerate(groups, 1):
        lines += [f"Article {number}", "", *map(_indented, group[0].item.text.splitlines()), ""]
        for example in group:
            if not all(found[example.item] for found in outputs.values()):
                continue  # every system must have the same chances
            authors = {_plain(rng.choice(example.problem.distractors)): [HUMAN]}
            for name, found in outputs.items():
                authors.setdefault(_plain(tokenise(found[example.item][0])), []).append(name)
            options = dict(zip(ascii_uppercase, rng.sample(list(authors), len(authors)), strict=False))
            key.append({letter: authors[text] for letter, text in options.items()})
            lines += [f"Question {len(key)}", _indented(example.item.question)]
            lines += [
                *(_indented(f"{letter}. {text}") for letter, text in options.items()),
                f"Choice {len(key)}: ",
                "",
            ]
    if not key:
        raise QuizwrightError(
            f"No article has {_PER_ARTICLE} questions for which every engine gives a distractor."
        )
    title = f"Sheet {hashlib.sha256(repr((lines, key)).encode()).hexdigest()[:10]}"
    saved = {"sheet": title, "systems": [*engines, HUMAN], "questions": key}
    return "\n".join([title, "", _INSTRUCTIONS, "", *lines]), json.dumps(saved) + "\n"


def _indented(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 100, initial_indent="    ", subsequent_indent="    ")


def _plain(tokens: Tokens) -> str:
    """One style for all, or case and full stops would tell the authors apart."""
    return spaced(lowered(tokens)).rstrip(".")


def table_3(key: Path, sheets: Sequence[Path]) -> str:
    """How often each system's option was chosen, on each filled-in copy of one sheet."""
    try:
        saved = json.loads(read_text(key))
        title, systems, questions = (
            str(saved["sheet"]),
            list(saved["systems"]),
            list(map(dict, saved["questions"])),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise QuizwrightError(f"{key} is not the key of a sheet. Name the .key.json file first.") from error
    choices = [_choices(sheet, title, questions) for sheet in sheets]
    tallies = [Counter(system for authors in answered for system in authors) for answered in choices]
    names = [sheet.stem + " (model-labelled)" * read_text(sheet).startswith(MODEL_LABEL) for sheet in sheets]
    table = [["", *names, "# Selected"]]
    rows = {str(system): [tally[system] for tally in tallies] for system in systems}
    rows[f"Answered, of {len(questions)} a sheet"] = [len(answered) for answered in choices]
    table += [[name, *map(str, counts), str(sum(counts))] for name, counts in rows.items()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:], strict=True)])
        for name, *cells in table
    ]
    return "\n".join([*lines, "", _PAPER])


def _choices(sheet: Path, title: str, questions: list[dict[str, list[str]]]) -> list[list[str]]:
    """For each question that was answered, the authors of what was chosen."""
    text = read_text(sheet)
    if title not in text:
        raise QuizwrightError(f"{sheet} does not go with this key: it lacks the line “{title}”.")
    typed = [(int(number), entry) for number, entry in _CHOICE.findall(text)]
    seen = Counter(number for number, _ in typed)
    expected = Counter(range(1, len(questions) + 1))
    if odd := (seen - expected) + (expected - seen):
        raise QuizwrightError(f"{sheet}: the line “Choice {min(odd)}:” is missing, moved or repeated.")
    answered = []
    for number, entry in typed:
        options = questions[number - 1]
        letters = set(re.sub(r"\bAND\b|[\W_]", "", entry.upper()))
        if not letters <= options.keys():
            raise QuizwrightError(
                f"{sheet}, choice {number}: “{entry.strip()}” is not among {', '.join(options)}."
            )
        if letters:
            answered.append([system for letter in letters for system in options[letter]])
    if not answered:
        raise QuizwrightError(
            f"{sheet} is not filled in. Type a letter after each “Choice”, on the same line."
        )
    return answered


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path.name)
    except OSError as error:
        raise QuizwrightError(f"Cannot read {path}: {error.strerror}.") from error
