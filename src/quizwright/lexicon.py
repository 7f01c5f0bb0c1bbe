"""What WordNet knows: whether a word is English, and how two terms are related."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from quizwright.runtime.catalogue import WEIGHTS
from quizwright.text import FUNCTION_WORDS

_PLURALS = (("ies", "y"), ("es", ""), ("s", ""), ("men", "man"))
_ENDINGS = (
    *_PLURALS,
    ("ied", "y"),
    *((e, back) for e in ("ed", "ing", "er", "est", "ly") for back in ("", "e")),
)
_SENSES = 4  # rarer senses relate everything to everything
_LONGEST_FAMILY = 400


@dataclass(frozen=True)
class Entry:
    """A term's place in WordNet, as sets of synsets."""

    senses: frozenset[int] = frozenset()
    parents: frozenset[int] = frozenset()
    grandparents: frozenset[int] = frozenset()
    ancestors: frozenset[int] = frozenset()
    field: int = -1  # of the commonest sense: body, person, place, substance and so on
    uses: int = 0


class Lexicon:
    def __init__(self) -> None:
        with np.load(WEIGHTS / "lexicon.npz") as file:
            self._arrays = dict(file)
        self._words: list[str] = self._arrays["words"].tobytes().decode().split("\n")
        self.entry = lru_cache(maxsize=20_000)(self._entry)
        self.knows = lru_cache(maxsize=50_000)(self._knows)

    def _number(self, word: str) -> int | None:
        index = bisect_left(self._words, word)
        return index if self._words[index : index + 1] == [word] else None

    def _related(self, relation: str, item: int) -> list[int]:
        sources, targets = self._arrays[relation]
        first, last = sources.searchsorted(np.array([item, item + 1], np.int32))
        related: list[int] = targets[first:last].tolist()
        return related

    def _base(self, term: str, endings: tuple[tuple[str, str], ...] = _PLURALS) -> int | None:
        term = term.lower()
        if (number := self._number(term)) is not None:
            return number if self._related("senses", number) else [*self._related("bases", number), number][0]
        forms = (term.removesuffix(ending) + back for ending, back in endings if term.endswith(ending))
        return next((number for number in map(self._number, forms) if number is not None), None)

    def _knows(self, word: str) -> bool:
        if word in FUNCTION_WORDS:
            return True
        base = self._base(word, _ENDINGS)
        # WordNet lists "de", "la" and "est" as abbreviations, which would make French look English.
        return base is not None and (len(word) > 3 or bool(self._arrays["uses"][base]))

    def _entry(self, term: str) -> Entry:
        if (base := self._base(re.sub(r"(?i)^(?:an?|the) ", "", term))) is None:
            return Entry()
        senses = self._related("senses", base)[:_SENSES]
        levels = [frozenset(senses)]
        for _ in range(5):
            levels.append(
                frozenset(parent for sense in levels[-1] for parent in self._related("parents", sense))
            )
        field = int(self._arrays["fields"][senses[0]]) if senses else -1
        return Entry(
            levels[0],
            levels[1],
            levels[2],
            frozenset().union(*levels[1:]),
            field,
            int(self._arrays["uses"][base]),
        )

    def is_common_word(self, word: str) -> bool:
        """Whether the word's commonest sense is spelled in lower case, unlike a name's."""
        base = self._base(word, _ENDINGS)
        senses = [] if base is None else self._related("senses", base)
        return word.lower() in FUNCTION_WORDS or (
            bool(senses) and base in self._related("members", senses[0])
        )

    def antonyms(self, word: str) -> list[str]:
        number = self._number(word)
        return (
            []
            if number is None
            else list(dict.fromkeys(self._words[n] for n in self._related("antonyms", number)))
        )

    def siblings(self, term: str, count: int, plural: bool) -> list[str]:
        """Other kinds of what the term is a kind of. The familiar come first."""
        entry, full_name = self.entry(term), term.istitle() and " " in term
        found = {}
        for parent in sorted(entry.parents):
            for sibling in set(self._related("children", parent)[:_LONGEST_FAMILY]) - entry.senses:
                names = self._related("members", sibling)
                name = next((n for n in names if full_name and " " in self._words[n]), names[0])
                senses = self._related("senses", self._number(self._words[name].lower()) or 0)
                if senses[:1] == [sibling]:  # else a student would think of another meaning
                    found[name] = (-min(int(self._arrays["uses"][name]), 8), -len(names), name)
        return [
            self.plural(self._words[n]) if plural else self._words[n]
            for n in sorted(found, key=found.__getitem__)[:count]
        ]

    def plural(self, term: str) -> str:
        head, *rest = re.split(r"( (?:of|per|in|by|for|to) )", term, maxsplit=1)
        *first, last = head.split(" ")
        if irregular := self._related("plurals", self._number(last) or 0):
            last = self._words[irregular[0]]
        else:
            last = re.sub(r"(?<=[^aeiou])y$", "ie", last) + (
                "es" if last.endswith(("s", "x", "ch", "sh")) else "s"
            )
        return " ".join([*first, last]) + "".join(rest)

    def english_share(self, text: str) -> float | None:
        """The share of known words, names aside; None if there are too few to tell."""
        found = [
            word for word in re.findall(r"[^\W\d_]{2,}", text) if not (word[0].isupper() and word.isascii())
        ]
        if len(found) < 6:
            found = [word for word in found if len(word) > 5 and not word.isascii()]  # unspaced scripts
            return 0.0 if sum(map(len, found)) > len(text) / 2 else None
        return sum(self.knows(word.lower()) for word in found) / len(found)


@cache
def lexicon() -> Lexicon:
    return Lexicon()
