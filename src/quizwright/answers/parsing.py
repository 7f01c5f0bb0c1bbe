"""spaCy's parse, on which Vachev et al.'s system and its baselines are built."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from quizwright.answers.base import Answer
from quizwright.document import Document, Passage
from quizwright.errors import ModelError

if TYPE_CHECKING:  # imported on use, so that the other engines can be evaluated without spaCy
    from spacy.language import Language
    from spacy.tokens import Doc, Span

_MODEL = "en_core_web_md"
# The parser's memory grows with its input, so a long passage goes in pieces, cut between sentences or words.
_PIECE = re.compile(r".{1,5000}(?:\Z|[.!?]\s+)|.{1,5000}\s|.{1,5000}", re.DOTALL)


@cache
def parser() -> Language:
    import spacy

    try:
        return spacy.load(_MODEL, exclude=["lemmatizer"])
    except OSError as error:
        raise ModelError(
            f"spaCy's model {_MODEL} is not installed. Run: python -m spacy download {_MODEL}"
        ) from error


def parse(document: Document) -> list[Doc]:
    """A parse of each passage, with the passage's own offsets."""
    from spacy.tokens import Doc

    # Line breaks and tabs mislead the parser. A space for each keeps the offsets.
    pieces = [_PIECE.findall(re.sub(r"\s", " ", passage.text)) or [""] for passage in document.passages]
    parsed = parser().pipe((piece for passage in pieces for piece in passage), batch_size=32)
    groups = (list(islice(parsed, len(passage))) for passage in pieces)
    # spaCy's type stub lacks `exclude`.
    return [Doc.from_docs(group, ensure_whitespace=False, exclude=["tensor"]) for group in groups]  # type: ignore[call-arg]


def as_answer(passage: Passage, span: Span, score: float) -> Answer:
    """The span in the passage's own characters, without the spaces that spaCy may keep at its ends."""
    text = passage.text[span.start_char : span.end_char].lstrip()
    start, text = span.end_char - len(text), text.rstrip()
    return Answer(text, start, start + len(text), score)


class ParsingEngine(ABC):
    """An engine that works from the parse, so that an evaluation of several need parse only once."""

    def __init__(self) -> None:
        parser()  # a missing model is reported before any other work

    def rank(self, document: Document, count: int) -> list[list[Answer]]:
        return self.rank_parsed(document, parse(document), count)

    @abstractmethod
    def rank_parsed(self, document: Document, parses: Sequence[Doc], count: int) -> list[list[Answer]]:
        """As `rank`, given `parse(document)`."""
