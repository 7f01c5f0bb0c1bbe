"""Teach Flan-T5-base to write a stem and three distractors for a key."""

from pathlib import Path

from quizwright.facts import fact_at
from quizwright.stems.prompts import prompt, target
from quizwright.training.labels import LabelledText
from quizwright.training.text_to_text import encoded, tune

_LONGEST_SOURCE = 135  # tokens


def train_writer(
    base: Path, texts: list[LabelledText], work: Path, output: Path, count: int | None, start: Path | None
) -> None:
    asked = [(fact_at(text.document, each.span), each) for text in texts for each in text.questions]
    examples = [(prompt(f.context, f.key), [target(each.stem, each.distractors)]) for f, each in asked]
    pairs = [pair for pair in encoded(base, examples) if len(pair.source) <= _LONGEST_SOURCE]
    tune(base, pairs[-count:] if count else pairs, work / "writer.pt", output, start)
