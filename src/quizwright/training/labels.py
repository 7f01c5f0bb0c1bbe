"""The model-labelled examples under labels/, joined to the texts that they point into."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quizwright.document import Document, Passage, Span
from quizwright.quiz import Question
from quizwright.text import find_phrase
from quizwright.training.corpora import Row, json_lines, rows

_NOT_PLAIN = ("not", "except", "above", "both", "neither", "false")


@dataclass(frozen=True)
class Written:
    """A question that a large model wrote for a key in a text."""

    span: Span
    stem: str
    distractors: list[str]
    completion: bool  # the sentence with the key blanked would be a sound stem too


@dataclass(frozen=True)
class LabelledText:
    name: str
    document: Document
    questions: list[Written]


@cache
def articles(data: Path, name: str) -> dict[str, tuple[str, list[str]]]:
    """The title and paragraphs of each training article of a set, by id."""
    found = rows(data, name, "test" if name == "belebele" else "train")  # Belebele has that one split
    if name == "squad":
        paragraphs = defaultdict(list)
        for row in found:
            paragraphs[row["title"]].append(row["context"])
        return {title: (title.replace("_", " "), texts) for title, texts in paragraphs.items()}
    if name == "fairytaleqa":
        return {
            r["id"]: (r["id"].replace("-", " ").title(), [s["text"] for s in r["sections"]]) for r in found
        }
    return {row["id"]: (row.get("title", ""), row["article"].split("\n\n")) for row in found}


def document_of(title: str, paragraphs: list[str]) -> Document:
    passages, heading = [], ""
    for text in (" ".join(paragraph.split()) for paragraph in paragraphs):
        if len(text.split()) < 12 and text[-1:].isalnum():
            heading = text
        elif text:
            passages.append(Passage(text, heading=heading))
    return Document(title, tuple(passages))


def section_document(section: Row) -> Document:
    return document_of(section["title"], section["article"].split("\n\n"))


def authors_questions(section: Row) -> dict[int, Question]:
    """By their number in the section, less the negated ones and those with "all of the above"."""
    given = zip(section["questions"], section["options"], section["answers"], strict=True)
    return {
        number: Question("q", "multiple-choice", stem, tuple(options), options["ABCDE".index(letter)])
        for number, (stem, options, letter) in enumerate(given)
        if not any(find_phrase(word, " ".join([stem, *options])) for word in _NOT_PLAIN)
    }


def excerpt(data: Path, row: Row) -> Document:
    """The text that a row of labels stands for: its own, or a run of a public article's paragraphs."""
    if "passages" in row:
        return Document(
            row["title"], tuple(Passage(text, heading=heading) for heading, text in row["passages"])
        )
    title, paragraphs = articles(data, row["set"])[row["id"]]
    return document_of(title, paragraphs[slice(*row["paragraphs"])])


def written_questions(data: Path, labels: Path) -> list[LabelledText]:
    return [
        LabelledText(
            row["name"],
            excerpt(data, row),
            [
                Written(Span(*q["key"]), q["stem"], q["distractors"], q["completion"])
                for q in row["questions"]
            ],
        )
        for row in json_lines(labels / "questions.jsonl.gz")
    ]
