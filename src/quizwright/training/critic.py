"""Train the critic on model-labelled judgements of the pipeline's own drafts. See labels/README.md."""

import zlib
from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from quizwright.answers.spans import SpanRanker
from quizwright.checks.critic import Trial, paired
from quizwright.checks.fact_features import fact_features
from quizwright.checks.stem_features import stem_features
from quizwright.distractors.shortlist import Shortlister
from quizwright.distractors.sources import Candidate
from quizwright.document import Span
from quizwright.facts import fact_at
from quizwright.runtime.cache import base_folder
from quizwright.runtime.catalogue import EMBEDDER, SMALL_PROBE, Build
from quizwright.runtime.head import Head
from quizwright.runtime.models import Encoder, Floats
from quizwright.stems.base import Draft
from quizwright.study import Study
from quizwright.training.corpora import Row, json_lines
from quizwright.training.heads import FOLDS, Table, fit_head
from quizwright.training.labels import excerpt
from quizwright.training.probe import Judged, train_probe

STEM_VERDICTS = ("sound", "untrue", "vague", "garbled", "trivial", "cue")
OPTION_VERDICTS = ("good", "right", "weak")
UNSEEN = 15  # one text in so many is kept from the probe, to score it and to choose thresholds


def trials_of(data: Path, rows: list[Row]) -> Iterator[tuple[Trial, Floats]]:
    """Each draft, with the features of its fact."""
    ranker, embedder, distractor_ranker = SpanRanker(), Encoder(EMBEDDER), Head("distractors")
    for row in rows:
        study = Study(excerpt(data, row), ranker, embedder)
        shortlister = Shortlister(study, distractor_ranker)
        for saved in row["drafts"]:
            draft = Draft(fact_at(study.document, Span(*saved["key"])), saved["stem"], (), *saved["signals"])
            key = study.key_phrase(draft.fact)
            shortlist = shortlister.described(
                draft, key, [Candidate(*option[:2]) for option in saved["options"]]
            )
            trial = Trial(draft, key, stem_features(study, draft, key), shortlist)
            yield trial, fact_features(study, draft.fact, key)


def _verdicts(found: list[str], verdicts: tuple[str, ...]) -> Floats:
    return np.array([[verdict == kind for kind in verdicts] for verdict in found], np.float32)


def train_critic(
    probe: Build, data: Path, labels: Path, output: Path, count: int | None, start: Path | None
) -> None:
    """The heads over features, and one of the two probes."""
    base = base_folder(probe.base)
    rows = json_lines(labels / "judgements.jsonl.gz")
    trials, of_facts = zip(*trials_of(data, rows), strict=True)
    drafts = [draft for row in rows for draft in row["drafts"]]
    # By the text, which may have been judged in several rounds.
    texts = np.array([zlib.crc32(row["name"].encode()) for row in rows for _ in row["drafts"]])
    sizes = [len(draft["options"]) for draft in drafts]
    stems = Table(
        np.stack([trial.stem_features for trial in trials]),
        _verdicts([draft["verdict"] for draft in drafts], STEM_VERDICTS),
        texts % FOLDS,
    )
    options = Table(
        np.concatenate([paired(trial) for trial in trials]),
        _verdicts([option[2] for draft in drafts for option in draft["options"]], OPTION_VERDICTS),
        stems.folds.repeat(sizes),
    )
    usable = [[d["verdict"] == "sound" and [o[2] for o in d["options"]].count("good") >= 3] for d in drafts]
    facts = Table(np.stack(of_facts), np.array(usable, np.float32), stems.folds)
    fit_head(facts, 1, 12, output / "facts.safetensors")
    of_stems = fit_head(stems, 2, 20, output / "stems.safetensors")
    of_options = fit_head(options, 2, 20, output / "options.safetensors")
    tokenizer, cuts = Tokenizer.from_file(str(base / "tokenizer.json")), np.cumsum(sizes)[:-1]
    tokenizer.no_padding()
    tokenizer.no_truncation()
    examples = [
        Judged(trial.wording.pieces(tokenizer), prior, *targets)
        for trial, prior, targets in zip(
            trials,
            zip(of_stems, np.split(of_options, cuts), strict=True),
            zip(stems.targets, np.split(options.targets, cuts), strict=True),
            strict=True,
        )
    ]
    train, unseen = ([*compress(examples, kept)] for kept in (texts % UNSEEN > 0, texts % UNSEEN == 0))
    train = train[-count:] if count else train
    train_probe(base, probe is SMALL_PROBE, train, unseen, output / f"{probe.name}.safetensors", start)
