"""Section 3.3 of Vachev et al.: Bernoulli naive Bayes over a phrase's features, made binary."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from spacy.tokens import Doc

from quizwright.answers.base import Answer
from quizwright.answers.features import Features, Paragraph, paragraphs
from quizwright.answers.normalising import normalised
from quizwright.answers.parsing import ParsingEngine, as_answer
from quizwright.answers.phrases import phrases
from quizwright.document import Document, Passage
from quizwright.errors import ModelError
from quizwright.runtime.catalogue import WEIGHTS

SHIPPED = WEIGHTS / "naive-bayes.safetensors"
Edges = dict[str, list[float]]  # for each continuous feature, the four values that part its five bins


def binary(features: Features, edges: Edges) -> Iterator[str]:
    """The names of the binary features that are on, such as "TFIDFArticle=4", "POS=NOUN" and "IsLower"."""
    for name, value in zip(Features._fields, features, strict=True):
        if isinstance(value, float):
            yield f"{name}={bisect_left(edges[name], value)}"
        elif isinstance(value, str):
            yield f"{name}={value}"
        elif value:
            yield name


@dataclass(frozen=True)
class Classifier:
    """The parameters of scikit-learn's BernoulliNB. Class 0 is "no answer" and class 1 "answer"."""

    edges: Edges
    columns: dict[str, int]  # of each binary feature
    class_log_prior: NDArray[np.float64]  # (2,)
    feature_log_prob: NDArray[np.float64]  # (2, columns): log P(the feature is on | class)

    def probabilities(self, rows: Sequence[Features]) -> NDArray[np.float64]:
        """P(answer | features), to which absent features contribute as well as present ones."""
        on = np.zeros((len(rows), 1, len(self.columns)), bool)
        for row, features in enumerate(rows):
            on[
                row, 0, [self.columns[name] for name in binary(features, self.edges) if name in self.columns]
            ] = 1
        likelihood = np.where(on, self.feature_log_prob, np.log1p(-np.exp(self.feature_log_prob)))
        joint = self.class_log_prior + likelihood.sum(axis=2)  # (rows, 2)
        posterior: NDArray[np.float64] = np.exp(joint[:, 1] - np.logaddexp(joint[:, 0], joint[:, 1]))
        return posterior

    def to_bytes(self) -> bytes:
        tensors = {"class_log_prior": self.class_log_prior, "feature_log_prob": self.feature_log_prob}
        return save(
            {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()},
            metadata={"coding": json.dumps({"edges": self.edges, "columns": self.columns})},
        )

    @classmethod
    def load(cls, path: Path) -> Classifier:
        try:
            with safe_open(str(path), framework="numpy") as file:
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
                return cls(**json.loads(file.metadata()["coding"]), **tensors)
        except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
            remedy = "Make it again with: quizwright train naive-bayes"
            raise ModelError(f"{path} is not a sound naive Bayes model ({error}). {remedy}") from error


class NaiveBayesAnswers(ParsingEngine):
    """Section 4: the phrases with the highest classifier confidence."""

    def __init__(self, classifier: Classifier) -> None:
        super().__init__()
        self._classifier = classifier

    def rank_parsed(self, document: Document, parses: Sequence[Doc], count: int) -> list[list[Answer]]:
        pairs = zip(document.passages, paragraphs(document, parses), strict=True)
        return [self._best(passage, paragraph, count) for passage, paragraph in pairs]

    def _best(self, passage: Passage, paragraph: Paragraph, count: int) -> list[Answer]:
        candidates = phrases(paragraph.parse)
        scores = self._classifier.probabilities([paragraph.features(phrase) for phrase in candidates])
        best: dict[str, Answer] = {}
        taken: set[int] = set()
        # As in the paper's Figure 2, no candidate repeats or overlaps a better one.
        for index in np.argsort(-scores, kind="stable").tolist():
            if len(best) == count:
                break
            phrase = candidates[index]
            tokens, form = range(phrase.start, phrase.end), normalised(phrase.text)
            if form not in best and taken.isdisjoint(tokens):
                taken.update(tokens)
                best[form] = as_answer(passage, phrase, float(scores[index]))
        return list(best.values())
