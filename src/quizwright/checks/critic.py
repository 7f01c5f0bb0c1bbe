"""The learnt critic: is the stem sound, and is each candidate a good distractor, or also right?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from quizwright.checks.probe import Probe, Wording
from quizwright.distractors.shortlist import Shortlist
from quizwright.runtime.head import Head, sigmoid
from quizwright.runtime.models import Floats
from quizwright.stems.base import Draft
from quizwright.study import Phrase
from quizwright.text import roots


@dataclass(frozen=True)
class Trial:
    """A draft with all that the critic needs to judge it."""

    draft: Draft
    key: Phrase
    stem_features: Floats
    shortlist: Shortlist

    @property
    def wording(self) -> Wording:
        options = [candidate.text for candidate in self.shortlist.candidates]
        stem, fact = self.draft.stem, self.draft.fact
        # A stem that takes its subject from the sentence before would look untrue without that sentence.
        borrows = roots(stem) & roots(fact.lead) - roots(fact.sentence)
        return Wording(
            stem, self.key.text, options, f"{fact.lead} {fact.sentence}" if borrows else fact.sentence
        )


@dataclass(frozen=True)
class Verdict:
    """Probabilities."""

    sound: float  # the stem is true, stands alone, reads well and is worth asking
    untrue: float
    good: list[float]  # for each candidate
    also_right: list[float]


class Critic:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._facts, self._stems, self._options = Head("facts"), Head("stems"), Head("options")

    def promise(self, fact_features: Floats) -> float:
        """The chance that a key will yield a usable question."""
        return float(self._facts(fact_features)[0])

    def glance(self, stem_features: Floats) -> float:
        """A first estimate that the stem is sound."""
        return float(self._stems(stem_features)[0])

    def lacks_distractors(self, trial: Trial) -> bool:
        """At a glance, the best three candidates are unlikely to be all good."""
        return self._all_good(trial, 3) < 0.25

    def prospect(self, trial: Trial, distractors: int) -> float:
        """A first estimate that the trial gives a usable question with so many distractors."""
        return self.glance(trial.stem_features) * self._all_good(trial, distractors)

    def _all_good(self, trial: Trial, count: int) -> float:
        if len(trial.shortlist.candidates) < count:
            return 0.0
        return float(np.sort(self._options(paired(trial))[:, 0])[-count:].prod())

    def narrowed(self, trial: Trial, size: int, taste: Floats | float = 1.0) -> Trial:
        """The trial with only the candidates that look best at a glance, since the probe pays for each."""
        shortlist = trial.shortlist
        if len(shortlist.candidates) <= size:
            return trial
        good, right = self._options(paired(trial)).T
        rows = np.sort(np.argsort(-good * (1 - right) * taste, kind="stable")[:size])
        return replace(
            trial, shortlist=Shortlist([shortlist.candidates[row] for row in rows], shortlist.features[rows])
        )

    def judge(self, trials: Sequence[Trial]) -> list[Verdict]:
        logits = [
            (
                self._stems.logits(trial.stem_features),
                self._options.logits(paired(trial))
                if trial.shortlist.candidates
                else np.zeros((0, 2), np.float32),
            )
            for trial in trials
        ]
        logits = self._probe.corrected([trial.wording for trial in trials], logits)
        return [Verdict(*sigmoid(stem).tolist(), *sigmoid(options).T.tolist()) for stem, options in logits]


def paired(trial: Trial) -> Floats:
    """Each candidate's features beside the stem's, since a vague stem makes more options right."""
    options = trial.shortlist.features
    return np.hstack([options, np.tile(trial.stem_features, (len(options), 1))]).astype(np.float32)
