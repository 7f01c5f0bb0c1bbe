import json
import shutil
from dataclasses import asdict

import pytest
from lxml import html

from quizwright.distractors.hierarchical import WEIGHTS

ITEM = {"text": "Tom keeps a farm. It has <b>goats</b>.", "question": "Is <i>it</i> big?", "answer": "Yes"}


@pytest.fixture
def lines(tmp_path):
    def lines(*values):
        path = tmp_path / "items.jsonl"
        path.write_text("".join(json.dumps(value) + "\n" for value in values))
        return path

    return lines


def test_a_line_comes_out_for_each_line_in_order(run, lines, trained, lessons):
    french = ITEM | {
        "text": "Les chèvres mangent beaucoup d'herbe dans les prés pendant toute la journée. " * 5
    }
    result = run("distractors", lines(french, *map(asdict, lessons)), "--engine", trained, "-n", 1)
    skipped, *found = (json.loads(line)["distractors"] for line in result.stdout.splitlines())
    assert skipped == []
    assert "line 1 does not seem to be in English" in result.stderr
    assert all(text in taught for [text], taught in zip(found, lessons.values(), strict=True))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (ITEM | {"answer": " "}, '"answer" is blank'),
        ({"text": "A farm."}, '"question" is missing'),
        (ITEM | {"text": "a " * 150_000}, '"text" is over the limit'),
    ],
)
def test_a_bad_line_is_named_before_any_model_loads(run, lines, bad, message):
    result = run("distractors", lines(ITEM, bad), "--engine", "nowhere")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"line 2: {message}" in result.stderr


def test_a_damaged_model_is_named(run, lines, trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "model")
    (folder / WEIGHTS).write_bytes(b"cut short")
    assert "is damaged" in run("distractors", lines(ITEM), "--engine", folder).stderr


def test_static_attention_is_drawn(run, lines, trained, tmp_path):
    page, items = tmp_path / "attention.html", lines(ITEM, ITEM | {"answer": "No"})
    assert "needs --engine FOLDER" in run("distractors", items, "--attention", page).stderr
    assert run("distractors", items, "--engine", trained, "--attention", page).exit_code == 0
    tree = html.parse(page)
    assert not tree.xpath("//b | //i")
    for column in (2, 3):
        weights = [float(cell.text_content()) for cell in tree.xpath(f"//td[{column}]")]
        assert (len(weights), sum(weights)) == (2, pytest.approx(1, abs=0.02))
    assert "already exists" in run("distractors", items, "--engine", trained, "--attention", page).stderr


def test_train_then_evaluate(run, race, lines, tmp_path):
    folder = tmp_path / "model"
    train = ("train", "hierarchical", "--data", race, "-o", folder, "--model", "seq2seq", "--steps", 2)
    train += ("--spacy-vectors", "en_core_web_md")
    assert ["#", "Train", "samples", "6", "96501"] in map(str.split, run(*train).stdout.splitlines())
    assert "non-commercial" in (folder / "README.md").read_text()
    assert "already exists" in run(*train).stderr
    drawn = run("distractors", lines(ITEM), "--engine", folder, "--attention", tmp_path / "a.html")
    assert "no static attention" in drawn.stderr
    table = run("eval", "distractors", "--data", race, "--engine", folder, "--limit", 2, "--no-check").stdout
    assert "2 of 3 questions" in table
    assert "27.32" in table


def test_write_a_sheet_then_score_it(run, race, trained, tmp_path):
    sheet = tmp_path / "sheet.txt"
    run("eval", "distractor-sheet", "write", "--data", race, "--engine", trained, "-o", sheet)
    sheet.write_text(sheet.read_text("utf-8").replace("Choice 2: ", "Choice 2: a and b"), "utf-8")
    table = run("eval", "distractor-sheet", "score", tmp_path / "sheet.key.json", sheet).stdout
    assert ["Human", "1", "1"] in map(str.split, table.splitlines())
