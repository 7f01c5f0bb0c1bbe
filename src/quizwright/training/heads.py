"""Fit the weights of a runtime.head.Head."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file
from sklearn.metrics import roc_auc_score
from torch.nn import functional

from quizwright.runtime.models import Floats

log = logging.getLogger(__name__)
FOLDS = 5
_UNITS = 24  # of each fold's network; the folds' networks are averaged into one


@dataclass(frozen=True)
class Table:
    features: Floats
    targets: Floats  # (rows, columns) of 0 and 1
    folds: NDArray[np.int64]  # by text, so that scores are measured on texts that the fit has not seen


def fit_head(table: Table, outputs: int, epochs: int, output: Path) -> Floats:
    """The head predicts the first `outputs` targets. Gives its out-of-fold logits."""
    features = table.features
    weights: dict[str, NDArray[Any]] = {}
    mean, spread = features.mean(axis=0), features.std(axis=0)
    scale = np.where(spread > 1e-4, 1 / np.maximum(spread, 0.05), 0).astype(np.float32)
    inputs, targets = (
        torch.tensor((features - mean) * scale).float(),
        torch.tensor(table.targets[:, :outputs]),
    )
    torch.manual_seed(0)
    folds = torch.from_numpy(table.folds)
    networks = [_network(inputs[folds != fold], targets[folds != fold], epochs) for fold in range(FOLDS)]
    unseen = np.zeros(targets.shape, np.float32)
    for fold, network in enumerate(networks):
        unseen[table.folds == fold] = network(inputs[folds == fold]).numpy()
    areas = [
        round(float(roc_auc_score(targets[:, column], unseen[:, column])), 3) for column in range(outputs)
    ]
    log.info("%s: %d rows, out-of-fold AUC %s", output.stem, len(inputs), areas)

    def joined(name: str) -> Floats:
        return np.concatenate(
            [np.atleast_2d(n.get_parameter(name).numpy()) for n in networks], int(name == "4.weight")
        )

    weights["hidden"] = scale[:, None] * joined("1.weight").T
    weights["hidden_bias"] = joined("1.bias").ravel() - mean @ weights["hidden"]
    weights["out"], weights["bias"] = joined("4.weight").T / FOLDS, joined("4.bias").mean(axis=0)
    save_file({name: np.ascontiguousarray(value, np.float32) for name, value in weights.items()}, output)
    return unseen


def _network(inputs: torch.Tensor, targets: torch.Tensor, epochs: int) -> torch.nn.Module:
    network = torch.nn.Sequential(
        torch.nn.Dropout(0.05),
        torch.nn.Linear(inputs.shape[1], _UNITS),
        torch.nn.ReLU(),
        torch.nn.Dropout(0.2),
        torch.nn.Linear(_UNITS, targets.shape[1]),
    )
    schedule = [rows for _ in range(epochs) for rows in torch.randperm(len(inputs)).chunk(40)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3)
    rate = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=len(schedule))
    for rows in schedule:
        functional.binary_cross_entropy_with_logits(network(inputs[rows]), targets[rows]).backward()
        optimiser.step()
        optimiser.zero_grad()
        rate.step()
    return network.eval().requires_grad_(False)
