"""Where candidate distractors come from: the term bank, the document, the lexicon, and nearby numbers."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from quizwright.distractors.bank import term_bank
from quizwright.distractors.numbers import variants
from quizwright.lexicon import lexicon
from quizwright.study import Phrase, Study
from quizwright.text import FUNCTION_WORDS, cells

Origin = Literal["bank", "related", "document", "lexicon", "opposite", "number", "generated"]
ORIGINS: tuple[Origin, ...] = get_args(Origin)

_FROM_BANK = 14
_RELATED = 12
_FROM_DOCUMENT = 18
_CLAUSES_FROM_DOCUMENT = 8
_FROM_LEXICON = 5
_LONGEST_TERM = 4  # words
_MEASURES = {"more": "less", "less": "more", "fewer": "more", "most": "least", "least": "most"}


@dataclass(frozen=True)
class Candidate:
    text: str
    origin: Origin


class Sources:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._phrases = list(study.phrases.values())
        self._vectors = np.array([phrase.vector for phrase in self._phrases])
        self._kinds = np.array([phrase.kinds for phrase in self._phrases])
        self._worth = np.array([phrase.worth for phrase in self._phrases])
        self._lengths = np.log([phrase.text.count(" ") + 2 for phrase in self._phrases])
        self._firsts = np.array([phrase.text.lower().split()[0] for phrase in self._phrases])
        self._lasts = np.array([phrase.text.lower().split()[-1] for phrase in self._phrases])

    def candidates(self, key: Phrase, stem: str) -> list[Candidate]:
        numbers = [Candidate(text, "number") for text in variants(key.text, 6)]
        if len(numbers) >= 3 and is_quantity(key):
            return numbers
        plural = key.kind("plural") > 0.5
        related = []
        if is_term(key.text) and key.kind("clause") < 0.5:
            of_key, of_stem = self._study.embed([key.text, stem])
            related = term_bank().nearest(of_key + 0.6 * of_stem, _RELATED, plural)
        return [
            *(
                Candidate(text, "bank")
                for text in term_bank().siblings(key.text, self._study.words, _FROM_BANK)
            ),
            *(Candidate(text, "document") for text in self._alike(key)),
            *(Candidate(text, "related") for text in related),
            *(Candidate(text, "lexicon") for text in lexicon().siblings(key.text, _FROM_LEXICON, plural)),
            *(Candidate(text, "opposite") for text in _opposites(key.text)),
            *numbers[:3],
        ]

    def other_rows(self, row: list[str]) -> list[Candidate]:
        """For a key that heads a table row. Anything from outside the table might fit that row as well."""
        others = (other for text in self._study.texts.values() if len(other := cells(text)) == len(row))
        return [Candidate(other[0], "document") for other in others if set(other).isdisjoint(row)][
            :_FROM_DOCUMENT
        ]

    def _alike(self, key: Phrase) -> list[str]:
        """A cheap first cut of the document's phrases, by meaning, kind and form."""
        if not self._phrases:
            return []
        parts = key.text.lower().split()
        scores = (
            self._vectors @ key.vector
            + 0.35 * np.sqrt(self._kinds) @ np.sqrt(key.kinds)
            + 0.3 * np.sqrt(self._worth)
            - 0.35 * np.abs(self._lengths - np.log(len(parts) + 1))
            + 0.15 * ((self._firsts == parts[0]) if len(parts) > 3 else (self._lasts == parts[-1]))
        )
        count = _FROM_DOCUMENT if is_term(key.text) else _CLAUSES_FROM_DOCUMENT
        return [self._phrases[index].text for index in np.argsort(-scores, kind="stable")[:count]]


def is_term(key: str) -> bool:
    return len(key.split()) <= _LONGEST_TERM


def is_quantity(key: Phrase) -> bool:
    return key.kind("date", "number") > 0.5 or (
        key.text.lstrip("$£€")[:1].isdigit() and key.text.count(" ") < 4
    )


def _opposites(key: str) -> list[str]:
    """The key with one word turned round: "positive feedback" gives "negative feedback"."""
    parts = key.split()
    return [
        " ".join([*parts[:index], opposite, *parts[index + 1 :]])
        for index, word in enumerate(parts)
        for opposite in ([_MEASURES[word]] if word in _MEASURES else lexicon().antonyms(word)[:1])
        if word in _MEASURES or (word not in FUNCTION_WORDS and lexicon().entry(opposite).uses >= 3)
    ]
