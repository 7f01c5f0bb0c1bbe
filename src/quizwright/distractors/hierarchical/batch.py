"""The vocabulary, and tokens as the tensors that the model takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from quizwright.distractors.hierarchical.tokens import Article, Tokens

SPECIALS = ("<unk>", "</s>")
UNK, END = range(len(SPECIALS))


@dataclass(frozen=True)
class Problem:
    """The paper's P, q and a. With each of the distractors, they make one sample."""

    article: Article
    question: Tokens
    answer: Tokens
    distractors: tuple[Tokens, ...] = ()

    @property
    def length(self) -> int:
        return sum(map(len, self.article))


class Ragged(NamedTuple):
    """Sequences laid end to end."""

    ids: Tensor  # (tokens of all the sequences,)
    lengths: Tensor  # (sequences,)


class Batch(NamedTuple):
    """Each article stands here once, however many questions and distractors it has."""

    sentences: Ragged
    sentence_counts: Tensor  # (articles,)
    article_lengths: Tensor  # (articles,) in tokens
    questions: Ragged
    answers: Ragged
    article_of: Tensor  # (questions,)
    distractors: Ragged  # each closed by END
    question_of: Tensor  # (distractors,)


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        """`words` start with SPECIALS. Each is in its usual case, and stands for all its cases."""
        self.words = list(words)
        self._ids = {word.lower(): index for index, word in enumerate(words)}

    def batch(self, problems: Sequence[Problem]) -> Batch:
        articles: dict[Article, int] = {}
        article_of = [articles.setdefault(problem.article, len(articles)) for problem in problems]
        return Batch(
            sentences=self._ragged(sentence for article in articles for sentence in article),
            sentence_counts=_longs(map(len, articles)),
            article_lengths=_longs(sum(map(len, article)) for article in articles),
            questions=self._ragged(problem.question for problem in problems),
            answers=self._ragged(problem.answer for problem in problems),
            article_of=_longs(article_of),
            distractors=self._ragged(
                (*d, SPECIALS[END]) for problem in problems for d in problem.distractors
            ),
            question_of=_longs(index for index, problem in enumerate(problems) for _ in problem.distractors),
        )

    def _ragged(self, sequences: Iterable[Tokens]) -> Ragged:
        listed = list(sequences)
        ids = (self._ids.get(token.lower(), UNK) for sequence in listed for token in sequence)
        return Ragged(_longs(ids), _longs(map(len, listed)))


def _longs(values: Iterable[int]) -> Tensor:
    return torch.tensor(list(values), dtype=torch.long)
