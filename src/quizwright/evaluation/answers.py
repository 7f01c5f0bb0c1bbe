"""Section 3.4 of Vachev et al.: SQuAD's exact match and F1, over several candidates for a passage."""

import logging
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from quizwright.answers import BASELINES, Answer, AnswerEngine
from quizwright.answers.normalising import normalised
from quizwright.answers.parsing import ParsingEngine, parse
from quizwright.answers.phrases import chunks
from quizwright.training.articles import Article

if TYPE_CHECKING:
    from spacy.tokens import Doc

log = logging.getLogger(__name__)
MOST = 10  # candidates of an engine that ranks them


class Scores(NamedTuple):
    """In percent."""

    em_any: float
    f1_any: float
    em_avg: float
    f1_avg: float


def match(candidate: str, answers: Sequence[str]) -> tuple[float, float]:
    """EM and F1 against the closest of a passage's answers, which come normalised."""
    form = normalised(candidate)
    words, f1 = Counter(form.split()), 0.0
    for answer in map(str.split, answers):
        if not words.keys().isdisjoint(answer):
            f1 = max(f1, 2 * (words & Counter(answer)).total() / (words.total() + len(answer)))
    return float(form in answers), f1


@dataclass
class Result:
    """One engine's matches: for each passage, the EM and F1 of each candidate in rank order."""

    ranked: bool
    matches: list[list[tuple[float, float]]] = field(default_factory=list)
    mix: list[tuple[int, int]] = field(default_factory=list)  # entities and chunks among the candidates

    @property
    def mean_count(self) -> float:
        return float(np.mean([len(passage) for passage in self.matches]))

    def scores(self, count: int | None = None) -> Scores:
        """Over the first `count` candidates. A passage without any scores 0."""
        tops = (np.array(passage[:count] or [(0.0, 0.0)]) for passage in self.matches)
        return Scores(*(100 * np.mean([[*top.max(axis=0), *top.mean(axis=0)] for top in tops], axis=0)))


def evaluate(engines: Mapping[str, AnswerEngine], articles: Sequence[Article]) -> dict[str, Result]:
    """The engines that use spaCy share one parse. If there is one, it gives section 5's mix as well."""
    results = {name: Result(ranked=name not in BASELINES) for name in engines}
    for number, article in enumerate(articles, 1):
        document = article.document
        log.info("Article %d of %d: %s", number, len(articles), document.title)
        answers = [list(map(normalised, passage)) for passage in article.answers]
        parses: list[Doc] = []
        found = {}
        for name, engine in engines.items():
            count = MOST if results[name].ranked else sys.maxsize
            if isinstance(engine, ParsingEngine):
                parses = parses or parse(document)
                found[name] = engine.rank_parsed(document, parses, count)
            else:
                found[name] = engine.rank(document, count)
        for name, result in results.items():
            for candidates, wanted in zip(found[name], answers, strict=True):
                result.matches.append([match(candidate.text, wanted) for candidate in candidates])
            if result.ranked:
                result.mix += map(_mix, found[name], parses, strict=False)  # none without a parse
    return results


def _mix(candidates: list[Answer], parsed: Doc) -> tuple[int, int]:
    """How many candidates are named entities, and how many noun chunks. One may be both."""
    bounds = {(candidate.start, candidate.end) for candidate in candidates}
    entities, noun_chunks = (
        sum((span.start_char, span.end_char) in bounds for span in spans)
        for spans in (parsed.ents, chunks(parsed))
    )
    return entities, noun_chunks
