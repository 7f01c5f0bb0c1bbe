"""A model-written bank of terms that learners confuse, set by set: "label: term; term = synonym; term"."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from safetensors.numpy import load_file

from quizwright.lexicon import lexicon
from quizwright.runtime.catalogue import WEIGHTS
from quizwright.runtime.models import Floats
from quizwright.text import root, words


@dataclass(frozen=True)
class Family:
    label: str
    members: tuple[tuple[str, ...], ...]  # each with its synonyms


@lru_cache(maxsize=20_000)
def _entry(term: str) -> str:
    return " ".join(map(root, words(re.sub(r"^(?:an?|[Tt]he) ", "", term))))


def _inflected(term: str, plural: bool) -> str:
    return lexicon().plural(term) if plural and not term.endswith("s") else term


class TermBank:
    def __init__(self) -> None:
        self._families: list[Family] = []
        self._places: dict[str, list[tuple[int, int]]] = defaultdict(list)  # family, member
        for line in gzip.decompress((WEIGHTS / "terms.txt.gz").read_bytes()).decode().splitlines():
            label, _, listed = line.partition(": ")
            members = tuple(tuple(member.split(" = ")) for member in listed.split("; "))
            for index, names in enumerate(members):
                for name in names:
                    self._places[_entry(name)].append((len(self._families), index))
            self._families.append(Family(label, members))
        self.terms = list(dict.fromkeys(names[0] for family in self._families for names in family.members))
        self._rows = {term: row for row, term in enumerate(self.terms)}

    @cached_property
    def _vectors(self) -> Floats:  # not loaded at once, because they are made from `terms`
        vectors: Floats = load_file(WEIGHTS / "terms.safetensors")["vectors"].astype(np.float32)
        return vectors

    def embeddings(self, texts: Iterable[str]) -> dict[str, Floats]:
        """The embedder's unit vectors of those texts that are terms of the bank."""
        found = {text: self._vectors[self._rows[text]] for text in texts if text in self._rows}
        return {text: vector / np.linalg.norm(vector) for text, vector in found.items()}

    def nearest(self, meaning: Floats, count: int, plural: bool) -> list[str]:
        """The terms closest to an embedding: for a key that has no family of its own."""
        rows = np.argpartition(-(scores := self._vectors @ meaning), count)[:count]
        return [_inflected(self.terms[row], plural) for row in rows[np.argsort(-scores[rows])]]

    def places(self, term: str) -> list[tuple[int, int]]:
        return self._places.get(_entry(term), [])

    def names(self, term: str) -> set[str]:
        """The term as the bank writes it, with its synonyms."""
        return {name for family, index in self.places(term) for name in self._families[family].members[index]}

    def synonyms(self, one: str, other: str) -> bool:
        return not set(self.places(one)).isdisjoint(self.places(other))

    def shared_families(self, one: str, other: str) -> list[Family]:
        theirs = {family for family, _ in self.places(other)}
        return [self._families[family] for family, _ in self.places(one) if family in theirs]

    def siblings(self, term: str, known: frozenset[str], count: int) -> list[str]:
        """The term's siblings, in its form, first from the families that the text's `known` words name."""

        def presence(place: tuple[int, int]) -> float:
            family = self._families[place[0]]
            names = [family.label, *(names[0] for names in family.members)]
            return sum(known.issuperset(words(name)) for name in names) / len(names)

        found = []
        for number, index in sorted(self.places(term), key=presence, reverse=True):
            members = self._families[number].members
            listed = next(name for name in members[index] if _entry(name) == _entry(term))
            plural = lexicon().plural(listed.lower()) == term.lower()
            if plural or words(term)[-1] == words(listed)[-1]:  # "ionic" has other siblings than "ion"
                for names in members[:index] + members[index + 1 :]:
                    name = next((name for name in names if name.isupper() == term.isupper()), names[0])
                    found.append(_inflected(name, plural))
        return list(dict.fromkeys(found))[:count]


@cache
def term_bank() -> TermBank:
    return TermBank()
