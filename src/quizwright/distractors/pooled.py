"""The pipeline's own sources, ranker and critic as an engine for questions written elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quizwright import sampling
from quizwright.authoring import Request
from quizwright.checks.critic import Trial
from quizwright.distractors.base import Item
from quizwright.distractors.choice import alike
from quizwright.distractors.sources import is_term
from quizwright.document import Document, Passage
from quizwright.facts import supporting_fact
from quizwright.pipeline import Pipeline, PipelineDesk
from quizwright.runtime.head import Head
from quizwright.runtime.models import Floats
from quizwright.stems.base import Draft
from quizwright.text import capitalised

POOL = 50  # candidates
_MOST_ALSO_RIGHT = 0.45  # laxer than `make`, which can drop a question that lacks distractors


@dataclass(frozen=True)
class PooledDistractors:
    pipeline: Pipeline

    def propose(self, items: Sequence[Item], count: int) -> list[list[str]]:
        critic, authors = self.pipeline.critic, Head("authors")

        def taste(trial: Trial) -> Floats:
            """Each candidate's chance of being one that a textbook's author would choose."""
            candidates = trial.shortlist.candidates
            if not candidates or not is_term(trial.key.text):
                return np.ones(len(candidates), np.float32)
            return authors(trial.shortlist.features)[:, 0]

        trials = [critic.narrowed(trial, count + 4, taste(trial)) for trial in self._supplied(items, count)]
        found = []
        for item, trial, verdict in zip(items, trials, critic.judge(trials), strict=True):
            scores = taste(trial) * verdict.good * np.subtract(1, verdict.also_right)
            chosen: list[str] = []
            for row in np.argsort(-scores, kind="stable").tolist():
                text = trial.shortlist.candidates[row].text
                if verdict.also_right[row] <= _MOST_ALSO_RIGHT and not any(alike(text, t) for t in chosen):
                    chosen.append(text)
            found.append([_styled_like(item.answer, text) for text in chosen[:count]])
        return found

    def _supplied(self, items: Sequence[Item], count: int) -> list[Trial]:
        """The writer is slow, so it is asked only where the other sources fall short."""
        writer, critic = self.pipeline.writer, self.pipeline.critic
        placed = placed_drafts(self.pipeline, items)
        trials = [desk.trials([draft], count + POOL)[0] for desk, draft in placed]
        short = [n for n, t in enumerate(trials) if not is_term(t.key.text) or critic.lacks_distractors(t)]
        if writer:
            for number, draft in zip(short, writer.suggest([trials[n].draft for n in short]), strict=True):
                [trials[number]] = placed[number][0].trials([draft], count + POOL)
        return trials


def placed_drafts(pipeline: Pipeline, items: Sequence[Item]) -> list[tuple[PipelineDesk, Draft]]:
    """Each item as a draft, with a desk that has read the text around its fact."""
    documents = {text: _document(text) for text in {item.text for item in items}}
    desks, found = {}, []
    for item in items:
        document = documents[item.text]
        fact = supporting_fact(document, item.question, item.answer.strip(" ."))
        passages = sampling.near(document, fact.span.passage, 30_000)
        if (place := (item.text, passages[0], passages[-1])) not in desks:
            desks[place] = PipelineDesk(pipeline, pipeline.study(document, passages), Request())
        found.append((desks[place], Draft(fact, item.question)))
    return found


def _document(text: str) -> Document:
    passages = (Passage(" ".join(paragraph.split())) for paragraph in text.split("\n\n") if paragraph.strip())
    return sampling.in_short_passages(Document("", tuple(passages)))


def _styled_like(key: str, text: str) -> str:
    return (capitalised(text) if key[0].isupper() else text) + "." * (
        key.endswith(".") and not text.endswith(".")
    )
