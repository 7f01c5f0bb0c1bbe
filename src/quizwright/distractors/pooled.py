"""The pipeline's own sources, ranker and critic as an engine for questions written elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizwright import sampling
from quizwright.authoring import Request
from quizwright.distractors.base import Item
from quizwright.distractors.choice import alike
from quizwright.document import Document, Passage
from quizwright.facts import supporting_fact
from quizwright.pipeline import Pipeline, PipelineDesk
from quizwright.stems.base import Draft
from quizwright.text import capitalised

_MOST_ALSO_RIGHT = 0.45  # laxer than `make`, which can drop a question that lacks distractors


@dataclass(frozen=True)
class PooledDistractors:
    pipeline: Pipeline

    def propose(self, items: Sequence[Item], count: int) -> list[list[str]]:
        documents = {text: _document(text) for text in {item.text for item in items}}
        facts = [
            supporting_fact(documents[item.text], item.question, item.answer.strip(" .")) for item in items
        ]
        drafts = [Draft(fact, item.question) for fact, item in zip(facts, items, strict=True)]
        if self.pipeline.writer:
            drafts = self.pipeline.writer.suggest(drafts)
        desks, trials = {}, []
        for item, draft in zip(items, drafts, strict=True):
            passages = sampling.near(documents[item.text], draft.fact.span.passage, 30_000)
            if (place := (item.text, passages[0], passages[-1])) not in desks:
                study = self.pipeline.study(documents[item.text], passages)
                desks[place] = PipelineDesk(self.pipeline, study, Request())
            [trial] = desks[place].trials([draft], count + 15)
            trials.append(self.pipeline.critic.narrowed(trial, count + 5))
        found = []
        for item, trial, verdict in zip(items, trials, self.pipeline.critic.judge(trials), strict=True):
            judged = zip(verdict.good, verdict.also_right, trial.shortlist.candidates, strict=True)
            chosen: list[str] = []
            for _, right, candidate in sorted(judged, key=lambda row: -row[0] * (1 - row[1])):
                if right <= _MOST_ALSO_RIGHT and not any(alike(candidate.text, other) for other in chosen):
                    chosen.append(candidate.text)
            found.append([_styled_like(item.answer, text) for text in chosen[:count]])
        return found


def _document(text: str) -> Document:
    passages = (Passage(" ".join(paragraph.split())) for paragraph in text.split("\n\n") if paragraph.strip())
    return sampling.in_short_passages(Document("", tuple(passages)))


def _styled_like(key: str, text: str) -> str:
    return (capitalised(text) if key[0].isupper() else text) + "." * (
        key.endswith(".") and not text.endswith(".")
    )
