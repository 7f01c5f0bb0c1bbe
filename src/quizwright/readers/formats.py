"""Which reader a file needs. Each reader, and so its library, is imported only when it is used."""

import re

from quizwright.errors import DocumentError, QuizwrightError
from quizwright.readers import limits, plain, transcript
from quizwright.readers.blocks import Outline
from quizwright.readers.cleaning import clean_lines
from quizwright.readers.encoding import decode

_BINARY = {
    ".pdf": "PDF",
    ".docx": "Word file",
    ".pptx": "PowerPoint file",
    ".odt": "ODT file",
    ".epub": "EPUB",
}
_MARKDOWN, _HTML, _CAPTIONS = (".md", ".markdown"), (".html", ".htm", ".xhtml"), (".srt", ".vtt")
SUFFIXES = (".txt", *_MARKDOWN, *_HTML, *_BINARY, *_CAPTIONS)

# Formats that would pass for text, or that deserve a remedy of their own.
_UNSUPPORTED = {
    "Save it as .docx": (".doc", ".rtf", ".pages"),
    "Save it as .pptx": (".ppt", ".odp", ".key"),
    "Paste its table into a .docx file": (".xls", ".xlsx", ".ods", ".csv"),
    "Save it as PDF or plain text": (".json", ".jsonl", ".xml", ".ipynb", ".tex", ".mhtml", ".mht", ".mobi"),
    "Unpack it and name the folder": (".zip", ".gz", ".tar", ".7z", ".rar"),
    "Name its captions (.srt or .vtt) instead": (".mp3", ".mp4", ".m4a", ".wav", ".mov", ".webm", ".mkv"),
}
_PICTURES = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_LOOKS_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|h1|p)\b", re.IGNORECASE)
_LOOKS_MARKDOWN = re.compile(
    r"\A\s*---\s+\w+:|^#{1,6} \w|^```|^\|[ :]*---|\[\[\w[^\[\]\n]*\]\]", re.MULTILINE
)


def parse(content: bytes, name: str, suffix: str, pages: frozenset[int]) -> Outline:
    """Go by the content first, since a pipe has no name and a file may have the wrong one."""
    if not content:
        raise DocumentError(f"{name} is empty.")
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise limits.locked(name)
        raise DocumentError(f"{name} is in an old Office format. Save it as .docx or .pptx.")
    if content.startswith(b"{\\rtf"):
        suffix = ".rtf"
    for remedy, suffixes in _UNSUPPORTED.items():
        if suffix in suffixes:
            raise DocumentError(f"{name} is a {suffix} file, which is not supported. {remedy}.")
    if content.startswith(_PICTURES):
        from quizwright.readers import scans

        return scans.parse_picture(content, name)
    if content.startswith((b"%PDF-", b"PK\3\4")) or suffix in _BINARY:
        return _parse_binary(content, name, suffix, pages)
    limits.check_size(len(content), limits.TEXT_FILE_BYTES, name)
    return parse_text(decode(content, name), name, suffix)


def parse_text(text: str, name: str, suffix: str = "") -> Outline:
    if suffix in _HTML or (suffix not in _MARKDOWN and _LOOKS_HTML.match(text)):
        from quizwright.readers import webpage

        return webpage.parse(text, name)
    limits.check(len(text), limits.CHARACTERS, name, "characters")
    text = clean_lines(text)
    if suffix in _CAPTIONS or any(map(transcript.TIMING.match, text[:500].splitlines())):
        return transcript.parse(text, name)
    if suffix in _MARKDOWN or _LOOKS_MARKDOWN.search(text):
        from quizwright.readers import markdown

        return markdown.parse(text, name)
    return plain.parse(text)


def _parse_binary(content: bytes, name: str, suffix: str, pages: frozenset[int]) -> Outline:
    kind = _BINARY.get(suffix, "document")
    try:
        if content.startswith(b"PK"):
            return _parse_archive(content, name)
        if b"%PDF-" in content[:1024]:
            from quizwright.readers import pdf

            return pdf.parse(content, name, pages)
    except QuizwrightError, ImportError, MemoryError:
        raise
    except RecursionError as error:
        raise DocumentError(f"{name} is over the limit of {limits.NESTING} levels of nesting.") from error
    except Exception as error:  # the libraries meet damage with every kind of exception
        raise DocumentError(f"{name} is damaged or incomplete. Save or download it again.") from error
    raise DocumentError(f"{name} is damaged, or is not really a {kind}. Save or download it again.")


def _parse_archive(content: bytes, name: str) -> Outline:
    from quizwright.readers.archive import open_archive

    with open_archive(content, name) as archive:
        parts = archive.namelist()
        if any(part.startswith("word/") for part in parts):
            from quizwright.readers import word

            return word.parse(content, name)
        if any(part.startswith("ppt/") for part in parts):
            from quizwright.readers import slides

            return slides.parse(content, name)
        if "META-INF/container.xml" in parts:
            from quizwright.readers import epub

            return epub.parse(archive, name)
        if "mimetype" in parts and b"opendocument.text" in archive.open("mimetype").read(100):
            from quizwright.readers import opendocument

            return opendocument.parse(archive, name)
    raise DocumentError(f"{name} is an archive, but not a .docx, .pptx, .odt or .epub document.")
