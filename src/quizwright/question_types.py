"""The questions of each type that one judged draft can give."""

from collections.abc import Iterator, Sequence

from quizwright.authoring import LONGEST_TYPED, Proposal, Request
from quizwright.checks.critic import Trial, Verdict
from quizwright.checks.rules import form_flaws
from quizwright.distractors.choice import best_set, in_one_case
from quizwright.quiz import BLANK, TRUE_FALSE, Question, QuestionType, question_id
from quizwright.stems.completion import filled, in_words, without_article_cue

MOST_ALSO_RIGHT = 0.15
MOST_UNTRUE = 0.15
_LEAST_GOOD = 0.2
_HARM = 3  # a second right option costs a student marks; a weak one only makes the question easier


def usable_distractors(trial: Trial, verdict: Verdict) -> dict[str, float]:
    """Each candidate's chance of being good, best first."""
    judged = zip(trial.shortlist.candidates, verdict.good, verdict.also_right, strict=True)
    kept = {
        c.text: good * (1 - right) ** _HARM
        for c, good, right in judged
        if good >= _LEAST_GOOD and right <= MOST_ALSO_RIGHT
    }
    return dict(sorted(kept.items(), key=lambda pair: -pair[1]))


def proposals(trial: Trial, verdict: Verdict, request: Request) -> list[Proposal]:
    if verdict.untrue > MOST_UNTRUE:
        return []
    found = _all(trial, verdict, request.options)
    return [each for each in found if each.question.type in request.types and not form_flaws(each.question)]


def _all(trial: Trial, verdict: Verdict, options: int) -> Iterator[Proposal]:
    draft, key, scores = trial.draft, trial.key.text, usable_distractors(trial, verdict)

    def proposal(
        kind: QuestionType,
        stem: str,
        answer: str,
        chance: float,
        shown: Sequence[str] = (),
        spare: Sequence[str] = (),
    ) -> Proposal:
        question = Question(
            question_id(stem, answer), kind, stem, tuple(shown), answer, draft.fact.evidence, tuple(spare)
        )
        return Proposal(question, draft.fact.sentence_span, key, verdict.sound * chance)

    chosen, chance = best_set(draft.stem, key, scores, options - 1)
    if chosen:
        shown = in_one_case(draft.stem, draft.fact.key, chosen)
        spare = in_one_case(draft.stem, shown[0], [text for text in scores if text not in chosen])[1:]
        yield proposal(
            "multiple-choice",
            in_words(without_article_cue(draft.stem, shown)),
            shown[0],
            chance,
            shown,
            spare,
        )
    if len(key.split()) <= LONGEST_TYPED:
        # With no options to narrow it down, the stem must leave room for one answer only.
        unique = 0.7 * draft.agreement**2 * (1 - max(verdict.also_right, default=0.0))
        yield proposal("cloze" if draft.completion else "short-answer", draft.stem, draft.fact.key, unique)
    if draft.completion and scores:
        wrong = next(iter(scores))
        for text, truth in zip((key, wrong), TRUE_FALSE, strict=True):
            statement = draft.stem.replace(BLANK, draft.fact.key) if text == key else draft.stem
            yield proposal("true-false", filled(statement, text), truth, 0.7 * scores[wrong], TRUE_FALSE)
