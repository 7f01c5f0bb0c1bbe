"""Learn which of the pooled candidates the authors of OpenStax's own questions chose."""

import zlib
from pathlib import Path

import numpy as np

from quizwright.answers.normalising import normalised
from quizwright.distractors.base import Item
from quizwright.distractors.pooled import POOL, placed_drafts
from quizwright.distractors.sources import is_term
from quizwright.pipeline import Pipeline
from quizwright.training.corpora import held_out, rows
from quizwright.training.heads import FOLDS, Table, fit_head
from quizwright.training.labels import authors_questions


def train_authors(data: Path, output: Path) -> None:
    pipeline = Pipeline.load(fast=True)
    features, targets, folds = [], [], []
    for section in rows(data, "openstax", "train"):
        if held_out(section["title"]):
            continue
        questions = [question for question in authors_questions(section).values() if is_term(question.answer)]
        items = [Item(section["article"], question.stem, question.answer) for question in questions]
        for question, (desk, draft) in zip(questions, placed_drafts(pipeline, items), strict=True):
            [trial] = desk.trials([draft], POOL)
            if candidates := trial.shortlist.candidates:
                theirs = set(map(normalised, question.distractors))
                features.append(trial.shortlist.features)
                targets += [[normalised(candidate.text) in theirs] for candidate in candidates]
                # By title, because the biology books overlap. Its last digit chose the held-out texts.
                folds += [zlib.crc32(section["title"].lower().encode()) // 10 % FOLDS] * len(candidates)
    table = Table(np.concatenate(features), np.array(targets, np.float32), np.array(folds))
    fit_head(table, 1, 15, output)
