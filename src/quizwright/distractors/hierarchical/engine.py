"""A trained folder as a distractor engine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from quizwright.distractors.base import Item
from quizwright.distractors.hierarchical import check_item
from quizwright.distractors.hierarchical.batch import Problem, Vocabulary
from quizwright.distractors.hierarchical.folder import load_model
from quizwright.distractors.hierarchical.model import Generator
from quizwright.distractors.hierarchical.search import beam_search, diverse, ranked, written
from quizwright.distractors.hierarchical.tokens import (
    readable,
    spaced,
    tokenise,
    tokenise_article,
    tokenise_question,
    usual_case,
)
from quizwright.errors import ModelError

_BATCH_QUESTIONS, _BATCH_WORDS = 8, 16_000


@dataclass(frozen=True)
class HierarchicalDistractors:
    model: Generator
    vocabulary: Vocabulary

    @classmethod
    def load(cls, folder: str | Path) -> HierarchicalDistractors:
        return cls(*load_model(Path(folder)))

    def propose(self, items: Sequence[Item], count: int) -> list[list[str]]:
        problems = _problems(items)
        found: list[list[str]] = [[] for _ in items]
        for group in _groups(problems):
            batch = self.vocabulary.batch([problems[index] for index in group])
            for index, hypotheses in zip(group, beam_search(self.model, batch), strict=True):
                problem = problems[index]
                case = usual_case([*problem.article, problem.question])
                chosen = diverse(written(ranked(hypotheses), self.vocabulary, problem.article), count)
                found[index] = [readable(tokens, case, items[index].answer) for tokens in chosen]
        return found

    @torch.inference_mode()
    def static_attention(self, item: Item) -> list[tuple[str, float]]:
        """Each sentence of the text with its weight γ."""
        [problem] = _problems([item])
        log_gamma = self.model.encode(self.vocabulary.batch([problem]), torch.tensor([0])).log_gamma
        if log_gamma is None:
            raise ModelError(
                f"This model is the {self.model.shape.kind} baseline, which has no static attention."
            )
        return list(zip(map(spaced, problem.article), log_gamma[0].exp().tolist(), strict=True))


def _problems(items: Sequence[Item]) -> list[Problem]:
    for item in items:
        check_item(item)
    articles = {text: tokenise_article(text) for text in {item.text for item in items}}
    return [
        Problem(articles[item.text], tokenise_question(item.question), tokenise(item.answer))
        for item in items
    ]


def _groups(problems: Sequence[Problem]) -> Iterator[list[int]]:
    """Batches by the article's length, which also brings an article's questions together."""
    group: list[int] = []
    for length, index in sorted((problem.length, index) for index, problem in enumerate(problems)):
        if group and (len(group) == _BATCH_QUESTIONS or (len(group) + 1) * length > _BATCH_WORDS):
            yield group
            group = []
        group.append(index)
    if group:
        yield group
