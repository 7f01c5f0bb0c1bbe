"""The built-in author: pick answers, write stems, propose distractors, check."""

import math
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from quizwright.answers import AnswerEngine
from quizwright.answers.spans import SpanRanker
from quizwright.authoring import Lead, Proposal, Request
from quizwright.checks.answering import LEAST_AGREEMENT, Answerer
from quizwright.checks.critic import Critic, Trial
from quizwright.checks.fact_features import fact_features
from quizwright.checks.probe import Probe
from quizwright.checks.rules import holds_key, points_outside
from quizwright.checks.stem_features import stem_features
from quizwright.distractors.bank import term_bank
from quizwright.distractors.base import DistractorEngine, Item
from quizwright.distractors.shortlist import Shortlister, admitted
from quizwright.distractors.sources import Candidate, is_quantity
from quizwright.document import Document, Span
from quizwright.facts import Fact, fact_at
from quizwright.language import english_passages
from quizwright.question_types import proposals
from quizwright.runtime.cache import prepare
from quizwright.runtime.catalogue import EMBEDDER, PROBE, SETTINGS, SMALL_PROBE
from quizwright.runtime.head import Head
from quizwright.runtime.models import Encoder
from quizwright.stems.base import Draft
from quizwright.stems.completion import CompletionWriter
from quizwright.stems.questions import QuestionWriter
from quizwright.study import Study
from quizwright.text import sentences

_ARTICLE = re.compile(r"^(?:an?|An|[Tt]he) (?=\S)")
_LONGEST_SENTENCE = 70  # words
# Bars for the first estimate that a stem is sound.
_SURE = 0.55
_WORTH_MORE = 0.37
_HOPELESS = 0.2  # a stem with less chance than this is not worth its distractors
_UNPROMISING = 0.03  # nor a whole question with less than this the probe's time
_ALWAYS_TRIED = 3  # however poor they look: the teacher may have named the key, or the text be a hard one
_WORTH_WRITING = 0.08  # of a lead; below this, about one written question in a hundred is chosen
_WRITTEN, _LEAST_WRITTEN = 1.7, 6  # leads given to the writer: for each question asked for, and in all
_LONGEST_SUPPLIED = 3  # words of a key; for a longer one, the writer seldom suggests three good distractors


@dataclass(frozen=True)
class Pipeline:
    ranker: SpanRanker
    embedder: Encoder
    distractor_ranker: Head
    critic: Critic
    writer: QuestionWriter | None = None  # without it, every stem is a completion stem
    answerer: Answerer | None = None
    answers: AnswerEngine | None = None  # in place of the span ranker's concepts
    distractors: DistractorEngine | None = None  # in place of the built-in sources

    @classmethod
    def load(cls, *, fast: bool) -> Pipeline:
        prepare(SETTINGS["fast" if fast else "default"])
        with ThreadPoolExecutor() as pool:  # CTranslate2 reads its files without holding Python's lock
            probe = pool.submit(Probe, SMALL_PROBE if fast else PROBE)
            large = () if fast else (pool.submit(QuestionWriter), pool.submit(Answerer))
            term_bank()
            small = SpanRanker(), Encoder(EMBEDDER), Head("distractors"), Critic(probe.result())
            return cls(*small, large[0].result(), large[1].result()) if large else cls(*small)

    def open(self, document: Document, passages: Sequence[int], request: Request) -> PipelineDesk:
        return PipelineDesk(self, self.study(document, english_passages(document, passages)), request)

    def study(self, document: Document, passages: Sequence[int] | None = None) -> Study:
        return Study(document, self.ranker, self.embedder, passages)


