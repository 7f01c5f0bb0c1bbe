"""Answer a stem afresh, with a model that has not seen the key and was not tuned to write stems."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np

from quizwright.quiz import Question
from quizwright.runtime.catalogue import ANSWERER
from quizwright.runtime.models import Floats, Generator
from quizwright.stems.base import Draft
from quizwright.text import share

LEAST_AGREEMENT = 0.6
_LETTERS, _NO_CHANCE = 6, -8.0  # the first tokens that are looked at, and the log-probability of any other


def agreement(answer: str, key: str) -> float:
    """From 0 to 1. A fuller or shorter wording of the key still agrees; another phrase does not."""
    low, high = sorted((share(answer, key), share(key, answer)))
    return 0.6 * high + 0.4 * low


@dataclass(frozen=True)
class Attempt:
    text: str
    agreement: float  # with the key
    certainty: float  # a probability


class Answerer:
    def __init__(self) -> None:
        self._model = Generator(ANSWERER)

    def answer_back(self, drafts: Sequence[Draft]) -> list[Draft]:
        """The drafts, each with its agreement."""
        prompts = [
            f"{draft.fact.lead} {draft.fact.sentence}\nQuestion: {draft.stem}\nAnswer:" for draft in drafts
        ]
        longest = min(22, 8 + 2 * max((len(draft.fact.key.split()) for draft in drafts), default=0))
        return [
            replace(draft, agreement=agreement(answer.text, draft.fact.key), certainty=answer.log_probability)
            for draft, answer in zip(drafts, self._model.generate(prompts, longest), strict=True)
        ]

    def sit(self, questions: Sequence[Question], contexts: Sequence[str]) -> list[Attempt]:
        """Answer whole questions, as a student with the text open would."""
        prompts = [
            _exam_prompt(question, context) for question, context in zip(questions, contexts, strict=True)
        ]
        attempts = []
        for question, output in zip(questions, self._model.generate(prompts, 16), strict=True):
            certainty = math.exp(2 * output.log_probability)  # a choice is two tokens, with the end mark
            if not question.options:
                attempts.append(Attempt(output.text, agreement(output.text, question.answer), certainty))
                continue
            choices = dict(zip(ascii_uppercase, question.options, strict=False))
            choices = {"yes": "True", "no": "False"} if question.type == "true-false" else choices
            chosen = choices.get(output.text.strip("()."), question.answer)
            attempts.append(Attempt(chosen, float(chosen == question.answer), certainty))
        return attempts

    def odds(self, questions: Sequence[Question], contexts: Sequence[str]) -> list[Floats]:
        """The log-probability of each option's letter, for multiple-choice questions."""
        prompts = [_exam_prompt(*pair) for pair in zip(questions, contexts, strict=True)]
        found = []
        for question, outputs in zip(questions, self._model.beams(prompts, 1, _LETTERS), strict=True):
            given = {output.text: output.log_probability for output in reversed(outputs)}
            letters = ascii_uppercase[: len(question.options)]
            odds = np.array([given.get(letter, _NO_CHANCE) for letter in letters], np.float32)
            found.append(np.maximum(odds - np.logaddexp.reduce(odds), _NO_CHANCE))
        return found


def _exam_prompt(question: Question, context: str) -> str:
    if question.type == "true-false":
        return f'{context}\nCan we conclude from this that "{question.stem}"?\nOPTIONS: - yes - no'
    stem = re.sub("_+", "_", question.stem)
    options = " ".join(
        f"({letter}) {option}" for letter, option in zip(ascii_uppercase, question.options, strict=False)
    )
    return f"{context}\nQuestion: {stem}\n" + (
        f"Options: {options}\nAnswer with a letter:" if options else "Answer:"
    )
