"""Gao et al.'s Table 2 for any engine, with the faults that BLEU does not see."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from quizwright.checks.rules import Flaw
from quizwright.distractors.base import DistractorEngine, Item
from quizwright.document import Document, Passage
from quizwright.evaluation.distractor_measures import (
    MEASURES,
    Numbers,
    one_word_off,
    overlap,
    overlap_counts,
    repeats_key,
)
from quizwright.quiz import Question, question_id
from quizwright.training.race import Example

Checker = Callable[[Sequence[Question], Document], list[list[Flaw]]]

_RANKS = ("1st distractor", "2nd distractor", "3rd distractor")
_BATCH, _RESAMPLES = 64, 1000
# For each system: the first, second and third distractor, then their average.
_PAPER = {
    "Seq2Seq": (
        (25.28, 12.43, 7.12, 4.51, 14.12, 3.35, 13.58),
        (25.13, 12.02, 6.56, 3.93, 13.72, 3.09, 13.20),
        (25.34, 11.53, 5.94, 3.33, 13.78, 2.82, 13.23),
        (25.25, 11.99, 6.54, 3.92, 13.87, 3.09, 13.34),
    ),
    "HRED": (
        (26.10, 13.96, 8.83, 6.21, 14.83, 4.07, 14.30),
        (25.18, 12.21, 6.94, 4.40, 13.94, 3.11, 13.40),
        (25.06, 11.69, 6.26, 3.71, 13.65, 2.84, 13.04),
        (25.45, 12.62, 7.34, 4.77, 14.14, 3.34, 13.58),
    ),
    "full model": (
        (27.32, 14.69, 9.29, 6.47, 15.69, 4.42, 15.12),
        (26.56, 13.14, 7.58, 4.85, 14.72, 3.52, 14.15),
        (26.92, 12.88, 7.12, 4.32, 14.97, 3.41, 14.36),
        (26.93, 13.57, 8.00, 5.21, 15.13, 3.78, 14.54),
    ),
}


@dataclass(frozen=True)
class Scores:
    """Each array is stacked as the value, then the low and the high end of its 95% interval."""

    questions: int
    articles: int
    overlap: Numbers  # (3, the ranks and their average, MEASURES)
    shares: dict[str, Numbers]  # in per cent
    doubted_keys: int  # the checker names no option as also right where it doubts the key


def by_article(examples: Sequence[Example], seed: int) -> list[list[Example]]:
    """Each article's questions, with the articles in a seeded random order."""
    grouped: dict[str, list[Example]] = {}
    for example in examples:
        grouped.setdefault(example.item.text, []).append(example)
    return random.Random(seed).sample(list(grouped.values()), len(grouped))


def proposals(engine: DistractorEngine, examples: Sequence[Example], count: int) -> dict[Item, list[str]]:
    items = [example.item for example in examples]
    found = []
    for first in tqdm(range(0, len(items), _BATCH), "Proposing", unit="batch", disable=None):
        found += engine.propose(items[first : first + _BATCH], count)
    return dict(zip(items, found, strict=True))


def evaluate(
    engine: DistractorEngine,
    examples: Sequence[Example],
    check: Checker | None = None,
    limit: int | None = None,
    seed: int = 0,
) -> Scores:
    """Score all the questions or a seeded `limit` of them. Intervals resample whole articles."""
    chosen = [example for article in by_article(examples, seed) for example in article][:limit]
    outputs, articles = proposals(engine, chosen, len(_RANKS)), by_article(chosen, seed)
    counts, faults, doubted = [], [], 0
    for article in tqdm(articles, "Scoring", unit="article", disable=None):
        asked = [(example.item, outputs[example.item][: len(_RANKS)]) for example in article]
        flaws = _flaws(check, asked) if check else []
        doubted += sum(flaw.code == "wrong-key" for flaw in flaws)
        counts.append(sum(_counts(example, outputs[example.item]) for example in article))
        pairs = [(text, item.answer) for item, texts in asked for text in texts]
        faults.append(
            [
                sum(repeats_key(*pair) for pair in pairs),
                sum(one_word_off(*pair) for pair in pairs),
                sum(flaw.code == "also-right" for flaw in flaws),
                len(pairs),
                len(_RANKS) * len(article),
            ]
        )
    names = ("Repeat the key", "Differ from the key by one word", "Also right, by the checker", "Missing")
    shares = dict(zip(names, _bootstrap(np.array(faults, np.float64), _shares, seed).T, strict=True))
    if check is None:
        del shares[names[2]]
    return Scores(len(chosen), len(articles), _bootstrap(np.array(counts), _overlaps, seed), shares, doubted)


def _counts(example: Example, outputs: list[str]) -> Numbers:
    """A missing output is scored as an empty one."""
    padded = [*outputs, *[""] * len(_RANKS)][: len(_RANKS)]
    return np.array([overlap_counts(output, example.problem.distractors) for output in padded])


def _flaws(check: Checker, asked: list[tuple[Item, list[str]]]) -> list[Flaw]:
    questions = []
    for item, outputs in asked:
        options = (item.answer, *(output for output in outputs if not repeats_key(output, item.answer)))
        name = question_id(item.question, item.answer)
        questions.append(Question(name, "multiple-choice", item.question, options, item.answer))
    lines = filter(None, (" ".join(line.split()) for line in asked[0][0].text.splitlines()))
    return [flaw for flaws in check(questions, Document("", tuple(map(Passage, lines)))) for flaw in flaws]


def _overlaps(sums: Numbers) -> Numbers:
    ranks = np.array([overlap(row) for row in sums])
    return np.vstack([ranks, ranks.mean(0)])


def _shares(sums: Numbers) -> Numbers:
    """Faults are shares of the outputs given; those missing are a share of those asked for."""
    *faults, given, asked = sums
    return np.array([*(100 * fault / max(1, given) for fault in faults), 100 - 100 * given / asked])


def _bootstrap(rows: Numbers, measure: Callable[[Numbers], Numbers], seed: int) -> Numbers:
    draws = np.random.default_rng(seed).integers(len(rows), size=(_RESAMPLES, len(rows)))
    resampled = [measure(rows[draw].sum(0)) for draw in draws]
    return np.stack([measure(rows.sum(0)), *np.percentile(resampled, [2.5, 97.5], axis=0)])


def table_2(scores: Scores) -> str:
    def line(label: str, cells: Sequence[str]) -> str:
        return f"{label:20}" + "".join(f"{cell:>13}" for cell in cells)

    lines = []
    for row, rank in enumerate((*_RANKS, "Average")):
        values, lows, highs = scores.overlap[:, row]
        lines += [
            line(rank, MEASURES),
            line("  This engine", [f"{value:.2f}" for value in values]),
            line(
                "    95% interval", [f"{low:.2f}-{high:.2f}" for low, high in zip(lows, highs, strict=True)]
            ),
            *(line(f"  Paper, {name}", [f"{v:.2f}" for v in paper[row]]) for name, paper in _PAPER.items()),
            "",
        ]
    lines.append("Share of outputs, with its 95% interval")
    lines += [
        f"  {name:32}{value:5.1f}%  {low:.1f}-{high:.1f}"
        for name, (value, low, high) in scores.shares.items()
    ]
    if scores.doubted_keys:
        lines.append(
            f"  Keys that the checker doubts, where it calls no option also right: {scores.doubted_keys}"
        )
    lines.append("\nThe paper used its own random split, and its ROUGE scorer is unknown: compare BLEU.")
    return "\n".join(lines)
