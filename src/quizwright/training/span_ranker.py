"""Train the span ranker: SQuAD's answers and OpenStax's terms first, then the keys worth asking."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer

from quizwright.answers.windows import MAX_SPAN, Window, windows
from quizwright.training.adapters import steps
from quizwright.training.corpora import Row, held_out, rows
from quizwright.training.labels import LabelledText
from quizwright.training.loop import batches, fit
from quizwright.training.phrase_kinds import phrase_kinds
from quizwright.training.span_model import Cell, Labelled, SpanModel

Range = tuple[int, int]
Passage = tuple[
    str, dict[str, list[Range]]
]  # a text, and the character ranges that are positive for each head


def _squad(data: Path) -> Iterator[Passage]:
    for row in rows(data, "squad", "train"):
        if not held_out(row["title"]):
            yield row["context"], {"squad": [_trimmed(question["answers"][0]) for question in row["qas"]]}


def _trimmed(answer: Row) -> Range:
    """Without an article or a full stop, so that one answer's chance is not split between its spellings."""
    text, start = answer["text"].rstrip(" .,"), answer["answer_start"]
    return start + len(text) - len(re.sub(r"^(?:[Aa]n?|[Tt]he) ", "", text)), start + len(text)


def _openstax(data: Path) -> Iterator[Passage]:
    """Paragraphs, with the first mention of each key term and of each short key of a review question."""
    for row in rows(data, "openstax", "train"):
        if held_out(row["title"]) or not row["key_terms"]:
            continue
        keys = [
            options["ABCDE".index(key)] for options, key in zip(row["options"], row["answers"], strict=True)
        ]
        terms = [entry["term"] for entry in row["key_terms"]] + [key for key in keys if len(key.split()) < 4]
        unseen = {re.sub(r"^(?:an?|the) | \(.*\)", "", term).lower() for term in terms}
        for text in row["article"].split("\n\n"):
            if len(text.split()) > 15:
                found = {t: m for t in unseen if (m := re.search(rf"\b{re.escape(t)}(?:e?s)?\b", text, re.I))}
                unseen -= found.keys()
                yield text, {"term": sorted(match.span() for match in found.values())}


def _cells(window: Window, ranges: Iterable[Range]) -> dict[Range, Cell]:
    firsts = {int(start): index for index, start in enumerate(window.starts)}
    lasts = {int(end): index for index, end in enumerate(window.ends)}
    cells = {(s, e): (firsts[s], lasts[e] - firsts[s]) for s, e in ranges if s in firsts and e in lasts}
    return {span: cell for span, cell in cells.items() if 0 <= cell[1] < MAX_SPAN and window.valid[cell]}


def _labelled(tokenizer: Tokenizer, passages: list[Passage], parsed: int, cache: Path) -> list[Labelled]:
    """The passages' windows. The first `parsed` passages get phrase kinds too."""
    if not cache.exists():
        cache.write_text(json.dumps(list(phrase_kinds(text for text, _ in passages[:parsed]))))
    parses = json.loads(cache.read_text())
    examples = []
    for index, (text, heads) in enumerate(passages):
        kinds = {(start, end): kind for start, end, kind in parses[index]} if index < parsed else {}
        for window in windows(tokenizer, text):
            positives = {head: list(_cells(window, ranges).values()) for head, ranges in heads.items()}
            labels = {cell: kinds[span] for span, cell in _cells(window, kinds).items()}
            examples.append(Labelled(window, positives, labels))
    return examples


def _fit(model: SpanModel, epochs: list[list[Labelled]], rate: float, checkpoint: Path) -> None:
    schedule = [
        batch
        for seed, epoch in enumerate(epochs)
        for batch in batches(epoch, lambda example: len(example.window.ids), 8, seed)
    ]
    rates = [
        ([p for p in model.encoder.parameters() if p.requires_grad], rate),
        ([*model.head.parameters()], 2e-3),
    ]
    fit(model, model.loss, schedule, rates, checkpoint)


def _written(texts: list[LabelledText]) -> Iterator[Passage]:
    """Every passage, those with nothing to ask included."""
    for text in texts:
        for index, passage in enumerate(text.document.passages):
            keys = {
                (q.span.start, q.span.end): q.completion for q in text.questions if q.span.passage == index
            }
            yield passage.text, {"concept": list(keys), "completion": [key for key in keys if keys[key]]}


def train_spans(
    base: Path, data: Path, texts: list[LabelledText], work: Path, output: Path, paragraphs: int
) -> None:
    torch.manual_seed(0)
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    rng = random.Random(0)
    squad, textbook = list(_squad(data)), list(_openstax(data))
    passages = rng.sample(squad, min(paragraphs, len(squad))) + rng.sample(textbook, min(3000, len(textbook)))
    rng.shuffle(passages)
    general = _labelled(tokenizer, passages, 7000, work / "kinds-1.json")
    model = SpanModel(str(base))
    _fit(model, [general, general], 1.5e-4, work / "spans-1.pt")

    # The second stage mixes in more of the first stage's tasks, so that their heads keep working.
    written = list(_written(texts))
    rng.shuffle(written)
    again = rng.sample(squad, min(2000, len(squad))) + rng.sample(textbook, min(800, len(textbook)))
    mixed = _labelled(tokenizer, written + again, 4000, work / "kinds-2.json")
    _fit(
        model,
        [[example for example in mixed if "concept" in example.positives], mixed],
        8e-5,
        work / "spans-2.pt",
    )
    head = {f"head.{name}": weight for name, weight in model.head.state_dict().items()}
    save_file(head | steps(model.encoder, base), output)
