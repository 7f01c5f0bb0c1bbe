"""From all sources to the few candidates that are worth the critic's time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quizwright.checks.rules import holds_key, overlapping, same
from quizwright.distractors.bank import term_bank
from quizwright.distractors.features import option_features
from quizwright.distractors.sources import Candidate, Sources, is_quantity
from quizwright.lexicon import lexicon
from quizwright.runtime.head import Head
from quizwright.runtime.models import Floats
from quizwright.stems.base import Draft
from quizwright.study import Phrase, Study
from quizwright.text import cells, share, words


@dataclass(frozen=True)
class Shortlist:
    candidates: list[Candidate]
    features: Floats  # a row for each; the last column is the ranker's log-probability


def _admissible(text: str, key: str, stem: str) -> bool:
    """Rule out what is never a distractor: the key again, its synonym, its kind, or a part of the stem."""
    if (
        not words(text)
        or text.count("(") != text.count(")")
        or overlapping(text, key)
        or holds_key(stem, text)
    ):
        return False
    initials = (name for name in term_bank().names(text) if name.isupper() and len(name) > 2)
    if term_bank().synonyms(text, key) or any(name in re.findall(r"\w+", stem) for name in initials):
        return False
    # Before WordNet, whose rarer senses would join "mass" and "volume".
    if families := term_bank().shared_families(text, key):
        # "_____ is a noble gas" says no more than the family's label, so every member is right.
        return all(share(stem, family.label) < 1 for family in families)
    ours, theirs = lexicon().entry(key), lexicon().entry(text)
    return not (ours.senses & (theirs.senses | theirs.parents) or theirs.senses & ours.parents)


def admitted(candidates: Sequence[Candidate], key: str, stem: str) -> list[Candidate]:
    """The admissible candidates, once each, and without an article unless the key has one."""
    unique: dict[str, Candidate] = {}
    bare = not re.match(r"(?i)(?:an?|the) ", key)
    for candidate in candidates:
        text = re.sub(r"^(?:an?|the|The) ", "", candidate.text) if bare else candidate.text
        if _admissible(text, key, stem):
            unique.setdefault(text.lower(), Candidate(text, candidate.origin))
    return list(unique.values())


class Shortlister:
    def __init__(self, study: Study, ranker: Head) -> None:
        self._study, self._ranker, self._sources = study, ranker, Sources(study)

    def shortlist(self, draft: Draft, key: Phrase, size: int) -> Shortlist:
        """The writer's sound suggestions, then the best that the ranker finds."""
        found = self._sources.candidates(key, draft.stem)
        numbers_only = is_quantity(key) and all(candidate.origin == "number" for candidate in found)
        suggested = [] if numbers_only else [text for text in draft.suggestions if self._study.is_real(text)]
        found = [*(Candidate(text, "generated") for text in suggested), *found]
        if (values := cells(draft.fact.sentence)) and draft.fact.key in values[0]:
            found = self._sources.other_rows(values)
        pool = self.described(draft, key, admitted(found, key.text, draft.stem))
        ranks = (
            -pool.features[:, -1] if pool.candidates and not numbers_only else np.arange(len(pool.candidates))
        )
        rows: list[int] = []
        for row in sorted(
            range(len(ranks)), key=lambda row: (pool.candidates[row].origin != "generated", ranks[row])
        ):
            if len(rows) < size and not any(
                same(pool.candidates[row].text, pool.candidates[r].text) for r in rows
            ):
                rows.append(row)
        return Shortlist([pool.candidates[row] for row in rows], pool.features[rows])

    def described(self, draft: Draft, key: Phrase, candidates: list[Candidate]) -> Shortlist:
        features = option_features(self._study, draft.fact, key, draft.stem, candidates)
        return Shortlist(
            candidates, np.c_[features, np.log(self._ranker(features) + 1e-6)] if candidates else features
        )
