"""Flaws that need no model to see. They apply to any question, a teacher's own included."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from quizwright.quiz import TRUE_FALSE, Question
from quizwright.text import find_phrase, root, roots, words

_POINTS_OUTSIDE = re.compile(
    r"\b(?:Figure|Fig\.|Table|Equation|Slide) \d"
    r"|\b(?:shown|described|mentioned|discussed|listed|noted|seen) (?:above|below|earlier|here|previously)\b"
    r"|\b(?:[Tt]his|[Tt]he (?:next|previous|last)) (?:chapter|section|slide|figure|diagram|graph|lesson)\b"
    r"|\b(?:in|like|see) the (?:figure|diagram|picture)\b"
    r"|\b(?:[Ww]e|[Yy]ou) (?:will|shall) (?:now |later )?(?:consider|discuss|examine|explore|learn)\b"
)
_PIECE = 5  # letters


@dataclass(frozen=True)
class Flaw:
    code: str
    message: str  # in plain words, for the teacher
    harmful: bool = False  # it could mark a student wrong for knowing the material
    option: str | None = None  # the option at fault, if one is


@lru_cache(maxsize=20_000)
def _terms(text: str) -> tuple[str, ...]:
    """Unlike text.roots, this keeps small words and signs: "meiosis I", "more" and "-5" differ by them."""
    parts = re.findall(r"(?<!\w)[-−]?\d+(?:[.,/]\d+)*\w*|[^\W_]+[+⁺⁻#]*|[<>=≤≥+×÷*]", text.lower())
    kept = [
        part for index, part in enumerate(parts, 1) if part not in ("a", "an", "the") or index == len(parts)
    ]
    return tuple(root(part) for part in kept) or (text,)


@lru_cache(maxsize=20_000)
def _initials(text: str) -> frozenset[str]:
    """With and without the small words: "ROI", but "USA"."""
    parts = words(text)
    large = [word for word in parts if word not in ("of", "the", "and")]
    return frozenset("".join(word[0] for word in each).upper() for each in (parts, large) if len(each) > 1)


@lru_cache(maxsize=20_000)
def _unspaced(text: str) -> str | None:
    letters = text.replace(" ", "").replace("-", "")
    return letters.lower() if letters.isascii() and letters.isalpha() else None


def same(one: str, other: str) -> bool:
    """The same but for case, articles, endings and spacing, or one is the other's initials."""
    return (
        _terms(one) == _terms(other)
        or _unspaced(one) == _unspaced(other) is not None
        or one.replace(".", "") in _initials(other)
        or other.replace(".", "") in _initials(one)
    )


def overlapping(one: str, other: str) -> bool:
    """One is the other, or a part of it: "leaves" and "green leaves"."""
    ours, theirs = set(_terms(one)), set(_terms(other))
    return ours <= theirs or theirs <= ours or same(one, other)


def holds_key(stem: str, key: str) -> bool:
    return (
        (len(key) > 1 and find_phrase(key, stem) is not None)
        or (len(key) > 3 and set(_terms(key)) <= set(_terms(stem)))
        or not _initials(key).isdisjoint(re.findall(r"\b[A-Z]{3,}\b", stem))
    )


@lru_cache(maxsize=20_000)
def _pieces(text: str) -> frozenset[str]:
    return frozenset(r[at : at + _PIECE] for r in roots(text) for at in range(max(1, len(r) - _PIECE + 1)))


def echoes(stem: str, option: str) -> bool:
    """The two share a word, or a long piece of one: "carbon" and "hydrocarbons"."""
    return not _pieces(option).isdisjoint(_pieces(stem))


def echoes_key(stem: str, key: str, distractors: Sequence[str]) -> bool:
    """The stem echoes a short key, and no distractor."""
    echoed = [echoes(stem, option) for option in (key, *distractors)]
    return len(key.split()) <= 3 and echoed[0] and not any(echoed[1:])


def length_cue(key: str, distractors: Sequence[str]) -> str | None:
    lengths = [len(distractor) for distractor in distractors]
    if len(key) > 1.5 * max(lengths) + 4:
        return "longer"
    return "shorter" if min(lengths) > 1.7 * len(key) + 5 else None


def points_outside(stem: str) -> str | None:
    match = _POINTS_OUTSIDE.search(stem)
    return match[0] if match else None


def form_flaws(question: Question) -> list[Flaw]:
    if not question.stem.strip() or not all(text.strip() for text in (question.answer, *question.options)):
        return [Flaw("empty", "The question, its answer or an option is empty.", harmful=True)]
    flaws = list(_option_flaws(question)) if question.type in ("multiple-choice", "true-false") else []
    # "Which is larger, Mars or Venus?" names its key, but a rival too.
    named = [text for text in (question.answer, *question.distractors) if holds_key(question.stem, text)]
    if question.type != "true-false" and named == [question.answer]:
        flaws.append(Flaw("key-in-stem", f"The question gives its answer, “{question.answer}”, away."))
    if pointer := points_outside(question.stem):
        flaws.append(
            Flaw(
                "points-outside",
                f"The question refers to something that students will not have: “{pointer}”.",
            )
        )
    return flaws


def _option_flaws(question: Question) -> Iterator[Flaw]:
    key = question.answer
    if key not in question.options:
        yield Flaw("key-missing", f"The answer, “{key}”, is not one of the options.", harmful=True)
    if len(question.options) < 2:
        yield Flaw("too-few-options", "The question needs at least two options.")
    for one, other in combinations(question.options, 2):
        if same(one, other):
            spare = one if other == key else other
            yield Flaw("same-option", f"“{one}” and “{other}” say the same.", key in (one, other), spare)
    if question.distractors and question.options != TRUE_FALSE:
        if cue := length_cue(key, question.distractors):
            yield Flaw("length-cue", f"The right option is much {cue} than the others, which gives it away.")
        if echoes_key(question.stem, key, question.distractors) and not holds_key(question.stem, key):
            yield Flaw(
                "echo-cue", "Only the right option repeats a word of the question, which gives it away."
            )
