"""A quiz as plain values, and its saved form. docs/quiz-format.md describes the JSON."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from quizwright.errors import QuizFileError
from quizwright.files import save_files

FORMAT = 1
BLANK = "_____"
TRUE_FALSE = ("True", "False")

QuestionType = Literal["multiple-choice", "true-false", "cloze", "short-answer"]
TYPES: tuple[QuestionType, ...] = get_args(QuestionType)


@dataclass(frozen=True)
class Evidence:
    """The source's own words that support the key, and where they stand."""

    text: str = ""
    source: str = ""
    location: str = ""

    @property
    def place(self) -> str:
        return ", ".join(part for part in (self.source, self.location) if part)


@dataclass(frozen=True)
class Question:
    """`answer` is the key's text. Cloze and short-answer questions have no options."""

    id: str
    type: QuestionType
    stem: str
    options: tuple[str, ...]
    answer: str
    evidence: Evidence = Evidence()
    alternatives: tuple[str, ...] = ()  # spare distractors, best first
    explanations: Mapping[str, str] = field(default_factory=dict)  # wrong option -> why it is wrong

    @property
    def distractors(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option != self.answer)


def question_id(stem: str, answer: str) -> str:
    """An id that is the same on every run. It starts with a letter, as XML ids must."""
    return "q" + hashlib.sha256(json.dumps([stem, answer]).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Quiz:
    title: str
    questions: tuple[Question, ...]
    notes: tuple[str, ...] = ()  # for the teacher, such as why there are fewer questions than asked

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False, indent=2) + "\n"

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        save_files({Path(path): self.to_json().encode()}, overwrite=overwrite)

    @classmethod
    def load(cls, path: str | Path) -> Quiz:
        try:
            return cls.from_json(Path(path).read_bytes())
        except OSError as error:
            raise QuizFileError(f"Cannot open {path}: {error.strerror}.") from error
        except QuizFileError as error:
            raise QuizFileError(f"{path}: {error}") from error

    @classmethod
    def from_json(cls, content: str | bytes) -> Quiz:
        """Check the shape only: a quiz with flaws must open, so that they can be found and mended."""
        try:
            saved = json.loads(content)
            json.dumps(saved, ensure_ascii=False).encode()  # refuses half a surrogate pair
        except (ValueError, RecursionError) as error:
            raise QuizFileError(f"This is not valid JSON: {error}.") from error
        version = _field(saved, "format", int, "The quiz")
        if version != FORMAT:
            raise QuizFileError(
                f"The quiz has format {version}; this Quizwright reads format {FORMAT}. Upgrade it."
            )
        listed = _field(saved, "questions", list, "The quiz")
        questions = tuple(_question(entry, f"Question {number}") for number, entry in enumerate(listed, 1))
        return cls(_field(saved, "title", str, "The quiz", ""), questions, _texts(saved, "notes", "The quiz"))


_KINDS: dict[type, str] = {int: "a number", str: "text", list: "a list", dict: "an object"}


def _field(holder: Any, name: str, kind: type, owner: str, default: Any = None) -> Any:
    if not isinstance(holder, dict):
        raise QuizFileError(f"{owner} must be a JSON object.")
    value = default if holder.get(name) is None else holder[name]
    if not isinstance(value, kind):
        raise QuizFileError(f'{owner} needs "{name}", as {_KINDS[kind]}.')
    return value


def _texts(holder: Any, name: str, owner: str) -> tuple[str, ...]:
    values = _field(holder, name, list, owner, [])
    if not all(isinstance(value, str) for value in values):
        raise QuizFileError(f'{owner}: each of "{name}" must be text, in quotes.')
    return tuple(values)


def _question(saved: Any, owner: str) -> Question:
    stem, answer = (_field(saved, name, str, owner) for name in ("stem", "answer"))
    kind = _field(saved, "type", str, owner, TYPES[0])
    if kind not in TYPES:
        raise QuizFileError(f'{owner} has the unknown type "{kind}". Use one of: {", ".join(TYPES)}.')
    evidence, reasons = (_field(saved, name, dict, owner, {}) for name in ("evidence", "explanations"))
    return Question(
        id=_field(saved, "id", str, owner, question_id(stem, answer)),
        type=kind,
        stem=stem,
        options=_texts(saved, "options", owner) or (TRUE_FALSE if kind == "true-false" else ()),
        answer=answer,
        evidence=Evidence(
            *(_field(evidence, name, str, owner, "") for name in ("text", "source", "location"))
        ),
        alternatives=_texts(saved, "alternatives", owner),
        explanations={option: _field(reasons, option, str, owner) for option in reasons},
    )
