"""The checks, for a question that was written or edited elsewhere."""

from collections.abc import Iterator, Sequence

from quizwright import sampling
from quizwright.checks.answering import LEAST_AGREEMENT
from quizwright.checks.examiner import examine, trials_of
from quizwright.checks.rules import Flaw, form_flaws
from quizwright.distractors.bank import term_bank
from quizwright.document import Document
from quizwright.language import is_english
from quizwright.pipeline import Pipeline
from quizwright.quiz import BLANK, Question
from quizwright.text import find_phrase, sentences, share, words

# From the first figure a suspicion is reported, and from the second it is called serious.
_ANOTHER_ANSWER = 0.6, 0.75  # the certainty of a fresh answer that is not the key
_NOT_THE_KEY = 0.8, 0.85  # the examiner's chance that another option is the answer
_ALSO_RIGHT = 0.5, 0.7
_SENTENCES = 4  # that are looked up in the source for a question without evidence
_MOST_OPTIONS = 8


def review(pipeline: Pipeline, questions: Sequence[Question], source: Document | None) -> list[list[Flaw]]:
    flaws = [form_flaws(question) for question in questions]
    passages = sampling.in_short_passages(source).passages if source else ()
    known = [passage.text[start:end] for passage in passages for start, end in sentences(passage.text)]
    wording = " ".join(words(" ".join(known)))
    contexts = {}
    for index, question in enumerate(questions):
        evidence = " ".join(question.evidence.text.split()[:300])
        if source and " ".join(words(evidence)) not in wording:
            flaws[index].append(
                Flaw("unsupported", "The evidence does not stand in the source.", harmful=True)
            )
            evidence = ""
        context = evidence or look_up(question, known)
        if _readable(question, context) and not any(
            flaw.code in ("empty", "key-missing") for flaw in flaws[index]
        ):
            contexts[index] = context
    choices = [n for n in contexts if questions[n].type == "multiple-choice" and questions[n].distractors]
    for indices, judge in ((choices, _choices), (sorted(contexts.keys() - {*choices}), _others)):
        judged = judge(pipeline, [questions[n] for n in indices], [contexts[n] for n in indices])
        for index, found in zip(indices, judged, strict=True):
            named = {flaw.option for flaw in flaws[index] if flaw.option}
            flaws[index] += [flaw for flaw in found if flaw.option not in named]
    return flaws


def _readable(question: Question, context: str) -> bool:
    """The models need English, a text to judge by, and something like a question's shape."""
    parts = (context, question.stem, question.answer, *question.options)
    return all(map(words, parts)) and len(question.options) <= _MOST_OPTIONS and is_english(" ".join(parts))


def look_up(question: Question, known: list[str]) -> str:
    """The nearest sentences. All options count alike, or a wrong key would choose its own proof."""
    options = question.options if question.type == "multiple-choice" else ()

    def nearness(index: int) -> float:
        return share(question.stem, known[index]) + 0.5 * max(
            (share(o, known[index]) for o in options), default=0
        )

    return " ".join(known[index] for index in sorted(sorted(range(len(known)), key=nearness)[-_SENTENCES:]))


def _choices(pipeline: Pipeline, questions: list[Question], contexts: list[str]) -> Iterator[list[Flaw]]:
    if pipeline.answerer is None:
        verdicts = pipeline.critic.judge(trials_of(pipeline, questions, contexts))
        for question, context, verdict in zip(questions, contexts, verdicts, strict=True):
            other = _named_instead(question, context)
            yield [_wrong_key(question, other, True)] if other else _also_right(question, verdict.also_right)
        return
    opinions = examine(pipeline, pipeline.answerer, questions, contexts)
    for question, context, opinion in zip(questions, contexts, opinions, strict=True):
        doubt = 1 - opinion.answer[question.answer]
        other = max(question.distractors, key=opinion.answer.__getitem__)
        if doubt >= _NOT_THE_KEY[0] and not _quoted(question, context):
            yield [_wrong_key(question, other, doubt >= _NOT_THE_KEY[1])]
        else:
            yield _also_right(question, opinion.also_right)


def _others(pipeline: Pipeline, questions: list[Question], contexts: list[str]) -> Iterator[list[Flaw]]:
    if (answerer := pipeline.answerer) is None:
        yield from ([] for _ in questions)
        return
    for question, context, attempt in zip(
        questions, contexts, answerer.sit(questions, contexts), strict=True
    ):
        differs = attempt.agreement < LEAST_AGREEMENT and attempt.certainty >= _ANOTHER_ANSWER[0]
        serious = attempt.certainty >= _ANOTHER_ANSWER[1]
        yield (
            [_wrong_key(question, attempt.text, serious)]
            if differs and not _quoted(question, context)
            else []
        )


def _quoted(question: Question, context: str) -> bool:
    """A statement or completion in the text's very words needs no model's opinion."""
    statement = question.stem.replace(BLANK, question.answer).rstrip(".")
    stated = BLANK in question.stem or question.answer == "True"
    return stated and find_phrase(statement, context) is not None


def _named_instead(question: Question, context: str) -> str | None:
    if share(question.answer, context) > 0.5:
        return None
    return next((option for option in question.distractors if find_phrase(option, context)), None)


def _wrong_key(question: Question, other: str, serious: bool) -> Flaw:
    return Flaw(
        "wrong-key", f"By the text, the answer seems to be “{other}”, not “{question.answer}”.", serious
    )


def _also_right(question: Question, chances: list[float]) -> list[Flaw]:
    judged = [
        (option, 1.0 if term_bank().synonyms(option, question.answer) else chance)
        for option, chance in zip(question.distractors, chances, strict=True)
    ]
    return [
        Flaw(
            "also-right",
            f"“{option}” may be right as well as “{question.answer}”.",
            chance >= _ALSO_RIGHT[1],
            option,
        )
        for option, chance in judged
        if chance >= _ALSO_RIGHT[0]
    ]
