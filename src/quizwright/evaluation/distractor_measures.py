"""Measures of distractors: overlap with the examiners' own, and nearness to the key."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics.bleu import BLEU

from quizwright.distractors.hierarchical.tokens import Tokens, lowered, tokenise
from quizwright.text import words

Numbers = NDArray[np.float64]
MEASURES = ("BLEU-1", "BLEU-2", "BLEU-3", "BLEU-4", "ROUGE-1", "ROUGE-2", "ROUGE-L")

_ROUGES = ("rouge1", "rouge2", "rougeL")
_ROUGE = RougeScorer(_ROUGES)
_BLEU = BLEU(tokenize="none", effective_order=True)  # only its counts are used


def overlap_counts(output: str, references: Sequence[Tokens]) -> Numbers:
    """What one question adds to the scores. These are summed over questions, and given to `overlap`."""
    ours, theirs = " ".join(lowered(tokenise(output))), [" ".join(lowered(tokens)) for tokens in references]
    bleu = _BLEU.sentence_score(ours, theirs)
    rouges = [_ROUGE.score(reference, ours) for reference in theirs]
    recalls = [np.mean([scores[name].recall for scores in rouges]) for name in _ROUGES]
    return np.array([*bleu.counts, *bleu.totals, bleu.sys_len, bleu.ref_len, *recalls, 1], np.float64)


def overlap(sums: Numbers) -> Numbers:
    """Corpus BLEU without smoothing, and mean ROUGE recall, in the order of MEASURES."""
    *ngrams, length, reference_length = (round(value) for value in sums[:10])
    bleu = [
        BLEU.compute_bleu(ngrams[:n], ngrams[4 : 4 + n], length, reference_length, max_ngram_order=n).score
        for n in range(1, 5)
    ]
    return np.array([*bleu, *(100 * sums[10:13] / sums[13])])


def repeats_key(output: str, key: str) -> bool:
    """But for case and punctuation."""
    return words(output) == words(key)


def one_word_off(output: str, key: str) -> bool:
    """The key with one word changed, added or dropped."""
    ours, theirs = words(output), words(key)
    start = _shared_start(ours, theirs)
    end = _shared_start(ours[start:][::-1], theirs[start:][::-1])
    return max(len(ours), len(theirs)) - start - end == 1


def _shared_start(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other, strict=False)))
