"""Batched int8 inference on CTranslate2."""

import logging
import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import Any

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from quizwright.errors import ModelError
from quizwright.runtime.cache import folder_of, prepare
from quizwright.runtime.catalogue import Build
from quizwright.runtime.spelling import Spelling

Floats = NDArray[np.float32]
log = logging.getLogger(__name__)

_CORES = os.process_cpu_count() or 1
# Workers with a batch each beat threads that share one, until the batches get too small.
_WORKERS = min(_CORES, 4)
# Fixed, and not by the number of workers: padding shifts int8 results, and a seed must give one quiz.
_BATCH_TOKENS = 320
_LONGEST_SOURCE, _LONGEST_BRANCH = 512, 16  # tokens
_DECODING = {"disable_unk": True, "return_scores": True, "return_end_token": True}


def _load(kind: Any, build: Build, trial: Callable[[Any], object]) -> tuple[Any, Tokenizer]:
    prepare([build])
    folder = folder_of(build)
    try:
        model = _on_cuda(kind, str(folder), trial) or kind(
            str(folder), compute_type="int8", inter_threads=_WORKERS, intra_threads=_CORES // _WORKERS
        )
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # tokenizers raises a bare Exception
        raise ModelError(
            f"The model in {folder} is damaged ({error}). Delete that folder and run again."
        ) from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return model, tokenizer


def _on_cuda(kind: Any, folder: str, trial: Callable[[Any], object]) -> Any:
    if not ctranslate2.get_cuda_device_count():
        return None
    try:
        # T5 overflows in float16. A missing cuBLAS shows only at the first product, hence the trial.
        model = kind(folder, device="cuda", compute_type="int8_float32")
        trial(model)
    except (RuntimeError, ValueError) as error:
        log.debug("CUDA is not usable: %s", error)
        return None
    return model


def _run_all(run: Callable[[list[int]], Sequence[Any]], batches: list[list[int]]) -> list[Any]:
    """Run batches of indices on all workers, and give the results in the order of the indices."""
    with ThreadPoolExecutor(_WORKERS) as pool:
        results = dict(zip(chain(*batches), chain(*pool.map(run, batches)), strict=True))
    return [results[index] for index in range(len(results))]


def _by_length(lengths: Sequence[int]) -> list[list[int]]:
    """Small batches of inputs alike in length: little padding, and no worker left waiting."""
    tokens = min(_BATCH_TOKENS, max(64, sum(lengths) // 2))
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if not batches or (len(batches[-1]) + 1) * lengths[batches[-1][0]] > tokens:
            batches.append([])
        batches[-1].append(index)
    return batches


def _dealt(lengths: Sequence[int]) -> list[list[int]]:
    """Few batches of equal work, since a decoding step reads all the weights. Memory limits their size."""
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    hands = 2 * math.ceil(sum(lengths) / (6 * _BATCH_TOKENS))
    return [order[first::hands] for first in range(min(hands, len(order)))]


class Encoder:
    def __init__(self, build: Build) -> None:
        self._model, self.tokenizer = _load(
            ctranslate2.Encoder, build, lambda model: model.forward_batch([[1]])
        )

    def states(self, ids: Sequence[list[int]], types: Sequence[list[int]] | None = None) -> list[Floats]:
        """The last layer's state of each token of each input."""

        def run(batch: list[int]) -> list[Floats]:
            kinds = [types[index] for index in batch] if types else None
            output = self._model.forward_batch([ids[index] for index in batch], token_type_ids=kinds)
            states = np.array(output.last_hidden_state.to_device(ctranslate2.Device.cpu))
            return [row[: len(ids[index])] for row, index in zip(states, batch, strict=True)]

        return _run_all(run, _by_length([len(row) for row in ids]))

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text: the mean of its tokens' states."""
        ids = [encoding.ids[:128] for encoding in self.tokenizer.encode_batch(list(texts))]
        means = np.stack([states.mean(axis=0) for states in self.states(ids)])
        unit: Floats = means / np.linalg.norm(means, axis=1, keepdims=True)
        return unit


@dataclass(frozen=True)
class Generated:
    text: str
    log_probability: float  # mean for a token


class Generator:
    def __init__(self, build: Build) -> None:
        self._model, self.tokenizer = _load(
            ctranslate2.Translator,
            build,
            lambda model: model.translate_batch([["</s>"]], max_decoding_length=1),
        )

    def generate(self, prompts: Sequence[str], longest: int) -> list[Generated]:
        """Greedy outputs, spelled as in the prompts."""
        return [best for [best] in self.beams(prompts, longest, 1)]

    def beams(
        self, prompts: Sequence[str], longest: int, count: int, stop: str = ""
    ) -> list[list[Generated]]:
        """The likeliest outputs for each prompt, each up to and including `stop`."""
        spellings = [Spelling(self.tokenizer, prompt) for prompt in prompts]
        sources, ends = [self._source(spelling) for spelling in spellings], self._ends(stop)

        def run(batch: list[int]) -> list[list[Generated]]:
            results = self._model.translate_batch(
                [sources[index] for index in batch],
                beam_size=count,
                num_hypotheses=count,
                max_decoding_length=longest,
                end_token=ends,
                **_DECODING,
            )
            return [
                [
                    Generated(self._text(spellings[index], tokens), score)
                    for tokens, score in zip(result.hypotheses, result.scores, strict=True)
                ]
                for index, result in zip(batch, results, strict=True)
            ]

        return _run_all(run, _dealt([len(source) for source in sources]))

    def branches(
        self, prompts: Sequence[str], openings: Sequence[str], count: int, stop: str
    ) -> list[list[str]]:
        """Ways to go on from each opening up to `stop`, each with a different first token."""
        ends = self._ends(stop)

        def run(batch: list[int]) -> list[list[str]]:
            spelling = Spelling(self.tokenizer, prompts[batch[0]])
            opening = self.tokenizer.encode(spelling.hide(openings[batch[0]]), add_special_tokens=False)
            prefix = opening.tokens[:_LONGEST_SOURCE]
            [result] = self._model.translate_batch(
                [self._source(spelling)],
                target_prefix=[prefix],
                return_alternatives=True,
                num_hypotheses=count,
                max_decoding_length=len(prefix) + _LONGEST_BRANCH,
                end_token=ends,
                beam_size=1,
                **_DECODING,
            )
            return [[self._text(spelling, t[len(prefix) : -1]) for t in result.hypotheses if t[-1] in ends]]

        return _run_all(run, [[index] for index in range(len(prompts))])

    def _ends(self, stop: str) -> list[str]:
        return ["</s>", *self.tokenizer.encode(stop, add_special_tokens=False).tokens[-1:]]

    def _source(self, spelling: Spelling) -> list[str]:
        return self.tokenizer.encode(spelling.text).tokens[-_LONGEST_SOURCE:]

    def _text(self, spelling: Spelling, tokens: list[str]) -> str:
        ids = [self.tokenizer.token_to_id(token) or 0 for token in tokens]
        return spelling.restore(self.tokenizer.decode(ids)).strip()
