"""The whole pipeline, on the real models."""

import json
import subprocess
import sys
import textwrap
from collections import Counter
from dataclasses import replace

import pytest
from click.testing import CliRunner

from quizwright import Document, QuizMaker, QuizwrightError, read
from quizwright.answers import Answer
from quizwright.authoring import Request
from quizwright.checks.rules import form_flaws
from quizwright.cli import main
from quizwright.document import Passage, Span
from quizwright.facts import fact_at
from quizwright.quiz import BLANK, TYPES, Evidence, Question
from quizwright.readers import read_bytes, read_text
from quizwright.stems.base import Draft


@pytest.fixture(scope="module")
def document(example):
    return read(example)


@pytest.fixture(scope="module")
def quiz(maker, document):
    return maker.make(document, 8)


@pytest.fixture(scope="module")
def fast():
    return QuizMaker.load("fast")


def run(*arguments, **options):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **options)


def test_each_question_is_sound_in_form_and_carries_its_evidence(quiz, document):
    passages = {passage.location: passage.text for passage in document.passages}
    assert len(quiz.questions) == 8
    assert not quiz.notes
    for question in quiz.questions:
        assert len(set(question.options)) == 4
        assert form_flaws(question) == []
        assert question.evidence.text in passages[question.evidence.location]
        assert question.answer.lower() in question.evidence.text.lower()


def test_the_quiz_is_spread_balanced_and_free_of_repeats(quiz):
    questions = quiz.questions
    assert len({q.answer.lower() for q in questions}) == len({q.evidence.text for q in questions}) == 8
    assert Counter(q.options.index(q.answer) for q in questions) == {0: 2, 1: 2, 2: 2, 3: 2}
    assert len({q.evidence.location for q in questions}) >= 4
    assert sum(q.stem.endswith("?") for q in questions) >= 3


