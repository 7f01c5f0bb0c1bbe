"""A trained model's folder: its shape and vocabulary as JSON, and its quantised weights."""

import json
import math
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from quizwright.distractors.hierarchical import KINDS, SETTINGS, WEIGHTS
from quizwright.distractors.hierarchical.batch import Vocabulary
from quizwright.distractors.hierarchical.model import Generator, Shape
from quizwright.errors import ModelError

_FORMAT = 1
_MATRIX_BYTES = 48_000_000  # leaves room under 50 MB for scales, biases and the vocabulary


def model_files(model: Generator, vocabulary: Vocabulary, room: int = _MATRIX_BYTES) -> dict[str, bytes]:
    """The folder's files by name. Matrices get 8 bits a weight, or as many as fit in `room` bytes."""
    weights = {name: weight.numpy() for name, weight in model.state_dict().items()}
    bits = min(8, 8 * room // sum(weight.size for weight in weights.values() if weight.ndim == 2))
    for name, weight in list(weights.items()):
        if weight.ndim == 2:
            weights[name], weights[f"{name}.scale"] = _quantised(weight, bits)
    settings = {"format": _FORMAT, "shape": asdict(model.shape), "bits": bits, "words": vocabulary.words}
    return {WEIGHTS: save(weights), SETTINGS: json.dumps(settings).encode()}


def load_model(folder: Path) -> tuple[Generator, Vocabulary]:
    try:
        settings = json.loads((folder / SETTINGS).read_bytes())
        shape, vocabulary = Shape(**settings["shape"]), Vocabulary(settings["words"])
        if (
            settings["format"] != _FORMAT
            or shape.kind not in KINDS
            or shape.vocabulary != len(vocabulary.words)
        ):
            raise ValueError("settings that this version does not write")
        model, saved = Generator(shape), load_file(folder / WEIGHTS)
        for name, weight in model.state_dict().items():
            values = saved[name]
            if weight.ndim == 2:
                values = _restored(values, saved[f"{name}.scale"], settings["bits"], weight.shape)
            weight.copy_(torch.from_numpy(values))
    except OSError as error:
        raise ModelError(f"Cannot read the model in {folder}: {error}.") from error
    except (ValueError, KeyError, TypeError, AttributeError, RuntimeError, SafetensorError) as error:
        raise ModelError(
            f"The model in {folder} is damaged, or from another version. Copy or train it again."
        ) from error
    return model.eval(), vocabulary


def _quantised(matrix: NDArray[np.float32], bits: int) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """The weights as packed whole numbers, and a scale for each row."""
    top = 2 ** (bits - 1) - 1
    scale = np.abs(matrix).max(1, keepdims=True).clip(1e-12) / top
    codes = (np.rint(matrix / scale) + top).astype(np.uint8).reshape(-1, 1)
    return np.packbits(np.unpackbits(codes, 1, count=bits, bitorder="little")), scale


def _restored(
    packed: NDArray[np.uint8], scale: NDArray[np.float32], bits: int, shape: tuple[int, ...]
) -> NDArray[np.float32]:
    digits = np.unpackbits(packed)[: math.prod(shape) * bits].reshape(*shape, bits)
    codes = np.packbits(digits, 2, bitorder="little")[..., 0].astype(np.float32)
    restored: NDArray[np.float32] = (codes - np.float32(2 ** (bits - 1) - 1)) * scale
    return restored
