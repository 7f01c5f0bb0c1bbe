"""The documents of a collection, each as a job that has not been parsed yet."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from quizwright.document import Document
from quizwright.errors import DocumentError
from quizwright.readers import files_in, limits, read, read_bytes, read_text


@dataclass(frozen=True)
class Job:
    id: str  # a file's path inside the folder, or a line's number
    read: Callable[[], Document]
    path: Path | None = None

    def packed(self) -> Job:
        """The same job with its file's bytes inside, for a machine that lacks the file."""
        if self.path is None:
            return self
        try:
            limits.check_size(self.path.stat().st_size, limits.FILE_BYTES, self.path.name)
            return Job(self.id, partial(read_bytes, self.path.read_bytes(), self.path.name))
        except DocumentError as error:
            return Job(self.id, partial(_refuse, str(error)))
        except OSError as error:
            return Job(self.id, partial(_refuse, f"Cannot read {self.path}: {error.strerror}."))


def jobs_in(collection: Path) -> Iterator[Job]:
    """The files of a folder, or the lines of a JSON Lines file."""
    if collection.is_dir():
        for path in files_in(collection, limits.COLLECTION_FILES):
            yield Job(path.relative_to(collection).as_posix(), partial(read, path), path)
        return
    with collection.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield Job(str(number), partial(_document_on, line))


def _document_on(line: bytes) -> Document:
    try:
        given = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise DocumentError(f"The line is not valid JSON in UTF-8: {error}.") from error
    if not isinstance(given, dict) or not isinstance(given.get("text"), str):
        raise DocumentError('The line must be an object such as {"text": "...", "title": "..."}.')
    return read_text(given["text"], str(given.get("title") or ""))


def _refuse(reason: str) -> Document:
    raise DocumentError(reason)
