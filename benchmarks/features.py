"""Time each feature through the library, the command and HTTP, on a small input and a large one.

python benchmarks/features.py TEXT DOCUMENTS

TEXT is a chapter in a plain file. Of each format in the folder DOCUMENTS, the smallest and the largest file
are read. The library and the server have their models loaded; the command's time includes loading them.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click
import httpx2
from serving import PATIENCE, served

from quizwright import Quiz, QuizMaker, QuizwrightError, export, read
from quizwright.answers import load_engine
from quizwright.distractors import Item
from quizwright.distractors.pooled import PooledDistractors
from quizwright.exporters import FORMATS
from quizwright.readers import SUFFIXES

Work = Callable[[], object]
Row = tuple[str, Work, Work | None, Work | None]  # a name, then the library, the command and HTTP


def command(*arguments: object) -> Work:
    line = [sys.executable, "-m", "quizwright", *map(str, arguments)]
    return partial(subprocess.run, line, check=True, capture_output=True)


class Bench:
    def __init__(self, text: Path, folder: Path, client: httpx2.Client) -> None:
        self.text, self.folder, self.client = text, folder, client
        self.maker = QuizMaker.load()
        self.quiz = self.maker.make(read(text), 10)

    def send(self, method: str, path: str, **content: object) -> httpx2.Response:
        return self.client.request(method, path, **content).raise_for_status()

    def upload(self, file: Path) -> str:
        """The answer comes once the file is read. The questions are not waited for."""
        view = self.send("POST", "/quizzes/upload", files={"file": (file.name, file.read_bytes())}).json()
        self.send("DELETE", f"/quizzes/{view['id']}/job")
        return f"/quizzes/{view['id']}"

    def settle(self) -> None:
        """A cancelled job ends its step first, and must not slow the next measurement."""
        views = [f"/quizzes/{listed['id']}" for listed in self.send("GET", "/quizzes").json()[:1]]
        while any((self.send("GET", view).json()["job"] or {}).get("state") == "stopping" for view in views):
            time.sleep(0.1)

    def sized(self, count: int) -> tuple[Quiz, Path, str]:
        """A quiz of so many questions, which differ in their stems: as a value, a file and an address."""
        questions = [
            replace(question, id=f"q{number}", stem=f"{number}. {question.stem}")
            for number, question in enumerate(islice(cycle(self.quiz.questions), count))
        ]
        quiz, file = replace(self.quiz, questions=tuple(questions)), self.folder / f"{count}.json"
        quiz.save(file, overwrite=True)
        view = self.send("POST", "/quizzes/import", files={"file": (file.name, file.read_bytes())}).json()
        return quiz, file, f"/quizzes/{view['id']}"

    def models(self) -> Iterator[Row]:
        ranker, text = load_engine(), self.text.read_text(encoding="utf-8")
        for times in (1, 20):
            file = self.folder / f"{times}.txt"
            # Each copy differs, because readers drop repeated lines as running heads.
            file.write_text("\n\n".join(text.replace(" the ", f" the {n} ") for n in range(times)), "utf-8")
            document, address = read(file), self.upload(file)
            pages = [f"{address}/answers?first={n}&count=20" for n in range(0, len(document.passages), 20)]
            yield (
                f"answers, {sum(len(passage.text.split()) for passage in document.passages):,} words",
                partial(ranker.rank, document, 10),
                command("answers", file),
                lambda pages=pages: [self.send("GET", page) for page in pages],
            )
        for count in (10, 100):
            quiz, file, address = self.sized(count)
            check = partial(self.send, "POST", f"{address}/check")
            yield f"check, {count}", partial(self.maker.check, quiz.questions), command("check", file), check
            items = [Item(text, question.stem, question.answer) for question in quiz.questions]
            lines = self.folder / "items.jsonl"
            lines.write_text("".join(json.dumps(asdict(item)) + "\n" for item in items))
            propose = partial(PooledDistractors(self.maker.pipeline).propose, items, 3)
            yield f"distractors, {count}", propose, command("distractors", lines), None

    def readers(self, documents: Path) -> Iterator[Row]:
        """No command only reads, so this one also finds answers."""
        files = sorted(documents.iterdir(), key=lambda file: file.stat().st_size)
        for suffix in SUFFIXES:
            alike = [file for file in files if file.suffix == suffix]
            for file in dict.fromkeys(alike[:1] + alike[-1:]):
                name = f"read {suffix}, {file.stat().st_size // 1000:,} kB"
                yield name, partial(read, file), command("answers", file), partial(self.upload, file)

    def exports(self) -> Iterator[Row]:
        for count in (10, 1000):
            quiz, file, address = self.sized(count)
            for name, format in FORMATS.items():
                output = self.folder / f"out{format.extension}"
                yield (
                    f"export {name}, {count}",
                    partial(export, quiz, output, name, overwrite=True),
                    command("export", file, "--to", name, "-o", output, "--force"),
                    partial(self.send, "GET", f"{address}/export?format={name}"),
                )

    def seconds(self, work: Work | None) -> str:
        if work is None:
            return "-"
        self.settle()
        start = time.perf_counter()
        try:
            work()
        except QuizwrightError, subprocess.CalledProcessError, httpx2.HTTPStatusError:
            return "refused"
        return f"{time.perf_counter() - start:.2f}"


@click.command(help=__doc__)
@click.argument("text", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("documents", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--part", type=click.Choice(["models", "readers", "exports"]), help="Only this.")
def main(text: Path, documents: Path, part: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder, served("default") as port:
        client = httpx2.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=PATIENCE, trust_env=False)
        bench = Bench(text, Path(folder), client)
        parts = {"models": bench.models(), "readers": bench.readers(documents), "exports": bench.exports()}
        print(f"{'Seconds':30}{'library':>9}{'command':>9}{'HTTP':>9}")
        for rows in [parts[part]] if part else parts.values():
            for name, *works in rows:
                print(f"{name:30}", *(f"{bench.seconds(work):>9}" for work in works), sep="", flush=True)


if __name__ == "__main__":
    main()
