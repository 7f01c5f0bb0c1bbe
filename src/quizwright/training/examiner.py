"""Train the examiner on textbook authors' questions, as they are and with a second right option planted."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quizwright.checks.answering import Answerer
from quizwright.checks.examiner import Signals, signals
from quizwright.checks.review import look_up
from quizwright.facts import fact_at
from quizwright.pipeline import Pipeline
from quizwright.quiz import Question
from quizwright.text import sentences
from quizwright.training.corpora import held_out, json_lines, rows
from quizwright.training.heads import FOLDS, Table, fit_head
from quizwright.training.labels import authors_questions, section_document, written_questions

_WRITTEN = 200  # model-written questions, whose context is one sentence of evidence as in a saved quiz


class Case(NamedTuple):
    text: str  # the name of its source
    question: Question
    context: str
    planted: str | None = None


def _authors(data: Path, labels: Path) -> Iterator[Case]:
    plants = {(r["id"], r["question"]): r["also_right"] for r in json_lines(labels / "faults.jsonl.gz")}
    for section in rows(data, "openstax", "train"):
        known = [p.text[slice(*at)] for p in section_document(section).passages for at in sentences(p.text)]
        for number, question in authors_questions(section).items():
            planted = plants.get((section["id"], number))
            if planted and planted not in question.options and not held_out(section["title"]):
                yield Case(section["id"], question, look_up(question, known))
                lost = random.Random(question.stem).choice(question.distractors)
                faulty = replace(
                    question, options=tuple(planted if o == lost else o for o in question.options)
                )
                yield Case(section["id"], faulty, look_up(faulty, known), planted)


def _written(data: Path, labels: Path) -> Iterator[Case]:
    rng = random.Random(0)
    for text in rng.sample([text for text in written_questions(data, labels) if text.questions], _WRITTEN):
        written = rng.choice(text.questions)
        fact = fact_at(text.document, written.span)
        options = tuple(rng.sample([fact.key, *written.distractors], 4))
        yield Case(
            text.name, Question("q", "multiple-choice", written.stem, options, fact.key), fact.sentence
        )


def cases_of(data: Path, labels: Path) -> list[tuple[Case, Signals]]:
    cases = [*_authors(data, labels), *_written(data, labels)]
    questions, contexts = [case.question for case in cases], [case.context for case in cases]
    return list(zip(cases, signals(Pipeline.load(fast=False), Answerer(), questions, contexts), strict=True))


def _table(found: list[tuple[Case, np.ndarray, list[bool]]]) -> Table:
    return Table(
        np.concatenate([features for _, features, _ in found]),
        np.array([[target] for _, _, targets in found for target in targets], np.float32),
        np.array([zlib.crc32(case.text.encode()) % FOLDS for case, _, targets in found for _ in targets]),
    )


def train_examiner(cases: list[tuple[Case, Signals]], output: Path) -> None:
    keys = [
        (case, found.options, [option == case.question.answer for option in case.question.options])
        for case, found in cases
        if not case.planted
    ]
    rivals = [
        (case, found.rivals, [option == case.planted for option in case.question.distractors])
        for case, found in cases
    ]
    fit_head(_table(keys), 1, 8, output / "keys.safetensors")
    fit_head(_table(rivals), 1, 8, output / "rivals.safetensors")
