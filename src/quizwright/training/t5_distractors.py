"""Teach Flan-T5-base to write the distractors of Gao et al.'s data set."""

import random
from collections.abc import Sequence
from pathlib import Path

from quizwright.distractors.hierarchical.tokens import spaced
from quizwright.distractors.t5 import ADAPTER, prompt
from quizwright.files import check_writable, save_files
from quizwright.training.race import Example
from quizwright.training.text_to_text import encoded, tune

_CARD = "README.md"


def check_folder(folder: Path, overwrite: bool) -> None:
    check_writable([folder / ADAPTER, folder / _CARD], overwrite=overwrite)


def train_t5_distractors(base: Path, train: Sequence[Example], folder: Path, questions: int) -> None:
    """Train on a seeded sample of the questions, or go on from the folder's checkpoint."""
    sample = random.Random(0).sample(list(train), min(questions, len(train)))
    pairs = encoded(base, [(prompt(e.item), [*map(spaced, e.problem.distractors)]) for e in sample])
    checkpoint = folder / f"checkpoint-{len(sample)}.pt"
    tune(base, pairs, checkpoint, folder / ADAPTER, None)
    card = f"""# Distractor generator: a Flan-T5 adapter

A rank-16 LoRA on google/flan-t5-base (Apache-2.0), which is downloaded on first use.

- **Use:** `quizwright distractors ITEMS.jsonl --engine FOLDER`
- **Data:** one pass over {len(sample):,} questions with {sum(len(pair.targets) for pair in pairs):,} \
distractors, from the train split of RACE (Lai et al. 2017) as Gao et al. (2019) filter it. \
Flan-T5's own training included RACE's train split.
- **Terms:** non-commercial research only. RACE's terms cover derived data, and so these weights.
- **Made by:** `quizwright train t5-distractors --questions {len(sample)}`
"""
    save_files({folder / _CARD: card.encode()}, overwrite=True)
    checkpoint.unlink()
