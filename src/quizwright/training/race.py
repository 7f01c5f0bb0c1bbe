"""Gao et al.'s data set, prepared from RACE. RACE's own splits are kept, so that they share no article."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import fmean

import spacy
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc

from quizwright.distractors.base import Item
from quizwright.distractors.hierarchical.batch import Problem
from quizwright.distractors.hierarchical.tokens import (
    BLANK,
    Tokens,
    lowered,
    tokenise,
    tokenise_article,
    tokenise_question,
)
from quizwright.errors import ModelError, QuizwrightError
from quizwright.training.corpora import Row, rows

SPLITS = ("train", "dev", "test")
_MEANINGFUL = frozenset("JJ JJR JJS NN NNP NNPS NNS RB RBR RBS VB VBD VBG VBN VBP VBZ".split())  # noqa: SIM905
_LEAST_FREQUENCY = 5
_PAPER_SAMPLES = {"train": 96501, "dev": 12089, "test": 12284}


@dataclass(frozen=True)
class Example:
    """A question as RACE has it, and as tokens with the distractors that passed the filter."""

    item: Item
    problem: Problem


@cache
def english(model: str = "en_core_web_md") -> Language:
    """spaCy's tagger and word vectors."""
    try:
        return spacy.load(model, exclude=["parser", "ner", "lemmatizer", "attribute_ruler", "senter"])
    except OSError as error:
        raise ModelError(
            f"This needs spaCy's English model. Run: python -m spacy download {model}"
        ) from error


def prepare(data: Path, split: str) -> list[Example]:
    try:
        examples = [example for row in _race(data, split) for example in _examples(row)]
    except (KeyError, IndexError, TypeError, ValueError, OSError, EOFError) as error:
        raise QuizwrightError(f"The {split} split in {data} is not in RACE's layout ({error!r}).") from error
    if not (kept := list(_filtered(examples))):
        raise QuizwrightError(f"No distractor of the {split} split in {data} passes the paper's filter.")
    return kept


def _race(data: Path, split: str) -> list[Row]:
    """From the official folders, such as RACE/dev/high/1.txt, or else from JSON lines."""
    for root in (data, data / "RACE", data / "race"):
        if paths := [
            path for level in ("high", "middle") for path in sorted(root.glob(f"{split}/{level}/*.txt"))
        ]:
            return [json.loads(path.read_bytes()) for path in paths]
    return rows(data, "race", split)


def _examples(row: Row) -> Iterator[Example]:
    """The article's questions, but for those with a blank at the beginning or in the middle."""
    article = tokenise_article(row["article"])
    for stem, options, letter in zip(row["questions"], row["options"], row["answers"], strict=True):
        key = options[ord(letter) - ord("A")]
        question, answer = tokenise_question(stem), tokenise(key)
        if article and question and answer and BLANK not in question:
            wrong = tuple(tokenise(option) for option in options if option != key)
            yield Example(Item(row["article"], stem, key), Problem(article, question, answer, wrong))


def weighted_frequency(distractor: Tokens, tags: Sequence[str], article: Mapping[str, int]) -> int:
    """Over the meaningful tokens, the frequency in the distractor times the frequency in the article."""
    tagged = zip(lowered(distractor), tags, strict=True)
    return sum(article.get(word, 0) for word, tag in tagged if tag in _MEANINGFUL and word not in STOP_WORDS)


def _filtered(examples: list[Example]) -> Iterator[Example]:
    # Tagging is the slow step. It is spared where a distractor would fail even if all its words were nouns.
    hopeful = []
    for example in examples:
        counts = Counter(token.lower() for sentence in example.problem.article for token in sentence)
        for distractor in example.problem.distractors:
            if weighted_frequency(distractor, ["NN"] * len(distractor), counts) >= _LEAST_FREQUENCY:
                hopeful.append((example, distractor, {word: counts[word] for word in lowered(distractor)}))
    docs = english().pipe(Doc(english().vocab, words=list(distractor)) for _, distractor, _ in hopeful)
    kept: dict[Example, list[Tokens]] = {}
    for (example, distractor, frequencies), doc in zip(hopeful, docs, strict=True):
        if weighted_frequency(distractor, [token.tag_ for token in doc], frequencies) >= _LEAST_FREQUENCY:
            kept.setdefault(example, []).append(distractor)
    for example, distractors in kept.items():
        yield Example(example.item, replace(example.problem, distractors=tuple(dict.fromkeys(distractors))))


def table_1(splits: Mapping[str, Sequence[Example]]) -> str:
    """The data set's statistics beside the paper's. Lengths are means over samples."""
    problems = [example.problem for examples in splits.values() for example in examples]
    samples = [(problem, distractor) for problem in problems for distractor in problem.distractors]
    counts = [
        (
            f"# {split.title()} samples",
            sum(len(e.problem.distractors) for e in examples),
            _PAPER_SAMPLES[split],
        )
        for split, examples in splits.items()
    ]
    means = [
        ("Avg. article length (tokens)", fmean(problem.length for problem, _ in samples), 347.0),
        ("Avg. distractor length", fmean(len(distractor) for _, distractor in samples), 8.5),
        ("Avg. question length", fmean(len(problem.question) for problem, _ in samples), 9.9),
        ("Avg. answer length", fmean(len(problem.answer) for problem, _ in samples), 8.7),
        ("Avg. # distractors per question", len(samples) / len(problems), 2.1),
    ]
    lines = [f"{name:32}{ours:8}{paper:8}" for name, ours, paper in counts]
    lines += [f"{name:32}{ours:8.1f}{paper:8.1f}" for name, ours, paper in means]
    return "\n".join([f"{'Table 1':32}{'Here':>8}{'Paper':>8}", *lines])
