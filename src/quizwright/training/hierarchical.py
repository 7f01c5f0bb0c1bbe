"""Training Gao et al.'s model and its baselines, by the paper's recipe or a short one."""

import logging
import math
import pickle
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import batched, count, islice
from pathlib import Path
from typing import Any

import torch

from quizwright.distractors.hierarchical import SETTINGS, WEIGHTS
from quizwright.distractors.hierarchical.batch import SPECIALS, Problem, Vocabulary
from quizwright.distractors.hierarchical.folder import load_model, model_files
from quizwright.distractors.hierarchical.model import Generator, Shape
from quizwright.distractors.hierarchical.tokens import Article
from quizwright.errors import ModelError
from quizwright.files import check_writable, save_files
from quizwright.training.loop import BFLOAT16, batches
from quizwright.training.word_vectors import vocabulary_of

log = logging.getLogger(__name__)
_CARD, _CHECKPOINT = "README.md", "checkpoint.pt"
_SAVE_EVERY = 120  # seconds
_OUTPUT_SPREAD = 0.2
_OPTIMISERS = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}


@dataclass(frozen=True)
class Recipe:
    vocabulary: int
    hidden: int
    optimiser: str
    rate: float
    steps: int
    batch: int  # samples or, if `by_article`, articles with all their samples
    by_article: bool
    bfloat16: bool  # used only on a CPU that has it
    primed: bool = False  # the output layer starts from the word vectors and word counts, not at random
    checks: int = 10  # how often in the run the dev perplexity is measured
    seed: int = 0

    def rate_at(self, step: int) -> float:
        """Halved at half-time, and again after each further tenth of the steps."""
        return self.rate * 0.5 ** max(0, 10 * (step - 1) // self.steps - 4)


RECIPES = {
    "paper": Recipe(50_000, 500, "sgd", rate=1.0, steps=100_000, batch=32, by_article=False, bfloat16=False),
    "short": Recipe(16_000, 256, "adam", 2e-3, 4_500, batch=12, by_article=True, bfloat16=True, primed=True),
}


def check_folder(folder: Path, overwrite: bool) -> None:
    check_writable([folder / name for name in (SETTINGS, WEIGHTS, _CARD)], overwrite=overwrite)


def train_hierarchical(
    kind: str,
    recipe: Recipe,
    train: Sequence[Problem],
    dev: Sequence[Problem],
    folder: Path,
    *,
    vectors: Path | str,
    overwrite: bool = False,
) -> float:
    """Train, or go on from the folder's checkpoint. Save the best weights; return their dev perplexity."""
    check_folder(folder, overwrite)
    vocabulary, embeddings = vocabulary_of(train, recipe.vocabulary, vectors)
    torch.manual_seed(recipe.seed)
    model = Generator(Shape(kind, len(vocabulary.words), embeddings.shape[1], recipe.hidden))
    model.embedding.weight.data[len(SPECIALS) :] = embeddings
    if recipe.primed:
        _prime(model, vocabulary.batch(train).distractors.ids)
    run = _Run(model, vocabulary, recipe, folder / _CHECKPOINT)
    run.fit(train, dev)
    model.load_state_dict(run.best["weights"])
    files = model_files(model, vocabulary)
    save_files({folder / name: content for name, content in files.items()}, overwrite=overwrite)
    score = perplexity(*load_model(folder), dev)
    card = _card(run, train, vectors.name if isinstance(vectors, Path) else f"spaCy's {vectors}", score)
    save_files({folder / _CARD: card.encode()}, overwrite=overwrite)
    run.checkpoint.unlink()
    return score


@torch.no_grad()
def _prime(model: Generator, targets: torch.Tensor) -> None:
    """Most words are seldom a target, so a few epochs would teach random output vectors little."""
    vectors = model.embedding.weight - model.embedding.weight.mean(0)
    axes = torch.linalg.svd(vectors, full_matrices=False).Vh[: model.shape.hidden]
    projected = vectors @ axes.T
    model.W_V.weight[:, : len(axes)] = _OUTPUT_SPREAD * projected / projected.std()
    model.W_V.bias[:] = (targets.bincount(minlength=len(vectors)) + 1).log()


@torch.no_grad()
def perplexity(model: Generator, vocabulary: Vocabulary, problems: Sequence[Problem]) -> float:
    """For each token of the distractors, END included."""
    model.eval()
    loss, tokens = 0.0, 0
    for batch in map(vocabulary.batch, batched(problems, 32, strict=False)):
        loss += float(model(batch))
        tokens += len(batch.distractors.ids)
    return float(torch.tensor(loss / tokens).exp())


def schedule(train: Sequence[Problem], recipe: Recipe) -> Iterator[list[Problem]]:
    """Batches without end, the same on every run."""
    if recipe.by_article:
        by_article: dict[Article, list[Problem]] = {}
        for problem in train:
            by_article.setdefault(problem.article, []).append(problem)
        units = list(by_article.values())
    else:
        units = [[replace(problem, distractors=(one,))] for problem in train for one in problem.distractors]
    for epoch in count():
        for batch in batches(units, lambda unit: unit[0].length, recipe.batch, 1000 * recipe.seed + epoch):
            yield [problem for unit in batch for problem in unit]


class _Run:
    """Unlike loop.fit, this has the paper's optimiser and schedule, and keeps the best weights."""

    def __init__(self, model: Generator, vocabulary: Vocabulary, recipe: Recipe, checkpoint: Path) -> None:
        self.model, self.vocabulary, self.recipe, self.checkpoint = model, vocabulary, recipe, checkpoint
        self.optimiser = _OPTIMISERS[recipe.optimiser](model.parameters(), lr=recipe.rate, fused=True)
        self.bfloat16 = recipe.bfloat16 and BFLOAT16
        self.identity = repr((recipe, model.shape, zlib.crc32(" ".join(vocabulary.words).encode())))
        self.step = 0
        self.best: dict[str, Any] = {"perplexity": math.inf}

    def fit(self, train: Sequence[Problem], dev: Sequence[Problem]) -> None:
        if self.checkpoint.exists():
            self._resume()
        steps, saved, losses = self.recipe.steps, time.monotonic(), []
        for problems in islice(schedule(train, self.recipe), self.step, steps):
            losses.append(self._learn(problems))
            due = self.step == steps or self.step % math.ceil(steps / self.recipe.checks) == 0
            if due:
                self._check(dev)
            if due or time.monotonic() - saved > _SAVE_EVERY:
                self._save()
                log.info("Step %d of %d: loss %.3f a token", self.step, steps, sum(losses) / len(losses))
                saved, losses = time.monotonic(), []

    def _learn(self, problems: list[Problem]) -> float:
        self.step += 1
        # Seeded by the step, so that a resumed run draws the same dropout as an unbroken one.
        torch.manual_seed(self.recipe.seed * self.recipe.steps + self.step)
        self.optimiser.param_groups[0]["lr"] = self.recipe.rate_at(self.step)
        batch = self.vocabulary.batch(problems)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.bfloat16):
            loss = self.model.train()(batch)
        (loss / len(batch.question_of)).backward()
        if not torch.nn.utils.clip_grad_norm_(self.model.parameters(), 5.0).isfinite():
            raise ModelError(f"Training diverged at step {self.step}. Try another --seed.")
        self.optimiser.step()
        self.optimiser.zero_grad()
        return float(loss.item()) / len(batch.distractors.ids)

    def _check(self, dev: Sequence[Problem]) -> None:
        score = perplexity(self.model, self.vocabulary, dev)
        log.info("Step %d: dev perplexity %.2f", self.step, score)
        if score <= self.best["perplexity"]:
            weights = {name: weight.clone() for name, weight in self.model.state_dict().items()}
            self.best = {"perplexity": score, "step": self.step, "weights": weights}

    def _save(self) -> None:
        state = {"identity": self.identity, "step": self.step, "best": self.best}
        state |= {"weights": self.model.state_dict(), "optimiser": self.optimiser.state_dict()}
        torch.save(state, self.checkpoint.with_suffix(".partial"))
        self.checkpoint.with_suffix(".partial").replace(self.checkpoint)

    def _resume(self) -> None:
        try:
            state = torch.load(self.checkpoint, weights_only=True)
        except (RuntimeError, OSError, EOFError, pickle.UnpicklingError) as error:
            raise ModelError(f"{self.checkpoint} is damaged. Delete it to start again.") from error
        if state.get("identity") != self.identity:
            raise ModelError(
                f"{self.checkpoint} is from a run with other settings or data. "
                "Repeat that run's command to resume it, or choose another folder."
            )
        self.model.load_state_dict(state["weights"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.step, self.best = state["step"], state["best"]
        log.info("Resuming after step %d", self.step)


def _card(run: _Run, train: Sequence[Problem], vectors: str, score: float) -> str:
    settings = asdict(replace(run.recipe, bfloat16=run.bfloat16))
    return f"""# Distractor generator: {run.model.shape.kind}

After Gao et al. 2019, "Generating Distractors for Reading Comprehension Questions from Real Examinations".

- **Use:** `quizwright distractors ITEMS.jsonl --engine FOLDER`
- **Data:** {sum(len(problem.distractors) for problem in train):,} samples from the train split of RACE \
(Lai et al. 2017). Word vectors from {vectors}.
- **Terms:** non-commercial research only. RACE's terms cover derived data, and so these weights.
- **Made by:** `quizwright train hierarchical --model {run.model.shape.kind}`, with \
{", ".join(f"{name} {value}" for name, value in settings.items())}.
- **Dev perplexity:** {score:.2f} as saved; {run.best["perplexity"]:.2f} before quantising, at step \
{run.best["step"]:,}.
"""
