"""What is known of a candidate distractor beside its key, as numbers for the learnt rankers."""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from quizwright.distractors.bank import term_bank
from quizwright.distractors.sources import ORIGINS, Candidate
from quizwright.document import Span
from quizwright.facts import Fact
from quizwright.lexicon import lexicon
from quizwright.runtime.models import Floats
from quizwright.study import Phrase, Study
from quizwright.text import FUNCTION_WORDS, find_phrase, share, words

_LISTED = re.compile(r"(?:,? (?:and|or|nor) |, )(?:the |an? )?(?:[\w -]{1,30},? (?:and |or )?)?")
_ALIAS = re.compile(
    r",? \(?(?:or |(?:also |often |sometimes )?(?:called|known as|termed) )(?:the |an? )?| \("
)
_CONTEXT = 110  # characters on each side of a mention


def option_features(
    study: Study, fact: Fact, key: Phrase, stem: str, candidates: Sequence[Candidate]
) -> Floats:
    vectors = study.embed([key.text, stem, fact.sentence, *(candidate.text for candidate in candidates)])
    similarities = vectors[3:] @ vectors[:3].T
    of_key = [*key.kinds[1:], math.log(len(key.text.split())), float(vectors[0] @ vectors[1])]
    rows = [
        [
            *similar,
            *(candidate.origin == origin for origin in ORIGINS),
            *_form(key.text, candidate.text),
            *_meaning(key.text, candidate.text),
            *_in_bank(study, key.text, candidate.text, f"{stem} {fact.topic}"),
            *_in_document(study, fact, key, stem, study.phrases.get(candidate.text.lower())),
            share(candidate.text, stem),
            share(candidate.text, fact.sentence),
            share(candidate.text, fact.lead),
            share(candidate.text, fact.topic),
            bool(find_phrase(candidate.text, fact.sentence)),
            sum(word in study.words for word in words(candidate.text)) / max(1, len(words(candidate.text))),
            *of_key,
        ]
        for candidate, similar in zip(candidates, similarities.tolist(), strict=True)
    ]
    return np.array(rows, np.float32)


def _opening(parts: list[str]) -> str:
    """The grammatical shape that a phrase opens with."""
    return (
        parts[0]
        if parts[0] in FUNCTION_WORDS
        else next((e for e in ("ing", "ed") if parts[0].endswith(e)), "")
    )


@lru_cache(maxsize=2000)  # a key's stems share most candidates
def _form(key: str, option: str) -> list[float]:
    ours, theirs = key.lower().split(), option.lower().split()
    return [
        math.log(len(option) / len(key)),
        abs(math.log(len(option) / len(key))),
        abs(math.log(len(theirs) / len(ours))),
        len(ours) == len(theirs),
        ours[0] == theirs[0],
        ours[-1] == theirs[-1],
        _opening(ours) == _opening(theirs),
        ours[0].endswith("s") == theirs[0].endswith("s"),
        key.endswith("s") == option.endswith("s"),
        key[0].isupper() == option[0].isupper(),
        key.istitle() == option.istitle(),
        key.isupper() == option.isupper(),
        any(map(str.isdigit, key)) == any(map(str.isdigit, option)),
        (" and " in key) == (" and " in option),
        sum(ours[0][:n] == theirs[0][:n] for n in range(1, 6)) / 5,
        sum(ours[-1][-n:] == theirs[-1][-n:] for n in range(1, 6)) / 5,
        SequenceMatcher(None, key.lower(), option.lower()).quick_ratio(),
        share(key, option),
        share(option, key),
        theirs[-1] in FUNCTION_WORDS,
        bool(
            {"it", "its", "this", "these", "they", "their", "he", "his", "her", "them"} & {*theirs} - {*ours}
        ),
        len(set(theirs)) < len(theirs),
        bool(re.search(r"[,;:()“”\"]", option)),
    ]


