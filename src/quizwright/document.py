"""What a reader gives the pipeline: clean paragraphs that remember where they stand."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Passage:
    """One paragraph, bullet point or table row, on one line. Offsets elsewhere index `text`."""

    text: str
    source: str = ""  # a file's name without its folder, or an address
    location: str = ""  # as a person would say it: "page 3", "slide 7", "12:05", "Mitosis, paragraph 2"
    heading: str = ""  # the nearest heading or slide title above; headings are not passages themselves


@dataclass(frozen=True)
class Document:
    title: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True, order=True)
class Span:
    """The characters `start:end` of the document's passage number `passage`."""

    passage: int
    start: int
    end: int

    def text(self, document: Document) -> str:
        return document.passages[self.passage].text[self.start : self.end]

    def overlaps(self, other: Span) -> bool:
        return self.passage == other.passage and self.start < other.end and other.start < self.end