class PipelineDesk:
    def __init__(self, pipeline: Pipeline, study: Study, request: Request) -> None:
        self._pipeline, self.study, self._request = pipeline, study, request
        self.shortlister = Shortlister(study, pipeline.distractor_ranker)
        self._completions_left = (request.count + 1) // 5
        self._supplies_owed = _ALWAYS_TRIED
        self._writing_left = math.inf  # until the leads are ranked: a named key is always written for
        self._doubtful: set[Span] = set()  # leads that are not worth the writer's time

    def leads(self) -> list[Lead]:
        if self._pipeline.answers is None:
            leads = [self._lead(span, worth) for span, worth in self.study.keys()]  # noqa: SIM118
            rest = sorted(leads, key=lambda lead: -lead.worth)[max(_LEAST_WRITTEN, self._request.count) :]
            self._doubtful = {lead.span for lead in rest if lead.worth < _WORTH_WRITING}
            self._writing_left = max(_LEAST_WRITTEN, _WRITTEN * self._request.count)
            return leads
        document, indices = self.study.document, list(self.study.texts)
        studied = replace(document, passages=tuple(document.passages[index] for index in indices))
        count = 2 * max(len(sentences(passage.text)) for passage in studied.passages)
        return [
            # Without its article, which would mark the key out. Engines' scores are not comparable.
            Lead(Span(index, answer.end - len(_ARTICLE.sub("", answer.text)), answer.end), 1 / rank)
            for index, answers in zip(indices, self._pipeline.answers.rank(studied, count), strict=True)
            for rank, answer in enumerate(answers, 2)
        ]

    def _lead(self, span: Span, worth: float) -> Lead:
        fact = fact_at(self.study.document, span)
        key = self.study.key_phrase(fact)
        promise = self._pipeline.critic.promise(fact_features(self.study, fact, key))
        taste = 0.45 if is_quantity(key) else 1  # figures are easy to ask for, but teachers prefer ideas
        return Lead(span, promise * taste * worth**0.4)

    def write(self, spans: Sequence[Span]) -> Iterator[Proposal]:
        """Each costly step sees only what still looks promising after the cheap ones."""
        facts = [fact_at(self.study.document, span) for span in spans]
        settled = self._settled(facts)
        yield from self._judged(settled)  # at once, so that a first question shows early
        facts = [fact for fact in facts if fact not in {draft.fact for draft in settled}]
        drafts = [*self.questions([*filter(self._worth_writing, facts)]), *self.completions(facts)]
        questions = self.answered([draft for draft in self._most_promising(drafts) if not draft.completion])
        yield from self._judged(self._most_promising([*questions, *(d for d in drafts if d.completion)]))

    def _judged(self, drafts: Sequence[Draft]) -> Iterator[Proposal]:
        critic, size = self._pipeline.critic, self._request.options + 3
        trials = self.supplied(self.trials(drafts, 2 * size), 2 * size)
        if self._request.types == ("multiple-choice",):  # the other types need fewer distractors, or none
            ranked = _best_first(
                [critic.prospect(each, self._request.options - 1) for each in trials], trials
            )
            trials = [
                t for n, (chance, t) in enumerate(ranked) if chance >= _UNPROMISING or n < _ALWAYS_TRIED
            ]
        trials = [critic.narrowed(trial, size) for trial in trials]
        for trial, verdict in zip(trials, critic.judge(trials), strict=True):
            yield from proposals(trial, verdict, self._request)

    def supplied(self, trials: list[Trial], size: int) -> list[Trial]:
        """A sound stem is dearly won. If it lacks distractors, the writer is asked for some."""
        critic, writer = self._pipeline.critic, self._pipeline.writer
        if not writer or self._pipeline.distractors:
            return trials
        asked: dict[Fact, Draft] = {}
        for chance, trial in _best_first([critic.glance(trial.stem_features) for trial in trials], trials):
            short = len(trial.key.text.split()) <= _LONGEST_SUPPLIED
            worthy = (chance >= _WORTH_MORE and short) or len(asked) < self._supplies_owed
            if worthy and trial.draft.fact not in asked and critic.lacks_distractors(trial):
                asked[trial.draft.fact] = trial.draft
        self._supplies_owed = max(0, self._supplies_owed - len(asked))
        found = {draft.fact: draft.suggestions for draft in writer.suggest([*asked.values()])}
        return [
            self.trials([replace(trial.draft, suggestions=found[trial.draft.fact])], size)[0]
            if trial.draft.fact in found
            else trial
            for trial in trials
        ]

    def _settled(self, facts: Sequence[Fact]) -> list[Draft]:
        """Completion stems so sound, with distractors so near at hand, that the writer can be spared."""
        if not self._completions_left or self._request.types != ("multiple-choice",):
            return []
        drafts = self.completions([fact for fact in facts if term_bank().places(fact.key)])
        ranked = _best_first(self.glances(drafts), drafts)
        sound = [draft for chance, draft in ranked[: 3 * self._completions_left] if chance >= _SURE]
        critic, options = self._pipeline.critic, self._request.options
        prospects = [critic.prospect(trial, options - 1) for trial in self.trials(sound, 2 * options)]
        sure = [draft for _, draft in _best_first(prospects, sound)[: self._completions_left]]
        self._completions_left -= len(sure)
        return sure

    def completions(self, facts: Sequence[Fact]) -> list[Draft]:
        return list(filter(self._presentable, CompletionWriter().write(facts)))

    def _worth_writing(self, fact: Fact) -> bool:
        """A completion stem costs nothing and a direct question much, but a short answer needs one."""
        types = self._request.types
        if "short-answer" in types:
            return True
        worthy = "multiple-choice" in types and self._writing_left > 0 and fact.span not in self._doubtful
        self._writing_left -= worthy
        return worthy

    def questions(self, facts: Sequence[Fact]) -> list[Draft]:
        facts = [fact for fact in facts if len(fact.sentence.split()) <= _LONGEST_SENTENCE]
        written = self._pipeline.writer.write(facts) if self._pipeline.writer else []
        return list(filter(self._presentable, written))

    def answered(self, questions: Sequence[Draft]) -> list[Draft]:
        """The questions to which the text's answer, found afresh, is the key."""
        answered = self._pipeline.answerer.answer_back(questions) if self._pipeline.answerer else []
        return [draft for draft in answered if draft.agreement >= LEAST_AGREEMENT]

    def glances(self, drafts: Sequence[Draft]) -> list[float]:
        keys = [self.study.key_phrase(draft.fact) for draft in drafts]
        texts = [
            (d.stem, d.fact.sentence, d.fact.topic, key.text) for d, key in zip(drafts, keys, strict=True)
        ]
        self.study.embed([text for four in texts for text in four])  # in one batch, not a draft at a time
        return [
            self._pipeline.critic.glance(stem_features(self.study, *pair))
            for pair in zip(drafts, keys, strict=True)
        ]

    def _presentable(self, draft: Draft) -> bool:
        key = draft.fact.key
        names = term_bank().names(key) if key.isupper() else ()  # "adenosine triphosphate" gives "ATP" away
        if any(holds_key(draft.stem, name) for name in (key, *names)) or points_outside(draft.stem):
            return False
        return draft.completion or draft.fact.spells(draft.stem)

    def _most_promising(self, drafts: Sequence[Draft]) -> list[Draft]:
        """For each fact, its best direct question and its completion stem, unless they are hopeless."""
        types = set(self._request.types)
        best: dict[tuple[Fact, bool], Draft] = {}
        for chance, draft in _best_first(self.glances(drafts), drafts):
            served = types & ({"cloze", "true-false"} if draft.completion else {"short-answer"})
            if (chance >= _HOPELESS or len(best) < _ALWAYS_TRIED) and (served or "multiple-choice" in types):
                best.setdefault((draft.fact, draft.completion), draft)
        return list(best.values())

    def trials(self, drafts: Sequence[Draft], size: int) -> list[Trial]:
        """The drafts, each with up to `size` candidate distractors."""
        engine = self._pipeline.distractors
        items = [
            Item(self.study.texts[draft.fact.span.passage], draft.stem, draft.fact.key) for draft in drafts
        ]
        offered = engine.propose(items, size) if engine else None
        trials = []
        for index, draft in enumerate(drafts):
            key = self.study.key_phrase(draft.fact)
            if offered is None:
                shortlist = self.shortlister.shortlist(draft, key, size)
            else:
                candidates = [Candidate(text, "generated") for text in offered[index]]
                shortlist = self.shortlister.described(draft, key, admitted(candidates, key.text, draft.stem))
            trials.append(Trial(draft, key, stem_features(self.study, draft, key), shortlist))
        return trials


def _best_first[T](chances: Sequence[float], items: Sequence[T]) -> list[tuple[float, T]]:
    return sorted(zip(chances, items, strict=True), key=lambda pair: -pair[0])
