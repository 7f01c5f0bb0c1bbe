"""An encoder, MiniLM or Flan-T5's, tuned to read a stem, its options and its evidence in one pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from tokenizers import Tokenizer

from quizwright.quiz import BLANK
from quizwright.runtime.catalogue import Build
from quizwright.runtime.head import head_of
from quizwright.runtime.models import Encoder, Floats
from quizwright.runtime.spelling import Spelling

Logits = tuple[Floats, Floats]  # the stem's sound and untrue; each option's good and also right


@dataclass(frozen=True)
class Wording:
    stem: str
    key: str
    options: list[str]
    sentence: str

    def pieces(self, tokenizer: Tokenizer) -> list[list[int]]:
        """Token ids, with our own words at the even places and the question's at the odd."""
        texts = ["Question:", self.stem.replace(BLANK, "_"), "Answer:", self.key]
        for index, option in enumerate(self.options):
            texts += ["|" if index else "Which of these is also correct? OPTIONS:", option]
        texts += ["Context:", self.sentence]
        spelling = Spelling(tokenizer, " ".join(texts[1::2]))
        texts[1::2] = map(spelling.hide, texts[1::2])
        first, *rest = (tokenizer.encode(text, add_special_tokens=False).ids[:160] or [0] for text in texts)
        *opener, closer = tokenizer.encode("").ids
        return [opener + first, *rest, [closer]]


class Probe:
    def __init__(self, build: Build) -> None:
        self._encoder, self._head = Encoder(build), head_of(build)

    def corrected(self, wordings: Sequence[Wording], priors: Sequence[Logits]) -> list[Logits]:
        """What the features alone suggest, corrected by reading: the head of training.probe.ProbeModel."""
        inputs = [wording.pieces(self._encoder.tokenizer) for wording in wordings]
        encoded = self._encoder.states([[*chain(*pieces)] for pieces in inputs])
        found = []
        for pieces, states, (of_stem, of_options) in zip(inputs, encoded, priors, strict=True):
            parts = np.split(states, list(accumulate(map(len, pieces[:-1]))))
            means = np.stack([part.mean(axis=0) for part in parts[1::2]])
            stem, options = means[[0, 1, -1]].ravel(), np.c_[means[2:-1], np.abs(means[2:-1] - means[1])]
            found.append((self._logits("stem", stem, of_stem), self._logits("option", options, of_options)))
        return found

    def _logits(self, name: str, states: Floats, prior: Floats) -> Floats:
        weight, bias, trust = (self._head[f"{name}.{part}"] for part in ("weight", "bias", "trust"))
        logits: Floats = states @ weight.T + bias + trust * prior
        return logits