@lru_cache(maxsize=2000)
def _meaning(key: str, option: str) -> list[float]:
    known = lexicon()
    ours, theirs = known.entry(key), known.entry(option)
    our_head, their_head = (known.entry(text.split()[-1]) for text in (key, option))
    changed = [sorted({*words(a)} - {*words(b)}) for a, b in ((key, option), (option, key))]
    swaps = [(a, b) for a in changed[0][:4] for b in changed[1][:4]]
    return [
        bool(ours.senses),
        bool(theirs.senses),
        bool(ours.senses & theirs.ancestors or theirs.senses & ours.ancestors),
        bool(ours.parents & theirs.parents),
        bool((ours.parents | ours.grandparents) & (theirs.parents | theirs.grandparents)),
        len(our_head.ancestors & their_head.ancestors)
        / max(1, len(our_head.ancestors | their_head.ancestors)),
        our_head.field == their_head.field != -1,
        our_head.field != their_head.field and -1 not in (our_head.field, their_head.field),
        bool(our_head.senses & their_head.ancestors or their_head.senses & our_head.ancestors),
        any(b in known.antonyms(a) for a, b in swaps),
        any(known.entry(a).senses & known.entry(b).senses for a, b in swaps),
        min(3, len(changed[1])),
        math.log1p(theirs.uses),
        math.log1p(theirs.uses) - math.log1p(ours.uses),
    ]


def _in_bank(study: Study, key: str, option: str, subject: str) -> list[float]:
    bank = term_bank()
    families = bank.shared_families(key, option)
    present = [
        sum(study.words.issuperset(words(names[0])) for names in f.members) / len(f.members) for f in families
    ]
    return [
        math.log1p(len(bank.places(key))),
        bool(bank.places(option)),
        bool(families),
        len(families) / max(1, len(bank.places(key))),
        max(present, default=0),
        max((share(family.label, subject) for family in families), default=0),
    ]


def _in_document(study: Study, fact: Fact, key: Phrase, stem: str, phrase: Phrase | None) -> list[float]:
    if phrase is None:
        return [0.0] * 15
    mentions = sorted(phrase.mentions, key=lambda span: abs(span.passage - fact.span.passage))[:8]
    of_key = (
        study.phrases[key.text.lower()].mentions[:40] if key.text.lower() in study.phrases else [fact.span]
    )
    gaps = [
        study.texts[ours.passage][min(ours.end, theirs.end) : max(ours.start, theirs.start)]
        for ours in of_key
        for theirs in mentions
        if ours.passage == theirs.passage and abs(ours.start - theirs.start) < 150
    ]

    def before(span: Span) -> list[str]:
        return words(study.texts[span.passage][max(0, span.start - 30) : span.start])[-1:]

    def after(span: Span) -> list[str]:
        return words(study.texts[span.passage][span.end : span.end + 30])[:1]

    contexts = [
        study.texts[span.passage][max(0, span.start - _CONTEXT) : span.end + _CONTEXT] for span in mentions
    ]
    return [
        1.0,
        float(phrase.vector @ key.vector),
        float(np.sqrt(phrase.kinds) @ np.sqrt(key.kinds)),
        math.sqrt(phrase.head("concept")),
        math.sqrt(phrase.head("term")),
        math.sqrt(phrase.head("squad")),
        math.log(len(phrase.mentions)),
        1 / (1 + abs(mentions[0].passage - fact.span.passage)),
        any(_LISTED.fullmatch(gap) for gap in gaps),
        any(_ALIAS.fullmatch(gap) for gap in gaps),
        any(len(gap) <= 1 for gap in gaps),
        any(before(span) == before(fact.span) for span in mentions),
        any(after(span) == after(fact.span) for span in mentions),
        max(share(stem, context) for context in contexts),
        max(
            (
                share(stem, c)
                for c, s in zip(contexts, mentions, strict=True)
                if s.passage != fact.span.passage
            ),
            default=0,
        ),
    ]
