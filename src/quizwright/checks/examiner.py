"""The learnt examiner of a finished multiple-choice question: which option is right, and is another too?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from quizwright.checks.answering import Answerer
from quizwright.checks.critic import Trial, Verdict
from quizwright.checks.stem_features import stem_features
from quizwright.distractors.shortlist import Shortlister
from quizwright.distractors.sources import Candidate
from quizwright.document import Document, Passage
from quizwright.facts import supporting_fact
from quizwright.pipeline import Pipeline
from quizwright.quiz import Question
from quizwright.runtime.head import Head
from quizwright.runtime.models import Floats
from quizwright.stems.base import Draft
from quizwright.text import find_phrase, sentences, share

_NONE = "None of these"
_BESIDE = 70  # characters on each side of an option's mention


@dataclass(frozen=True)
class Signals:
    options: Floats  # a row for each option, made without knowing the key
    rivals: Floats  # a row for each distractor


@dataclass(frozen=True)
class Opinion:
    answer: dict[str, float]  # each option's chance of being the text's answer; they sum to 1
    also_right: list[float]  # for each distractor


def trials_of(pipeline: Pipeline, questions: Sequence[Question], contexts: Sequence[str]) -> list[Trial]:
    """Each question as the critic takes it, with its distractors as the candidates."""
    trials, study_of = [], cache(lambda context: pipeline.study(Document("", (Passage(context),))))
    for question, context in zip(questions, contexts, strict=True):
        study = study_of(context)
        draft = Draft(supporting_fact(study.document, question.stem, question.answer), question.stem)
        key = replace(study.key_phrase(draft.fact), text=question.answer)
        candidates = [Candidate(option, "generated") for option in question.distractors]
        shortlist = Shortlister(study, pipeline.distractor_ranker).described(draft, key, candidates)
        trials.append(Trial(draft, key, stem_features(study, draft, key), shortlist))
    return trials


def examine(
    pipeline: Pipeline, answerer: Answerer, questions: Sequence[Question], contexts: Sequence[str]
) -> list[Opinion]:
    keys, rivals, opinions = Head("keys"), Head("rivals"), []
    for question, found in zip(questions, signals(pipeline, answerer, questions, contexts), strict=True):
        chances = keys(found.options)[:, 0] + 1e-9
        answer = dict(zip(question.options, (chances / chances.sum()).tolist(), strict=True))
        opinions.append(Opinion(answer, rivals(found.rivals)[:, 0].tolist()))
    return opinions


def signals(
    pipeline: Pipeline, answerer: Answerer, questions: Sequence[Question], contexts: Sequence[str]
) -> list[Signals]:
    """The model sits each question twice. With the key taken away, only a second right option tempts it."""
    keyless = [replace(question, options=(*question.distractors, _NONE)) for question in questions]
    odds = answerer.odds([*questions, *keyless], [*contexts, *contexts])
    trials = trials_of(pipeline, questions, contexts)
    found = []
    for index, (question, verdict) in enumerate(zip(questions, pipeline.critic.judge(trials), strict=True)):
        options = _blind(question, contexts[index], odds[index])
        rivals = _rivals(question, options, odds[len(questions) + index], verdict)
        found.append(Signals(options, np.c_[rivals, trials[index].shortlist.features].astype(np.float32)))
    return found


def _blind(question: Question, context: str, odds: Floats) -> Floats:
    parts = [context[start:end] for start, end in sentences(context)]
    nearest = max(parts, key=lambda part: share(question.stem, part))
    rows = []
    for option in question.options:
        mentions = [(part, match) for part in parts if (match := find_phrase(option.strip(" ."), part))]
        beside = [part[max(0, at.start() - _BESIDE) : at.end() + _BESIDE] for part, at in mentions]
        rows.append(
            [
                bool(mentions),
                share(option, context),
                share(option, nearest),
                share(option, question.stem),
                max(share(question.stem, part) * share(option, part) for part in parts),
                max(share(f"{question.stem} {option}", part) for part in parts),
                max((share(question.stem, part) for part, _ in mentions), default=0),
                max((share(question.stem, text) for text in beside), default=0),
            ]
        )
    own = np.c_[odds, np.exp(odds), rows]
    others = np.array([np.delete(own, index, 0).max(axis=0) for index in range(len(own))])
    blind: Floats = np.c_[own, own - others, np.full(len(own), share(question.stem, nearest))]
    return blind.astype(np.float32)


def _rivals(question: Question, options: Floats, keyless: Floats, verdict: Verdict) -> Floats:
    wrong = np.array([option != question.answer for option in question.options])
    of_key = np.tile([*options[~wrong][0], keyless[-1]], (len(question.distractors), 1))
    judged = np.log(np.c_[verdict.good, verdict.also_right] + 1e-4)
    rivals: Floats = np.c_[options[wrong], of_key, keyless[:-1], np.exp(keyless[:-1]), judged]
    return rivals
