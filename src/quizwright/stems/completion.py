"""Completion stems: the source's own sentence, with a blank for the key."""

import re
from collections.abc import Sequence

from quizwright.facts import Fact
from quizwright.quiz import BLANK
from quizwright.stems.base import Draft
from quizwright.text import capitalised, cells

_LONGEST = 42  # words
_LINK = re.compile(
    r"^(?:(?:However|Thus|Therefore|Hence|Also|Then|Next|Now|So|Still|Yet|First|Second|Third|Finally|Lastly"
    r"|Indeed|Instead|Moreover|Furthermore|Additionally|Similarly|Likewise|Conversely|Consequently|Meanwhile"
    r"|Nevertheless|Nonetheless|Again|Specifically|Importantly|Interestingly|Unfortunately|Fortunately"
    r"|Of course|That is|As a result|For (?:example|instance)|On the other hand"
    r"|(?:In|By) (?:addition|contrast|comparison|fact|turn|short|other words)),"
    r"|But|And|Yet|Thus|So(?= the| an? )|(?:Recall|Note|Remember|Notice) that) "
)
_ASIDE = re.compile(
    r", (?:however|for example|for instance|therefore|on the other hand|in contrast|in turn|then),"
)
_POINTER = re.compile(  # to a figure, or to a cited work
    r" \((?i:(?:see |as in )?(?:Figure|Fig\.|Table|Chapter|Section|\[link\]))[^()]*\)"
    r"| \((?:e\.g\., |see )?[A-Z][^()_]*[a-z.], (?:19|20)\d\d[a-z]?(?:, pp?\. [\d–-]+)?\)(?=[.,;])"
)


def completion_stem(fact: Fact) -> str | None:
    if cells(fact.sentence):
        return None
    before, after = fact.around
    after = re.sub(
        r"^([”\"]?)(?: \([^()]*\)|, or [A-Z]{2,6}\b,?)", r"\1", after
    )  # "_____ (DNA)" would give the key away
    stem = _POINTER.sub("", _ASIDE.sub("", _LINK.sub("", before) + BLANK + after))
    balanced = (
        stem.count("(") == stem.count(")") and stem.count("“") == stem.count("”") and stem.count('"') % 2 == 0
    )
    if not balanced or not 4 <= len(stem.split()) <= _LONGEST or stem.count("__") != 2 or stem[-1] in "?:":
        return None
    return capitalised(stem if stem.rstrip("”\"’'")[-1] in ".!" else stem.rstrip(",;") + ".")


def filled(stem: str, text: str) -> str:
    """The statement that the stem makes with this text in its blank."""
    article = "n" if text[0].lower() in "aeio" else ""
    return capitalised(re.sub(rf"\b([Aa])n? (?={BLANK})", rf"\g<1>{article} ", stem).replace(BLANK, text))


def in_words(stem: str) -> str:
    """A line of a glossary or a slide, "_____: a meaning.", is no sentence until it is asked."""
    meaning = stem.removeprefix(f"{BLANK}: ")
    return stem if meaning == stem else f"Which term fits this description: “{meaning.removesuffix('.')}”?"


def without_article_cue(stem: str, options: Sequence[str]) -> str:
    """Write "a(n)" before the blank where "a" or "an" would rule options out."""
    if len({option[0].lower() in "aeiou" for option in options}) == 1:
        return stem
    return re.sub(rf"\b([Aa])n? (?={BLANK})", r"\1(n) ", stem)


class CompletionWriter:
    def write(self, facts: Sequence[Fact]) -> list[Draft]:
        return [Draft(fact, stem) for fact in facts if (stem := completion_stem(fact))]
