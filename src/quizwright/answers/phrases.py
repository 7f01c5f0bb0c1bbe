"""Section 3.1 of Vachev et al.: the phrases of a paragraph that may become answers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from quizwright.answers.normalising import normalised

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_CONNECTORS = ("and", "of", "or")
_MOST_JOINED = 6  # chunks; without a limit, a long list would yield quadratically many phrases


def is_content(token: Token) -> bool:
    return not (token.is_stop or token.is_punct or token.is_space)


def chunks(parse: Doc) -> Iterator[Span]:
    """Noun chunks, and each run of them with only a connector between: "a place of prayer and reflection"."""
    run: list[Span] = []
    for chunk in parse.noun_chunks:
        connected = run and parse[run[-1].end : chunk.start].text.lower() in _CONNECTORS
        run = [*run, chunk][-_MOST_JOINED:] if connected else [chunk]
        for first in run:
            yield parse[first.start : chunk.end]


def phrases(parse: Doc) -> list[Span]:
    """Named entities, chunks, and the single words outside them, in order. Entities keep their label."""
    found = {(span.start, span.end): span for span in (*chunks(parse), *parse.ents)}
    covered = {index for start, end in found for index in range(start, end)}
    for token in parse:
        if token.i not in covered and is_content(token):
            found[token.i, token.i + 1] = parse[token.i : token.i + 1]
    return [found[bounds] for bounds in sorted(found) if normalised(found[bounds].text)]
