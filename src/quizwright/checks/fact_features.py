"""What is known of a key in its sentence before any stem is written, as numbers for the critic."""

import math
import re

import numpy as np

from quizwright.distractors.bank import term_bank
from quizwright.facts import Fact
from quizwright.lexicon import lexicon
from quizwright.runtime.models import Floats
from quizwright.study import Phrase, Study
from quizwright.text import roots, share, words

POINTING = re.compile(r"(?i)\b(?:this|these|those|such)\b|\b(?:of|in|to|by|for|with|at|from|on) that\b")
OPENING_PRONOUN = re.compile(r"^(?:\S+ ){0,4}(?i:it|its|they|their|them|he|his|him|she|her)\b")
CHATTY = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Yy]our|[Oo]ur|[Mm]y|us)\b")
_NEARBY = 1000  # characters
_BEFORE = [
    re.compile(pattern)
    for pattern in (
        r"^(?:The |An? )?$",
        r"(?:,|\band|\bor) (?:the |an? )?$",
        r"\b(?:called|known as|termed|referred to as) (?:the |an? )?$",
        r"\b(?:is|are|was|were|means) (?:the |an? )?$",
        r"\b(?:such as|including|like|example,?) (?:the |an? )?$",
        r"\b(?:because|so that|in order|due to|causes?|leads? to|results? in) $",
    )
]
_AFTER = [
    re.compile(pattern)
    for pattern in (
        r"\W*$",
        r"\w|\s+(?:of|that|which|who|to|in)\b|-",
        r",? (?:and|or) |, \w+(?: \w+)?,",
        r" (?:is|are|refers?) ",
        r":|, (?:an?|the|which|or) ",
    )
]


def fact_features(study: Study, fact: Fact, key: Phrase) -> Floats:
    before, after = fact.around
    mentions = study.phrases[key.text.lower()].mentions if key.text.lower() in study.phrases else []
    values = [
        *np.sqrt(key.heads),
        *key.kinds[1:],
        math.log(len(fact.key.split())),
        math.log(len(fact.sentence.split())),
        math.log(1 + len(mentions)),
        bool(term_bank().places(fact.key)),
        math.log1p(len(term_bank().places(fact.key))),
        *_prominence(study, fact),
        bool(lexicon().entry(fact.key).senses),
        math.log1p(lexicon().entry(fact.key).uses),
        share(fact.key, fact.topic),
        share(fact.topic, fact.sentence),
        share(fact.key, before + after),
        math.log1p(len(roots(before + after))),
        len(words(before)) / max(1, len(words(fact.sentence))),
        min(4, sum(word[0].isupper() for word in fact.sentence.split()[1:])),
        min(5, fact.sentence.count(",")),
        bool(re.match(r"(?i)(?:to|because|by|so|due) ", fact.key)),
        bool(re.search(r"\d", before + after)),
        bool(re.search(r"[“”\"]", fact.sentence)),
        bool(re.search(r"\b(?:was|were|had|said)\b", fact.sentence)),
        bool(CHATTY.search(fact.sentence)),
        *(bool(p.search(text)) for p in (POINTING, OPENING_PRONOUN) for text in (fact.sentence, fact.key)),
        *(bool(pattern.search(before)) for pattern in _BEFORE),
        *(bool(pattern.match(after)) for pattern in _AFTER),
    ]
    return np.array(values, np.float32)


def _prominence(study: Study, fact: Fact) -> list[float]:
    """A main idea shares its words with the text around it, and a term is introduced only once."""
    here, sentence = fact.span.passage, fact.sentence_span
    text = study.texts[here]
    earlier = f"{study.texts.get(here - 2, '')} {study.texts.get(here - 1, '')} {text[: sentence.start]}"
    later = f"{text[sentence.end :]} {study.texts.get(here + 1, '')} {study.texts.get(here + 2, '')}"
    sides = earlier[-_NEARBY:], later[:_NEARBY]
    return [
        *(share(part, side) for part in (fact.key, fact.sentence) for side in sides),
        sentence.start == 0,
        sentence.end == len(text),
    ]
