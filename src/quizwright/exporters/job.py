"""One export in progress: it hands a writer sound questions, and reports those that do not fit."""

import hashlib
from collections.abc import Callable
from functools import cached_property

from quizwright.errors import QuizFileError
from quizwright.exporters.items import Item, UnfitError, mention, one_line, prepare
from quizwright.quiz import Quiz


class Job:
    def __init__(self, quiz: Quiz, label: str) -> None:
        self.quiz = quiz
        self.label = label
        self.title = one_line(quiz.title) or "Quiz"
        self.warnings: list[str] = []

    @cached_property
    def identifier(self) -> str:
        """Differs between quizzes, as an importer overwrites whatever has the same identifier."""
        return "quiz" + hashlib.sha256(repr((self.title, self.quiz.questions)).encode()).hexdigest()[:16]

    def convert[T](self, write: Callable[[Item], T]) -> list[T]:
        """Apply `write` to each question. It raises UnfitError to leave one out."""
        if not self.quiz.questions:
            raise QuizFileError("The quiz has no questions to export.")
        written: list[T] = []
        for number, question in enumerate(self.quiz.questions, 1):
            name = mention(number, question.stem)
            try:
                item = prepare(question, len(written) + 1)
                written.append(write(item))
            except UnfitError as reason:
                self.warnings.append(f"{name} is left out: {reason}.")
            else:
                self.warnings += [f"{name}: {caution}." for caution in item.cautions]
        if not written:
            raise QuizFileError(f"No question of this quiz can be exported. {self.warnings[0]}")
        return written

    def items(self) -> list[Item]:
        """For formats that hold any sound question."""
        return self.convert(lambda item: item)

    def warn_of_lost_feedback(self) -> None:
        if any(question.evidence.text or question.explanations for question in self.quiz.questions):
            self.warnings.append(f"{self.label} files hold no feedback, so the evidence is not included.")
