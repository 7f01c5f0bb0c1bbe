"""The front door: load the models once, then make quizzes."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from quizwright import answers as answer_engines
from quizwright import distractors as distractor_engines
from quizwright import sampling
from quizwright.authoring import Author, Desk, Lead, Proposal, RemoteDesk, Request
from quizwright.checks.review import review
from quizwright.checks.rules import Flaw
from quizwright.document import Document, Span
from quizwright.endpoint import Endpoint
from quizwright.errors import DocumentError, ModelError, NothingToAskError
from quizwright.pipeline import Pipeline
from quizwright.quiz import Question, QuestionType, Quiz
from quizwright.runtime.cache import Progress, prepare
from quizwright.runtime.catalogue import SETTINGS
from quizwright.selection import Selection
from quizwright.text import find_phrase

# A proposal's quality must reach SURE to be taken at once, GOOD after a fair try, and FAIR at the end.
# News and stories hold few facts that the critic rates highly, so a fifth of the count need only reach LEAST.
SURE, GOOD, FAIR, LEAST = 0.35, 0.22, 0.13, 0.03
# In a sentence or two, no fact looks important to the critic. Its limits on harm still hold.
_FEW_LEADS, _LEAST_OF_FEW = 5, 0.001
_SMALLEST_WAVE, _LARGEST_WAVE = 10, 24  # leads
_TRIES, _MOST_TRIES = 2, 4  # leads for each question: before settling for GOOD, and before giving up


class QuizMaker:
    def __init__(self, pipeline: Pipeline, author: Author | None = None) -> None:
        self.pipeline = pipeline
        self._author = author or pipeline

    @classmethod
    def load(
        cls,
        model: str = "default",
        *,
        answers: str | None = None,
        distractors: str | None = None,
        endpoint: Endpoint | None = None,
        models: str | Path | None = None,
        progress: Progress | None = None,
    ) -> QuizMaker:
        """`model` is "default" or "fast". The first call downloads the models, unless `models` holds them."""
        if model not in SETTINGS:
            raise ModelError(f'"{model}" is not a model setting. Use one of: {", ".join(SETTINGS)}.')
        if endpoint and (answers or distractors):
            raise ModelError("An endpoint picks its own answers and distractors: name no engine with it.")
        picker = answer_engines.load_engine(answers) if answers not in (None, "concepts") else None
        proposer = (
            distractor_engines.load_engine(distractors) if distractors not in (None, "default") else None
        )
        prepare(SETTINGS[model], Path(models) if models else None, progress)
        pipeline = replace(Pipeline.load(fast=model == "fast"), answers=picker, distractors=proposer)
        if endpoint is None:
            return cls(pipeline)
        from quizwright.endpoint.author import EndpointAuthor  # its client is slow to import

        return cls(pipeline, EndpointAuthor(endpoint, partial(review, pipeline)))

    def make(
        self,
        document: Document,
        count: int = 10,
        *,
        types: Sequence[QuestionType] = ("multiple-choice",),
        options: int = 4,
        seed: int = 0,
        topic: str | None = None,
        keys: Sequence[str] = (),
        existing: Sequence[Question] = (),
        on_question: Callable[[Question], None] | None = None,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Quiz:
        """Up to `count` new questions in the text's order; `notes` says why if there are fewer.

        `keys` are answers to ask for first, and no fact of `existing` is asked again. `on_question` gets each
        question as it is chosen. Once `cancelled` is true, the questions so far are returned.
        """
        request = Request(count, tuple(dict.fromkeys(types)), options)
        document = sampling.in_short_passages(document)
        if not document.passages:
            raise DocumentError("The text is empty.")
        everything = list(range(len(document.passages)))
        wanted = sampling.about(document, topic, self.pipeline.embedder) if topic else everything
        named = {key: _mentions(document, key) for key in keys}
        asked = sampling.spread(document, wanted, count, seed + len(existing))
        asked = sorted({*asked, *(span.passage for spans in named.values() for span in spans)})
        # Distractors may come from outside the topic.
        read = sorted({*asked, *sampling.spread(document, everything, 1, seed)}) if topic else asked
        desk = self._author.open(document, read, request)
        selection = Selection(document, asked, request, seed, existing)

        def questions() -> Iterator[Question]:
            # Named keys come before the leads are ranked, after which a desk spares effort on poor ones.
            for spans in named.values():
                if selection.missing and not cancelled():
                    yield from selection.take([*desk.write(spans)], 0, strict=False)
            yield from _questions(desk, selection, _jittered(desk.leads(), set(asked), seed), cancelled)

        for question in questions():
            if on_question:
                on_question(question)
        chosen = sorted(selection.chosen, key=lambda proposal: proposal.span)
        why = desk.shortfall() if isinstance(desk, RemoteDesk) else None
        if not chosen and not cancelled():
            why = why or "no question on this text passed the checks."
            raise NothingToAskError(f"Nothing {'more ' * bool(existing)}to ask: {why}")
        notes = [] if cancelled() else _notes(chosen, count, named, why)
        return Quiz(document.title, tuple(proposal.question for proposal in chosen), tuple(notes))

    def ask(
        self,
        document: Document,
        span: Span,
        *,
        type: QuestionType = "multiple-choice",
        options: int = 4,
        seed: int = 0,
    ) -> Question:
        """A question whose key is the text at `span`."""
        text = span.text(document) if 0 <= span.passage < len(document.passages) and span.start >= 0 else ""
        key = text.strip(' .,;:!?“”"')
        if not any(map(str.isalnum, key)):
            raise DocumentError("Choose a word or phrase of the text to ask for.")
        start = span.start + text.index(key)
        request, passages = Request(1, (type,), options), sampling.near(document, span.passage)
        desk = self._author.open(document, passages, request)
        pool = [*desk.write([Span(span.passage, start, start + len(key))])]
        for question in Selection(document, passages, request, seed, ()).take(pool, 0, strict=False):
            return question
        raise NothingToAskError(
            f"No question with the answer “{key}” passed the checks. Try another phrase or type."
        )

    def check(self, questions: Sequence[Question], source: Document | None = None) -> list[list[Flaw]]:
        """The flaws of each question, judged by its evidence or, if it has none, by the source."""
        return review(self.pipeline, questions, source)


def _questions(
    desk: Desk, selection: Selection, leads: list[Lead], cancelled: Callable[[], bool]
) -> Iterator[Question]:
    """Write in waves and take what is surely good; the rest competes once enough has been tried."""
    count, tried = selection.missing + len(selection.chosen), 0
    pool: list[Proposal] = []
    enough, most = max(6, _TRIES * count), max(30, _MOST_TRIES * count)
    while selection.missing and not cancelled():
        size = min(_LARGEST_WAVE, max(_SMALLEST_WAVE, _TRIES * selection.missing))
        if isinstance(desk, RemoteDesk):
            size = 0 if desk.stopped else 1
        spans = selection.next_leads(leads, min(size, most - tried))
        tried += len(spans)
        for proposal in desk.write(spans) if spans else ():
            pool.append(proposal)
            if not selection.chosen and count > 4:  # someone is waiting for the first
                yield from selection.take(pool, SURE, strict=True)
        yield from selection.take(pool, SURE, strict=True)
        if tried >= enough:
            yield from selection.take(pool, GOOD, strict=tried < 1.4 * enough)
        if tried >= most or not spans:
            yield from selection.take(pool, FAIR, strict=False)
            break
    owed = max(1, count // 5) - len(selection.chosen)
    least = LEAST if tried > _FEW_LEADS else _LEAST_OF_FEW
    yield from islice(selection.take(pool, least, strict=False), max(0, owed))


def _jittered(leads: list[Lead], passages: set[int], seed: int) -> list[Lead]:
    """The leads in these passages. Another seed tries other leads first, and so gives another quiz."""
    rng = random.Random(seed)
    return [
        replace(lead, worth=lead.worth * rng.uniform(0.8, 1))
        for lead in leads
        if lead.span.passage in passages
    ]


def _mentions(document: Document, key: str) -> list[Span]:
    matches = (
        (index, find_phrase(key.strip(), passage.text)) for index, passage in enumerate(document.passages)
    )
    return [Span(index, *match.span()) for index, match in matches if match][:4]


def _notes(chosen: list[Proposal], count: int, named: dict[str, list[Span]], why: str | None) -> list[str]:
    notes = [
        f"No question with the answer “{key}” was chosen."
        if spans
        else f"“{key}” does not stand in the text."
        for key, spans in named.items()
        if not any(find_phrase(key.strip(), proposal.key) for proposal in chosen)
    ]
    if len(chosen) < count:
        why = why or "no more of those tried passed the checks."
        notes.append(f"Made {len(chosen)} of the {count} questions asked for: {why}")
    return notes
