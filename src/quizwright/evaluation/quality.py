"""The part of the quality scoreboard that needs no reader. docs/quality.md defines each line."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from statistics import fmean

from quizwright.answers.normalising import normalised
from quizwright.checks.answering import Answerer
from quizwright.distractors.base import Item
from quizwright.distractors.pooled import PooledDistractors
from quizwright.errors import NothingToAskError
from quizwright.maker import QuizMaker
from quizwright.quiz import BLANK, Question
from quizwright.training.corpora import Row, held_out, rows
from quizwright.training.labels import authors_questions, section_document

Line = tuple[str, float, int]  # a measure, its value, and how many cases it rests on


def textbook_sections(data: Path, count: int, *, test: bool) -> list[Row]:
    found = rows(data, "openstax", "test" if test else "train")
    found = [row for row in found if row["questions"] and (test or held_out(row["title"]))]
    return random.Random(0).sample(found, min(count, len(found)))


def quiz_lines(maker: QuizMaker, sections: Sequence[Row]) -> Iterator[Line]:
    """Ten questions from the first 1,000 words or so of each section."""
    questions: list[Question] = []
    asked = 0
    for document in map(section_document, sections):
        lengths = [len(passage.text.split()) for passage in document.passages]
        kept = sum(sum(lengths[:index]) < 1000 for index in range(len(lengths)))
        count = max(1, sum(lengths[:kept]) // 100)
        asked += count
        try:
            questions += maker.make(replace(document, passages=document.passages[:kept]), count).questions
        except NothingToAskError:
            continue
    yield "Delivered, at one question per 100 words", len(questions) / asked, asked
    measures = {
        "Completion stems": lambda q: BLANK in q.stem,
        "Direct questions with keys of four words or more": lambda q: (
            BLANK not in q.stem and q.answer.count(" ") > 2
        ),
        "Won by the longest option": lambda q: max(q.options, key=len) == q.answer,
        "Won by the shortest option": lambda q: min(q.options, key=len) == q.answer,
    }
    for name, measure in measures.items():
        yield name, sum(map(measure, questions)) / max(1, len(questions)), len(questions)


def distractor_lines(maker: QuizMaker, sections: Sequence[Row]) -> Iterator[Line]:
    engine, recalls, full, keys = PooledDistractors(maker.pipeline), [], [], []
    for section in sections:
        questions = list(authors_questions(section).values())
        items = [Item(section["article"], question.stem, question.answer) for question in questions]
        for question, proposed in zip(questions, engine.propose(items, 3), strict=True):
            ours = set(map(normalised, proposed))
            recalls.append(fmean(normalised(text) in ours for text in question.distractors))
            full.append(len(proposed) == 3)
            keys.append(normalised(question.answer) in ours)
    yield "Authors' distractors found among our three", fmean(recalls), len(recalls)
    yield "Items given three distractors", fmean(full), len(full)
    yield "Items given their own key", fmean(keys), len(keys)


def long_key_lines(maker: QuizMaker, data: Path, count: int) -> Iterator[Line]:
    """A reader model chooses between our first distractor and one of the author's, in both orders."""
    reader, rng = maker.pipeline.answerer or Answerer(), random.Random(0)
    asked = [
        (row["article"], question)
        for row in rows(data, "onestopqa", "all")[:count]
        for question in authors_questions(row).values()
        if question.answer.count(" ") > 2
    ]
    items = [Item(text, question.stem, question.answer) for text, question in asked]
    duels = [
        (text, replace(question, options=pair, answer=ours[0]))
        for (text, question), ours in zip(
            asked, PooledDistractors(maker.pipeline).propose(items, 1), strict=True
        )
        if ours
        for pair in permutations((ours[0], rng.choice(question.distractors)))
    ]
    attempts = reader.sit([question for _, question in duels], [text for text, _ in duels])
    # Where we gave no distractor, the author's wins.
    won = sum(attempt.agreement for attempt in attempts) / (2 * len(asked))
    yield "Long keys: picks of ours for each of the author's", won / max(1e-9, 1 - won), len(asked)
