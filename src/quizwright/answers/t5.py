"""Section 4.1 of Vachev et al.: T5-small, fine-tuned to read a passage and write one answer."""

from collections.abc import Sequence
from itertools import batched
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoTokenizer, T5ForConditionalGeneration

from quizwright.answers.base import Answer
from quizwright.document import Document
from quizwright.errors import ModelError
from quizwright.text import find_phrase

SOURCE_TOKENS, TARGET_TOKENS = 300, 24
_BATCH = 16


def load_t5(name: str | Path) -> tuple[Any, Any]:
    """A model and its tokenizer, from a folder or from the Hugging Face hub."""
    try:
        model = T5ForConditionalGeneration.from_pretrained(name, use_safetensors=True)
        return model, AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"Cannot load the T5 model {name}: {cause}") from error


def encoded(tokenizer: Any, texts: Sequence[str], tokens: int) -> Any:
    return tokenizer(list(texts), max_length=tokens, truncation=True, padding=True, return_tensors="pt")


class T5Answers:
    """At most one candidate a passage, and none where T5 writes words that the passage lacks."""

    def __init__(self, folder: Path) -> None:
        self._model, self._tokenizer = load_t5(folder)

    def rank(self, document: Document, count: int) -> list[list[Answer]]:
        texts = [passage.text for passage in document.passages]
        ranked = []
        for batch in batched(texts, _BATCH, strict=False):
            for text, (written, score) in zip(batch, self._write(batch), strict=True):
                match = find_phrase(written.strip(), text)
                ranked.append([Answer(match[0], *match.span(), score)][:count] if match else [])
        return ranked

    def _write(self, texts: Sequence[str]) -> list[tuple[str, float]]:
        """The greedy answer to each text, and its probability."""
        source = encoded(self._tokenizer, texts, SOURCE_TOKENS)
        output = self._model.generate(
            source.input_ids,
            attention_mask=source.attention_mask,
            max_new_tokens=TARGET_TOKENS,
            output_scores=True,
            return_dict_in_generate=True,
        )
        steps = self._model.compute_transition_scores(output.sequences, output.scores, normalize_logits=True)
        written = output.sequences[:, 1:] != self._tokenizer.pad_token_id
        scores = torch.where(written, steps, 0).sum(dim=1).exp().tolist()
        answers = self._tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
        return list(zip(answers, scores, strict=True))
