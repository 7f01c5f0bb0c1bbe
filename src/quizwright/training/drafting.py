"""Run the pipeline up to the critic on training texts, to get drafts for a reader to judge."""

from collections import Counter

from quizwright.authoring import Request
from quizwright.document import Document
from quizwright.facts import Fact, fact_at
from quizwright.pipeline import Pipeline, PipelineDesk
from quizwright.training.corpora import Row

_WORDS_PER_KEY = 45  # about as deep as `make` digs for one question per 100 words
_LEAST_CHANCE, _WORDINGS = 0.15, 2  # a reader's time is best spent on drafts that `make` might choose


def drafts_to_judge(pipeline: Pipeline, document: Document) -> list[Row]:
    """The "drafts" of a row of labels/judgements.jsonl.gz, less their verdicts."""
    desk = PipelineDesk(pipeline, pipeline.study(document), Request())
    leads = sorted(desk.leads(), key=lambda lead: -lead.worth)[
        : len(desk.study.text.split()) // _WORDS_PER_KEY
    ]
    facts = [fact_at(document, lead.span) for lead in leads]
    drafts = [*desk.questions(facts), *desk.completions(facts)]
    hopeful, wordings = [], Counter[tuple[Fact, bool]]()
    for chance, draft in sorted(zip(desk.glances(drafts), drafts, strict=True), key=lambda pair: -pair[0]):
        wordings[draft.fact, draft.completion] += 1
        if chance >= _LEAST_CHANCE and wordings[draft.fact, draft.completion] <= _WORDINGS:
            hopeful.append(draft)
    drafts = [*desk.answered([d for d in hopeful if not d.completion]), *(d for d in hopeful if d.completion)]
    trials = [pipeline.critic.narrowed(trial, 7) for trial in desk.supplied(desk.trials(drafts, 14), 14)]
    return [
        {
            "key": [draft.fact.span.passage, draft.fact.span.start, draft.fact.span.end],
            "stem": draft.stem,
            "signals": [round(signal, 3) for signal in (draft.fluency, draft.agreement, draft.certainty)],
            "options": [[candidate.text, candidate.origin] for candidate in trial.shortlist.candidates],
        }
        for draft, trial in zip(drafts, trials, strict=True)
        if trial.shortlist.candidates
    ]
