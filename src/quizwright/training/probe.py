"""Tune an encoder to correct what the critic's features suggest."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sklearn.metrics import roc_auc_score
from torch import nn
from torch.nn import functional
from transformers import AutoModel, T5EncoderModel

from quizwright.checks.probe import Logits
from quizwright.runtime.models import Floats
from quizwright.training.adapters import adapt, factors, start_from, steps
from quizwright.training.loop import batches, fit, mixed_precision

log = logging.getLogger(__name__)
_FROZEN_LAYERS = 5
_EPOCHS = 2


@dataclass(frozen=True)
class Judged:
    pieces: list[list[int]]
    prior: Logits  # out of fold, or the probe would learn to trust it too far
    stem: Floats  # one column for each verdict
    options: Floats


class Reading(nn.Linear):
    """It learns every verdict, which teaches the encoder more; only the first two are kept."""

    def __init__(self, size: int, verdicts: int) -> None:
        super().__init__(size, verdicts)
        nn.init.zeros_(self.weight)
        self.bias.data = torch.tensor([0.0, 0.0] + [-1.5] * (verdicts - 2))
        self.trust = nn.Parameter(torch.ones(2))

    def logits(self, states: torch.Tensor, prior: Floats) -> torch.Tensor:
        offset = functional.pad(self.trust * torch.from_numpy(prior), (0, self.out_features - 2))
        logits: torch.Tensor = self(states).float() + offset
        return logits


class ProbeModel(nn.Module):
    def __init__(self, base: Path, small: bool, stem_verdicts: int, option_verdicts: int) -> None:
        """The small one, MiniLM, is tuned whole. Flan-T5's encoder gets a LoRA."""
        super().__init__()
        if small:
            self.encoder = AutoModel.from_pretrained(
                base, add_pooling_layer=False, attn_implementation="eager"
            )
            self.encoder.embeddings.word_embeddings.requires_grad_(False)
        else:
            self.encoder = T5EncoderModel.from_pretrained(base, attn_implementation="eager")
        self.adapters = {} if small else adapt(self.encoder, _FROZEN_LAYERS)
        size = self.encoder.eval().config.hidden_size
        self.stem, self.option = Reading(3 * size, stem_verdicts), Reading(2 * size, option_verdicts)

    def start_from(self, path: Path) -> None:
        start_from(self.adapters, path)
        for name, saved in load_file(path).items():
            if name.startswith("head."):
                self.get_parameter(name.removeprefix("head.")).data[:2] = saved

    def forward(self, batch: Sequence[Judged]) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits of the stems, and of all their options."""
        ids = nn.utils.rnn.pad_sequence([torch.tensor([*chain(*e.pieces)]) for e in batch], batch_first=True)
        stems, options = [], []
        for example, states in zip(
            batch, self.encoder(ids, ids != 0).last_hidden_state.unbind(), strict=True
        ):
            lengths = list(map(len, example.pieces))
            means = torch.stack([part.mean(0) for part in states[: sum(lengths)].split(lengths)[1::2]])
            stems.append(means[[0, 1, -1]].flatten())
            options.append(torch.cat([means[2:-1], (means[2:-1] - means[1]).abs()], 1))
        return (
            self.stem.logits(torch.stack(stems), np.stack([example.prior[0] for example in batch])),
            self.option.logits(torch.cat(options), np.concatenate([example.prior[1] for example in batch])),
        )

    def loss(self, batch: list[Judged]) -> torch.Tensor:
        stems, options = (
            functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum")
            for logits, targets in zip(self(batch), _targets(batch), strict=True)
        )
        return (stems + 0.5 * options) / len(batch)


def _targets(examples: Sequence[Judged]) -> tuple[torch.Tensor, torch.Tensor]:
    stems, options = np.stack([e.stem for e in examples]), np.concatenate([e.options for e in examples])
    return torch.from_numpy(stems), torch.from_numpy(options)


def train_probe(
    base: Path, small: bool, train: list[Judged], unseen: list[Judged], output: Path, start: Path | None
) -> None:
    """From the base model, or for one pass more from an earlier probe."""
    torch.manual_seed(0)
    model = ProbeModel(base, small, train[0].stem.shape[0], train[0].options.shape[1])
    if start:
        model.start_from(start)
    schedule = [
        batch
        for seed in range(1 if start else _EPOCHS)
        for batch in batches(train, lambda e: sum(map(len, e.pieces)), 16 if small else 8, seed)
    ]
    heads = [*model.stem.parameters(), *model.option.parameters()]
    tuned = [weight for weight in model.encoder.parameters() if weight.requires_grad]
    rates = [(tuned, 1e-4 if small else 1.2e-3), (heads, 1.5e-3)]
    fit(model, model.loss, schedule, rates, output.with_suffix(".pt"))
    head = {
        f"head.{name}.{part}": weight[:2].detach().clone()
        for name in ("stem", "option")
        for part, weight in model.get_submodule(name).named_parameters()
    }
    save_file((steps(model.encoder, base) if small else factors(model.adapters)) | head, output)
    with torch.no_grad(), mixed_precision():
        found = [model(unseen[first : first + 4]) for first in range(0, len(unseen), 4)]
    for side, (name, targets) in enumerate(zip(("stems", "options"), _targets(unseen), strict=True)):
        before = np.vstack([example.prior[side] for example in unseen])
        after = torch.cat([logits[side] for logits in found]).numpy()
        areas = [
            roc_auc_score(targets[:, :2], scores[:, :2], average=None).round(3) for scores in (before, after)
        ]
        log.info("%s: %d unseen, AUC %s by features and %s with the probe", name, len(targets), *areas)