def test_the_same_seed_gives_the_same_quiz(maker, fast, document):
    assert maker.make(document, 2, seed=3) == maker.make(document, 2, seed=3)
    assert fast.make(document, 5, seed=1) != fast.make(document, 5, seed=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_wrapping_and_encoding_change_nothing(fast, example, encoding):
    text = example.read_text().replace("'", "’")
    wrapped = "\n\n".join(textwrap.fill(part, 60) for part in text.split("\n\n")).replace("\n", "\r\n")
    clean, saved = read_bytes(text.encode(), "a.txt"), read_bytes(wrapped.encode(encoding), "a.txt")
    assert fast.make(saved, 4) == fast.make(clean, 4)


def test_a_short_text_gives_fewer_and_says_so(maker):
    short = maker.make(read_text("The Eiffel Tower was completed in 1889. It is made of wrought iron."), 10)
    assert 1 <= len(short.questions) <= 2
    assert "no more" in short.notes[0]


def test_symbols_are_spelled_as_in_the_source(maker):
    text = "The composer Leoš Janáček was born in 1854. A cell of Saccharomyces holds 2 µg of H₂O."
    question = maker.ask(read_text(text), Span(0, text.index("1854"), text.index("1854") + 4))
    assert "Leoš Janáček" in question.stem
    assert question.answer == "1854"


def test_questions_come_from_the_far_end_of_a_long_text(fast, document):
    filler = (
        Passage("We will come back to all of this later on, when there is more time for it. " * 5),
    ) * 60
    long = Document("", (*document.passages[:2], *filler, *document.passages[3:]))
    places = {question.evidence.location for question in fast.make(long, 6).questions}
    assert places & {passage.location for passage in document.passages[:2]}
    assert places & {passage.location for passage in document.passages[3:]}


def test_a_table_row_gets_distractors_only_from_rows_that_differ(fast):
    rows = [("Basalt", "Igneous"), ("Granite", "Igneous"), ("Shale", "Sedimentary"), ("Slate", "Metamorphic")]
    table = Document("", tuple(Passage(f"Rock: {rock}; Type: {kind}") for rock, kind in rows))
    desk = fast.pipeline.open(table, range(4), Request())
    [trial] = desk.trials([Draft(fact_at(table, Span(0, 6, 12)), "Which rock is igneous?")], 9)
    assert {candidate.text for candidate in trial.shortlist.candidates} == {"Shale", "Slate"}


def test_the_distractors_command(example, tmp_path):
    items = [
        ("Which dark rock makes up the ocean floor?", "Basalt"),
        ("Why does magma rise?", "it is less dense"),
    ]
    lines = [
        json.dumps({"text": example.read_text(), "question": stem, "answer": key}) for stem, key in items
    ]
    (path := tmp_path / "items.jsonl").write_text("\n".join(lines))
    rocks, reasons = (
        json.loads(line)["distractors"] for line in run("distractors", path).stdout.splitlines()
    )
    assert len({"Basalt", *rocks}) == len({"it is less dense", *reasons}) == 4
    assert {"Granite", "Obsidian", "Pumice"} & set(rocks)


def test_every_type(maker, document):
    questions = {
        question.type: question for question in maker.make(document, 4, types=TYPES, options=3).questions
    }
    assert set(questions) == set(TYPES)
    assert len(questions["multiple-choice"].options) == 3
    assert BLANK in questions["cloze"].stem
    assert questions["short-answer"].stem.endswith("?")


def test_only_true_statements_are_the_texts_own(fast, document):
    questions = fast.make(document, 6, types=["true-false"]).questions
    assert {question.answer for question in questions} == {"True", "False"}
    assert all((q.stem[1:] in q.evidence.text) == (q.answer == "True") for q in questions)


def test_steering(fast, document):
    first = fast.make(document, 3, keys=["obsidian", "quasar"])
    assert "obsidian" in [question.answer.lower() for question in first.questions]
    assert "“quasar” does not stand in the text." in first.notes
    more = fast.make(document, 3, existing=first.questions)
    assert not {q.evidence for q in more.questions} & {q.evidence for q in first.questions}
    assert all(
        "Where" in q.evidence.location for q in fast.make(document, 2, topic="plate boundaries").questions
    )
    with pytest.raises(QuizwrightError, match="does not seem to cover"):
        fast.make(document, 2, topic="baroque opera")


def test_check_finds_a_wrong_key_and_a_second_right_option(maker, document):
    options = ("lava", "basalt", "ash", "pumice")
    sound = Question("q", "multiple-choice", "What is molten rock at the surface called?", options, "lava")
    cones = ("stratovolcanoes", "composite volcanoes", "shield volcanoes", "cinder cones")
    doubled = Question("q", "multiple-choice", "Which are built of layers of lava and ash?", cones, cones[0])
    invented = replace(sound, evidence=Evidence("Lava is cold."))
    found = maker.check([sound, replace(sound, answer="pumice"), doubled, invented], document)
    assert [[flaw.code for flaw in flaws] for flaws in found] == [
        [],
        ["wrong-key"],
        ["also-right"],
        ["unsupported"],
    ]


def test_the_command_reads_standard_input_saves_and_checks(example, tmp_path):
    path = tmp_path / "quiz.json"
    assert run("make", "-", "-n", 2, "--model", "fast", "-o", path, input=example.read_bytes()).exit_code == 0
    saved = path.read_text()
    assert "already exists" in run("make", example, "-o", path).stderr
    assert path.read_text() == saved
    longer = run("make", example, "-n", 2, "--model", "fast", "--add-to", path, "--to", "json")
    assert json.loads(longer.stdout)["questions"][:2] == json.loads(saved)["questions"]
    assert "0 of 2" in run("check", path, "--source", example).stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "notes.txt"),
        (b" \n\t", "no text"),
        (bytes(range(256)) * 8, "notes.txt"),
        ("El Ebro es el río más caudaloso de España y desemboca en el mar.".encode(), "English only"),
        (b"That is all well and good. We might look at it again, or we might not.", "Nothing to ask"),
    ],
)
def test_bad_input_gets_one_line(maker, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "notes.txt").write_bytes(content)
    result = run("make", tmp_path / "notes.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert len(result.stderr.splitlines()) == 1
    assert cause in result.stderr


def test_help_imports_no_model_library():
    script = (
        "import sys; sys.modules.update(numpy=None, ctranslate2=None, lxml=None); import quizwright.__main__"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True
    )
    assert "make" in done.stdout


def test_the_hard_small_inputs(maker, shared):
    def made(name):
        return maker.make(read(shared / "inputs" / name))

    few = made("two-sentences.txt").questions
    assert 1 <= len(few) <= 2
    assert {question.answer for question in few} <= {"Graydon Hoare", "2015"}
    assert made("hard-wrapped.txt").questions
    assert all("rock" in q.evidence.text.lower() for q in made("tagged-notes.md").questions)
    source = (shared / "inputs" / "symbols.txt").read_text(encoding="utf-8")
    assert all(q.answer in source and q.evidence.text in source for q in made("symbols.txt").questions)
    for name in ("nothing-to-ask.txt", "blank.txt", "polish.txt"):
        with pytest.raises(QuizwrightError):
            made(name)


def test_another_engines_keys_lose_their_article(fast):
    class Whole:
        def rank(self, document, count):
            return [[Answer("The Pacific Plate", 0, 17, 1.0)]]

    document = read_text("The Pacific Plate drifted over a hot spot in the mantle.")
    [lead] = replace(fast.pipeline, answers=Whole()).open(document, [0], Request()).leads()
    assert lead.span.text(document) == "Pacific Plate"
