"""A reader model fills in the blind sheet of Table 3, seeing just what a person would."""

import re
from collections import Counter
from collections.abc import Iterator

from quizwright.checks.answering import Answerer
from quizwright.errors import QuizwrightError
from quizwright.evaluation.distractor_sheet import MODEL_LABEL
from quizwright.quiz import Question

_PART = re.compile(r"^(Article|Question) (\d+)\n(.*?)(?=^\S)", re.MULTILINE | re.DOTALL)
_OPTION = re.compile(r"^    [A-Z]\. (?=[^A-Z])", re.MULTILINE)  # options are in lower case


def filled_in(sheet: str, reader: Answerer) -> str:
    """The options take each place in turn, because the model favours some places."""
    choices = {}
    for number, article, stem, options in _questions(sheet):
        orders = [(*options[first:], *options[:first]) for first in range(len(options))]
        asked = [Question("", "multiple-choice", stem, order, "") for order in orders]
        votes = Counter[str]()
        for attempt in reader.sit(asked, [article] * len(asked)):
            votes[attempt.text] += round(100 * attempt.certainty)
        choices[number] = chr(ord("A") + options.index(max(options, key=lambda option: votes[option])))
    if not choices:
        raise QuizwrightError("This is no sheet from `quizwright eval distractor-sheet write`.")
    filled = re.sub(
        r"(?m)^Choice (\d+):.*", lambda line: f"Choice {line[1]}: {choices.get(line[1], '')}", sheet
    )
    return f"{MODEL_LABEL}: Flan-T5-base made these choices, not a person.\n{filled}"


def _questions(sheet: str) -> Iterator[tuple[str, str, str, list[str]]]:
    article = ""
    for kind, number, body in _PART.findall(sheet.replace("\r\n", "\n")):
        if kind == "Article":
            article = " ".join(body.split())
        else:
            stem, *options = (" ".join(part.split()) for part in _OPTION.split(body))
            if options:
                yield number, article, stem, options
