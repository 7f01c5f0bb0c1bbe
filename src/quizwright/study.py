"""One reading of a document by the span ranker, which every later stage draws on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from quizwright.answers.spans import Scored, SpanRanker, best_spans
from quizwright.answers.windows import HEADS, KINDS
from quizwright.distractors.bank import term_bank
from quizwright.document import Document, Span
from quizwright.facts import Fact
from quizwright.lexicon import lexicon
from quizwright.runtime.models import Encoder, Floats
from quizwright.text import sentences, words

_LEAST_WORTH = 0.015
_LONGEST_PHRASE = 16  # words


@dataclass
class Phrase:
    """A phrase of the document, as its most askable mention was read."""

    text: str  # as it would stand in the middle of a sentence
    worth: float
    heads: Floats
    kinds: Floats
    vector: Floats  # of unit length
    mentions: list[Span] = field(default_factory=list)

    def head(self, name: str) -> float:
        return float(self.heads[HEADS.index(name)])

    def kind(self, *names: str) -> float:
        return float(sum(self.kinds[KINDS.index(name)] for name in names))


class Study:
    def __init__(
        self, document: Document, ranker: SpanRanker, embedder: Encoder, passages: Iterable[int] | None = None
    ) -> None:
        self.document, self._ranker, self._embedder = document, ranker, embedder
        indices = range(len(document.passages)) if passages is None else list(passages)
        self.texts = {index: document.passages[index].text for index in indices}
        self._scored = dict(zip(indices, ranker.score([*self.texts.values()]), strict=True))
        self.text = "\n".join(self.texts.values())
        self.words = frozenset(words(self.text))
        self._spellings = frozenset(
            word.strip("\"“”‘’'(),;:.?!")
            for text in self.texts.values()
            for start, end in sentences(text)
            for word in text[start:end].split()[1:]
        )
        self._embeddings: dict[str, Floats] = {}
        self.phrases: dict[str, Phrase] = {}
        for index, scored in self._scored.items():
            self._collect(index, scored)

    def _collect(self, index: int, scored: Scored) -> None:
        worth = scored.worth
        for row in np.flatnonzero((scored.kinds[:, 0] < 0.6) | (worth > 0.04)).tolist():
            span = Span(index, *scored.bounds[row].tolist())
            text = span.text(self.document)
            if text.count(" ") >= _LONGEST_PHRASE:
                continue
            known = self.phrases.get(text.lower())
            if known is None or worth[row] > known.worth:
                phrase = self._phrase(self._mid_sentence(span), scored, row)
                phrase.mentions = known.mentions if known else []
                known = self.phrases[text.lower()] = phrase
            known.mentions.append(span)

    @staticmethod
    def _phrase(text: str, scored: Scored, row: int) -> Phrase:
        kinds = np.r_[0, scored.kinds[row, 1:]].astype(np.float32) + 1e-9
        vector = scored.vectors[row] / np.linalg.norm(scored.vectors[row])
        return Phrase(text, float(scored.worth[row]), scored.heads[row], kinds / kinds.sum(), vector)

    def _mid_sentence(self, span: Span) -> str:
        """The span's text without a capital that it owes to starting a sentence."""
        text, passage = span.text(self.document), self.texts[span.passage]
        first, *rest = text.split()
        opens = any(0 <= span.start - start <= 1 for start, _ in sentences(passage))
        if (
            not opens
            or not first[1:].islower()
            or first in self._spellings
            or any(word[0].isupper() for word in rest)
        ):
            return text
        common = first.lower() in self._spellings or lexicon().is_common_word(first)
        return text[0].lower() + text[1:] if common else text

    def keys(self) -> list[tuple[Span, float]]:
        """The spans worth asking for, each with its worth."""
        found = []
        for index, scored in self._scored.items():
            # SQuAD's taste adds the dates and names that a text with few concepts must fall back on.
            text, worth = self.texts[index], 0.92 * scored.worth + 0.08 * scored.head("squad")
            for row in best_spans(text, scored.bounds, worth, 3 * len(sentences(text))):
                if worth[row] >= _LEAST_WORTH:
                    found.append((self._whole(Span(index, *scored.bounds[row].tolist())), float(worth[row])))
        return found

    def _whole(self, span: Span) -> Span:
        """The span, or the known term that it ends: "heat of vaporization", not "vaporization"."""
        text = self.texts[span.passage]
        opening = re.search(r"\b\w+ of $", text[max(0, span.start - 30) : span.start])
        if opening and term_bank().places(opening[0] + span.text(self.document)):
            return Span(span.passage, span.start - len(opening[0]), span.end)
        return span

    def key_phrase(self, fact: Fact) -> Phrase:
        """The key as it was read in its sentence or, if it does not stand there as a phrase, on its own."""
        scored = self._scored[fact.span.passage]
        rows = np.flatnonzero((scored.bounds == (fact.span.start, fact.span.end)).all(axis=1))
        if len(rows):
            return self._phrase(self._mid_sentence(fact.span), scored, int(rows[0]))
        opening = "The answer is "
        [alone] = self._ranker.score([f"{opening}{fact.key}."])
        distances = np.abs(alone.bounds - (len(opening), len(opening) + len(fact.key))).sum(axis=1)
        return self._phrase(fact.key, alone, int(distances.argmin()))

    def is_real(self, text: str) -> bool:
        """Whether a generated phrase is free of invented words."""
        known, listed = lexicon(), self._embedder.tokenizer.token_to_id
        return bool(known.entry(text).senses) or all(
            w in self.words or known.knows(w) or listed(w) for w in words(text)
        )

    def embed(self, texts: Sequence[str]) -> Floats:
        self._embeddings |= term_bank().embeddings(text for text in texts if text not in self._embeddings)
        if new := [text for text in dict.fromkeys(texts) if text not in self._embeddings]:
            self._embeddings.update(zip(new, self._embedder.embed(new), strict=True))
        return np.array([self._embeddings[text] for text in texts], np.float32)
