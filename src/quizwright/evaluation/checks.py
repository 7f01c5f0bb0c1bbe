"""How well `check` finds planted faults, spares sound questions, and agrees with teachers."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from quizwright.checks.examiner import trials_of
from quizwright.evaluation.quality import Line
from quizwright.maker import QuizMaker
from quizwright.quiz import Evidence, Question
from quizwright.training.corpora import Row, json_lines, rows
from quizwright.training.labels import authors_questions, section_document

_SOUND, _CUE = "Authors' own questions called harmful", "Planted cues caught"
_CUES = ("key-in-stem", "echo-cue", "length-cue")


def _variants(question: Question, plant: Row) -> dict[str, Question]:
    def swapped(old: str, new: str) -> tuple[str, ...]:
        return tuple(new if option == old else option for option in question.options)

    other = random.Random(question.stem).choice(question.distractors)
    key = plant.get("telling_key", question.answer)
    stem = f"{question.stem} {plant.get('hint', '')}".strip()
    return {
        _SOUND: question,
        "Planted wrong keys caught": replace(question, answer=other),
        "Planted second right options caught": replace(question, options=swapped(other, plant["also_right"])),
        _CUE: replace(question, stem=stem, options=swapped(question.answer, key), answer=key),
    }


def planted_lines(maker: QuizMaker, sections: Sequence[Row], labels: Path) -> Iterator[Line]:
    """On the authors' questions whose key stands in their section."""
    plants = {(row["id"], row["question"]): row for row in json_lines(labels / "faults.jsonl.gz")}
    flagged = defaultdict(list)
    for section in sections:
        cases = [
            case
            for number, question in authors_questions(section).items()
            if (section["id"], number) in plants
            for case in _variants(question, plants[section["id"], number]).items()
        ]
        found = maker.check([question for _, question in cases], section_document(section))
        for (name, _), flaws in zip(cases, found, strict=True):
            flagged[name].append(any(flaw.code in _CUES if name == _CUE else flaw.harmful for flaw in flaws))
    for name, flags in flagged.items():
        yield name, fmean(flags), len(flags)


def teacher_lines(maker: QuizMaker, data: Path, count: int) -> Iterator[Line]:
    """On quiz-design, of which nothing is trained on."""
    groups = rows(data, "quiz-design", "all")
    groups = random.Random(0).sample(groups, min(count, len(groups)))
    questions = [
        Question("q", "short-answer", asked["question"], (), group["answer_span"], Evidence(group["context"]))
        for group in groups
        for asked in group["questions"]
    ]
    accepted = np.array([asked["label"] == 1 for group in groups for asked in group["questions"]])
    contexts = [question.evidence.text for question in questions]
    judged = maker.pipeline.critic.judge(trials_of(maker.pipeline, questions, contexts))
    sound = np.array([verdict.sound for verdict in judged])
    order = np.sign(sound[accepted, None] - sound[None, ~accepted])
    yield "Teachers' verdicts: the critic's AUC", float(order.mean() + 1) / 2, len(questions)
    flagged = np.array([bool(flaws) for flaws in maker.check(questions)])
    for name, chosen in (("rejected", ~accepted), ("accepted", accepted)):
        yield f"Questions that teachers {name}, flagged", float(flagged[chosen].mean()), int(chosen.sum())
