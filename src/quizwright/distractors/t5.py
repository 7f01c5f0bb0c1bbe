"""A Flan-T5 adapter that writes distractors for reading questions: the rival to Gao et al.'s model."""

from collections.abc import Sequence
from pathlib import Path

from safetensors import SafetensorError, safe_open

from quizwright.distractors.base import Item
from quizwright.distractors.choice import alike
from quizwright.errors import ModelError
from quizwright.runtime.catalogue import FLAN_T5, Build
from quizwright.runtime.models import Generated, Generator
from quizwright.text import roots, sentences, words

ADAPTER = "distractor-adapter.safetensors"
BEAMS, LONGEST = 10, 22  # outputs; tokens
_CONTEXT, _LONGEST_PART = 70, 40  # words


def prompt(item: Item) -> str:
    """The model reads only the sentences nearest to the question and its key, since each token costs."""
    text = " ".join(item.text.split())
    spans = sentences(text)
    asked = roots(item.question) | roots(item.answer)
    kept, room = [], _CONTEXT
    for start, end in sorted(spans, key=lambda span: -len(asked & roots(text[slice(*span)]))):
        if room > 10:
            kept.append((start, _clipped(text[start:end])))
            room -= len(kept[-1][1].split())
    context = " ".join(sentence for _, sentence in sorted(kept))
    question, answer = _clipped(item.question), _clipped(item.answer)
    return f"{context} Question: {question} Right answer: {answer} Write a wrong answer:"


def _clipped(text: str) -> str:
    return " ".join(text.split()[:_LONGEST_PART])


def _chosen(outputs: Sequence[Generated], key: str, count: int) -> list[str]:
    """The likeliest outputs that are not the key, a part of it or more of it, nor like one another."""
    chosen: list[str] = []
    for text in (output.text for output in outputs):
        if words(text) and not any(alike(text, other) for other in (key, *chosen)):
            chosen.append(text)
    return chosen[:count]


class T5Distractors:
    def __init__(self, folder: Path) -> None:
        try:
            safe_open(folder / ADAPTER, "numpy")
        except (SafetensorError, OSError) as error:
            raise ModelError(f"The model in {folder} is damaged. Copy or train it again.") from error
        self._model = Generator(Build("distractors", FLAN_T5, "t5", folder / ADAPTER))

    def propose(self, items: Sequence[Item], count: int) -> list[list[str]]:
        found = self._model.beams([*map(prompt, items)], LONGEST, BEAMS + max(0, count - 3))
        return [_chosen(outputs, item.answer, count) for item, outputs in zip(items, found, strict=True)]
