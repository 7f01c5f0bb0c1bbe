"""Tune Flan-T5 with a LoRA to write targets for a prompt."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional
from transformers import T5ForConditionalGeneration

from quizwright.runtime.spelling import Spelling
from quizwright.training.adapters import adapt, factors, start_from
from quizwright.training.loop import batches, fit

_FROZEN_ENCODER_LAYERS = 5


class Pair(NamedTuple):
    source: list[int]
    targets: list[list[int]]  # they share one pass of the encoder


def encoded(base: Path, examples: Sequence[tuple[str, Sequence[str]]]) -> list[Pair]:
    """Prompts and their targets as token ids, spelled as the runtime spells them."""
    tokenizer, pairs = Tokenizer.from_file(str(base / "tokenizer.json")), []
    for prompt, targets in examples:
        spelling = Spelling(tokenizer, prompt)
        source, *rest = (tokenizer.encode(text).ids for text in (spelling.text, *map(spelling.hide, targets)))
        pairs.append(Pair(source, rest))
    return pairs


def _padded(rows: Sequence[list[int]]) -> torch.Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids in rows], batch_first=True)


def tune(base: Path, pairs: Sequence[Pair], checkpoint: Path, output: Path, start: Path | None) -> None:
    """One pass over the pairs, which needs no dropout. `start` is an adapter to go on from."""
    torch.manual_seed(0)
    model = T5ForConditionalGeneration.from_pretrained(base, attn_implementation="eager")
    adapters = adapt(model.eval(), _FROZEN_ENCODER_LAYERS)
    if start:
        start_from(adapters, start)

    def loss(batch: list[Pair]) -> torch.Tensor:
        sources = _padded([pair.source for pair in batch])
        targets = _padded([target for pair in batch for target in pair.targets])
        rows, mask = torch.repeat_interleave(torch.tensor([len(p.targets) for p in batch])), sources != 0
        decoded = model.decoder(
            functional.pad(targets[:, :-1], (1, 0)),
            encoder_hidden_states=model.encoder(sources, attention_mask=mask).last_hidden_state[rows],
            encoder_attention_mask=mask[rows],
            use_cache=False,
        )
        return functional.cross_entropy(
            model.lm_head(decoded.last_hidden_state[targets != 0]), targets[targets != 0]
        )

    # Bands of target length, then source length within each.
    schedule = batches(pairs, lambda pair: max(map(len, pair.targets)) // 4 * 1000 + len(pair.source), 10, 0)
    fit(model, loss, schedule, [([p for p in model.parameters() if p.requires_grad], 2e-3)], checkpoint)
    save_file(factors(adapters), output)
