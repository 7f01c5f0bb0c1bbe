"""What is known of a stem, as numbers for the critic."""

import math
import re
from itertools import pairwise, takewhile
from operator import eq

import numpy as np

from quizwright.checks.fact_features import CHATTY, OPENING_PRONOUN, POINTING, fact_features
from quizwright.checks.rules import echoes, holds_key
from quizwright.distractors.bank import term_bank
from quizwright.lexicon import lexicon
from quizwright.quiz import BLANK
from quizwright.runtime.models import Floats
from quizwright.stems.base import Draft
from quizwright.study import Phrase, Study
from quizwright.text import FUNCTION_WORDS, root, roots, share, words

_ASKING = roots("term called name type kind known")
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(?i)\b(?:he|his|him|she|her)\b",
        r"(?i)\b(?:also|another|other|second|third|latter|former|same|then|here|there|now|again|later|next)\b",
        r"(?i)\b(?:one of|an example|such as|includ\w+|some|many|often)\b",
        r"\b(?:called|term|known as|name|referred to|defined)\b",
        r"^(?:Why|How (?!many|much|long))",
        r"^(?:Who|Where|When|In wh|How (?:many|much|long))",
        r"^Which",
        r"\bdo\b.*\?|\bhappen",
        r"[“”\"]",
        r"[:;—(]",
        r"\b(?:is|was|are|were) (?:an? )?(?:very|relatively|important|also|often|usually|common|major)\b",
        r"\b(?:not|no|never)\b",
    )
]


def stem_features(study: Study, draft: Draft, key: Phrase) -> Floats:
    fact, parts = draft.fact, words(draft.stem)
    before, after = fact.around
    pairs, source_pairs = list(pairwise(parts)), set(pairwise(words(fact.context)))
    content = [word for word in parts if word not in FUNCTION_WORDS]
    stem, sentence, topic, answer = study.embed(
        [draft.stem, fact.sentence, fact.topic or fact.lead, key.text]
    )
    values = [
        draft.completion,
        draft.fluency,
        draft.agreement,
        draft.certainty,
        key.head("completion") * draft.completion,
        math.log(1 + len(parts)),
        math.log(1 + len(content)),
        share(draft.stem, fact.sentence),
        share(draft.stem, fact.context),
        share(before + after, draft.stem),
        share(fact.key, draft.stem),
        share(fact.topic, draft.stem),
        len(roots(draft.stem) & roots(fact.lead) - roots(fact.sentence)) / max(1, len(content)),
        sum(pair in source_pairs for pair in pairs) / max(1, len(pairs)),
        len(content) - len(set(content)),
        len(pairs) - len(set(pairs)),
        min(4, sum(word[0].isupper() for word in draft.stem.split()[1:])),
        parts.count("the"),
        float(stem @ sentence),
        float(stem @ topic),
        float(stem @ answer),
        float(answer @ topic),
        BLANK in draft.stem[:12],
        bool(_PATTERNS[-1].search(draft.stem)) != bool(_PATTERNS[-1].search(before + after)),
        echoes(draft.stem, fact.key),
        any(holds_key(draft.stem, name) for name in term_bank().names(fact.key)),
        bool(re.match(r"Wh\w+ (?:\w+ )?(?:are|were) ", draft.stem)) * (1 - key.kind("plural")),
        bool(re.match(r"Wh\w+ (?:\w+ )?(?:is|was) ", draft.stem)) * key.kind("plural"),
        *_slips(draft),
        *_faithfulness(draft),
        *(bool(pattern.search(draft.stem)) for pattern in (POINTING, OPENING_PRONOUN, CHATTY, *_PATTERNS)),
    ]
    return np.concatenate([fact_features(study, fact, key), np.array(values, np.float32)])


def _slips(draft: Draft) -> list[float]:
    """The writer's own habits: "Which language is a language...?", "Which method of sorting?"."""
    fact, parts = draft.fact, [root(word) for word in words(draft.stem)]
    named = re.search(
        r"\b[Ww]hich ((?:\w+ ){1,2}?)(?=(?:of|in|is|are|was|were|do|does|did|\w+(?:s|ed)) )", draft.stem
    )
    kind = words(named[1])[-1] if named and not draft.completion else ""
    verb = re.match(r" (is|are|was|were) ", fact.around[1])
    content = [root(word) for word in words(draft.stem) if word not in FUNCTION_WORDS]
    return [
        bool(kind) and parts.count(root(kind)) > 1,
        bool(kind) and root(kind) not in roots(fact.context),
        bool(kind) and root(kind) in roots(fact.key),
        bool(kind and lexicon().entry(kind).senses & lexicon().entry(fact.key).ancestors),
        bool(verb and verb[1] not in words(draft.stem)[:7]),
        min(3, len(content) - len(set(content))),
        sum(
            content.count(word) > [*map(root, words(fact.sentence))].count(word) > 0 for word in set(content)
        ),
        bool(re.search(r"\b(?:of|to|in|for|with|by|from|and|the|be)\?", draft.stem)),
    ]


def _faithfulness(draft: Draft) -> list[float]:
    """A question that splices distant pieces of its sentence is the likeliest to garble the fact."""
    before, after = ([root(word) for word in words(side)] for side in draft.fact.around)
    source, stem = [*before, "", *after], [root(word) for word in words(draft.stem)]
    content = roots(draft.stem)
    runs, at = [], 0  # the longest copies, from left to right, as (start, end) in the source
    while at < len(stem):
        lengths = [
            len(list(takewhile(bool, map(eq, stem[at:], source[start:], strict=False))))
            for start in range(len(source))
        ]
        length = max(lengths)
        if content.intersection(stem[at : at + length]):
            runs.append((lengths.index(length), lengths.index(length) + length))
        at += max(1, length)
    sides = [[word for word in side if word in roots(draft.fact.sentence)] for side in (before[::-1], after)]
    gaps = [start - end for (_, end), (start, _) in pairwise(sorted([*runs, (len(before), len(before) + 1)]))]
    return [
        min(6, len(runs)),
        max((end - start for start, end in runs), default=0) / max(1, len(stem)),
        sum(later < earlier for earlier, later in pairwise(runs)),
        sum(gap > 3 for gap in gaps),
        math.log1p(sum(max(0, gap) for gap in gaps)),
        any(gap < 0 for gap in gaps),
        min(4, len(content - roots(draft.fact.context) - _ASKING)),
        *(bool(side) and side[0] in content for side in sides),
        *(bool(side) and not content.intersection(side[:3]) for side in sides),
        bool(re.match(r"(?:Which|What) .*\b(?:do|does|did) .*\b(?:\w+ed|has|is|was)\b", draft.stem)),
        bool(re.match(r"Which .*\b(?:which|that|who|where)\b", draft.stem)),
        draft.stem.startswith("What is the term for"),
        draft.stem.endswith(" called?"),
    ]
