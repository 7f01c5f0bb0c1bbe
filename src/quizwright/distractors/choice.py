"""Choosing the set of distractors that works best together."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

from quizwright.checks.rules import echoes_key, length_cue, overlapping
from quizwright.distractors.bank import term_bank
from quizwright.quiz import BLANK
from quizwright.text import capitalised, share

_CONSIDERED = 8


def best_set(stem: str, key: str, scores: Mapping[str, float], size: int) -> tuple[tuple[str, ...], float]:
    """The set, and the chance that all of it is good; nothing if every set has a cue or a repeat."""
    best = sorted(scores, key=lambda text: -scores[text])[:_CONSIDERED]
    repeats = {pair for pair in combinations(best, 2) if alike(*pair)}
    chosen, chance, top = (), 0.0, 0.0
    for texts in combinations(best, size):
        if (
            repeats.intersection(combinations(texts, 2))
            or length_cue(key, texts)
            or echoes_key(stem, key, texts)
        ):
            continue
        product = math.prod(scores[text] for text in texts)
        # Over a quiz, picking the longest or the shortest option must not pay.
        extreme = len(key) > max(map(len, texts)) or len(key) < min(map(len, texts))
        if (value := product * (0.9 if extreme else 1)) > top:
            chosen, chance, top = texts, product, value  # type: ignore[assignment]
    return chosen, chance


def alike(one: str, other: str) -> bool:
    return (
        overlapping(one, other)
        or term_bank().synonyms(one, other)
        or (one.count(" ") > 3 and min(share(one, other), share(other, one)) > 0.8)
    )


def in_one_case(stem: str, key: str, others: Sequence[str]) -> list[str]:
    """All with a capital if they open a sentence, or if the key's capital would be a cue."""
    texts = [key, *others]
    capitals = [text[0].isupper() and text.partition(" ")[0][1:].islower() for text in texts]
    if stem.startswith(BLANK) or capitals[0] or (BLANK not in stem and any(capitals)):
        return [capitalised(text) for text in texts]
    return texts
