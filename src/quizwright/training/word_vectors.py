"""The hierarchical models' vocabulary and first embeddings, from a GloVe file or from spaCy."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from quizwright.distractors.hierarchical.batch import SPECIALS, Problem, Vocabulary
from quizwright.distractors.hierarchical.tokens import usual_case
from quizwright.errors import QuizwrightError
from quizwright.training.race import english

Vectors = dict[str, NDArray[np.float32]]
_STRAIGHT = {"“": '"', "”": '"'}


def vocabulary_of(
    problems: Sequence[Problem], size: int, source: Path | str
) -> tuple[Vocabulary, torch.Tensor]:
    """Those of the `size` most frequent tokens that have a vector, and their vectors without SPECIALS'."""
    texts = [sentence for article in dict.fromkeys(p.article for p in problems) for sentence in article]
    texts += [text for p in problems for text in (p.question, p.answer, *p.distractors)]
    counts = Counter(token.lower() for text in texts for token in text)
    names = {word: _STRAIGHT.get(word, word) for word, _ in counts.most_common(size) if word not in SPECIALS}
    wanted = set(names.values())
    vectors = _glove(source, wanted) if isinstance(source, Path) else _spacy(source, wanted)
    words = [word for word, name in names.items() if name in vectors]
    if not words:
        raise QuizwrightError(f"{source} has a vector for none of the training text's words.")
    case = usual_case(texts)
    vocabulary = Vocabulary([*SPECIALS, *(case.get(word, word) for word in words)])
    return vocabulary, torch.from_numpy(np.stack([vectors[names[word]] for word in words]))


def _spacy(model: str, wanted: Collection[str]) -> Vectors:
    known = english(model).vocab
    return {word: np.asarray(known.get_vector(word)) for word in wanted if known.has_vector(word)}


def _glove(path: Path, wanted: Collection[str]) -> Vectors:
    found: Vectors = {}
    width = 0
    try:
        with path.open(encoding="utf-8", newline="\n") as lines:
            for line in lines:
                word, _, numbers = line.rstrip().partition(" ")
                width = width or len(numbers.split())
                # Some entries of glove.840B, such as ". . .", hold spaces, and so seem to have more numbers.
                if word in wanted and len(values := numbers.split()) == width:
                    found[word] = np.array(values, np.float32)
    except (OSError, ValueError) as error:
        raise QuizwrightError(f"Cannot read {path} as GloVe's unzipped text format: {error}.") from error
    return found
