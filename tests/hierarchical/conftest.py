import json
import random
from dataclasses import replace
from importlib.util import find_spec

import pytest

from quizwright.distractors import Item

if not all(map(find_spec, ("torch", "spacy", "sacrebleu", "rouge_score"))):
    collect_ignore_glob = ["test_*.py"]  # these need the research extra

FARM = (
    "Tom keeps a farm in Kent. It has goats.\nEach farm day, Tom feeds farm goats. Farm goats eat farm hay."
)
SHIP = "Ann sails a ship. The ship carries tea to Peru. Her ship is a fast ship, and the ship crew loves tea."
LESSONS = {
    Item(FARM, "What does Tom keep?", "A farm."): ["A ship in Kent.", "Tea, not goats!"],
    Item(FARM, "The goats like  _  .", "the farm"): ["Tom's fast crew"],
    Item(SHIP, "What does Ann sail?", "A ship."): ["She doesn't sail."],
    # The same question and answer again: only the article tells these two apart.
    Item(SHIP, "The goats like  _  .", "the farm"): ["tea from Peru"],
}


@pytest.fixture(scope="session")
def lessons():
    return LESSONS


@pytest.fixture(scope="session")
def examples():
    from quizwright.distractors.hierarchical.batch import Problem
    from quizwright.distractors.hierarchical.tokens import tokenise, tokenise_article, tokenise_question
    from quizwright.training.race import Example

    def problem(item, wrong):
        asked = tokenise_article(item.text), tokenise_question(item.question), tokenise(item.answer)
        return Problem(*asked, tuple(map(tokenise, wrong)))

    return [Example(item, problem(item, wrong)) for item, wrong in LESSONS.items()]


@pytest.fixture(scope="session")
def problems(examples):
    return [example.problem for example in examples]


@pytest.fixture(scope="session")
def glove(tmp_path_factory, problems):
    texts = [text for p in problems for text in (*p.article, p.question, p.answer, *p.distractors)]
    words, rng = sorted({token.lower() for text in texts for token in text}), random.Random(0)
    path = tmp_path_factory.mktemp("vectors") / "glove.txt"
    path.write_text(
        "".join(f"{word} {' '.join(str(rng.gauss(0, 1)) for _ in range(12))}\n" for word in words)
    )
    return path


@pytest.fixture(scope="session")
def tiny():
    from quizwright.training.hierarchical import RECIPES

    return replace(RECIPES["short"], hidden=32, rate=0.02, steps=240, checks=4, bfloat16=False)


@pytest.fixture(scope="session")
def trained(tmp_path_factory, problems, glove, tiny):
    """The folder of a tiny model that has learnt the lessons by heart."""
    from quizwright.training.hierarchical import train_hierarchical

    folder = tmp_path_factory.mktemp("model")
    train_hierarchical("full", tiny, problems, problems, folder, vectors=glove)
    return folder


@pytest.fixture
def race(tmp_path):
    """A data folder with one article in each split, laid out as RACE's official download is."""
    pytest.importorskip("en_core_web_md")
    options = ["A ship", "A big farm", "Tom and the goats", "Tea"]
    questions = ["What does Ann keep?", "Ann has   _  .", "Ann likes _", "_ is big.", "Ann keeps _ in Kent."]
    row = {"article": FARM, "questions": questions, "options": [options] * 5, "answers": ["A"] * 5}
    for split in ("train", "dev", "test"):
        folder = tmp_path / "data" / "RACE" / split / "high"
        folder.mkdir(parents=True)
        (folder / "1.txt").write_text(json.dumps(row))
    return tmp_path / "data"


@pytest.fixture
def run():
    from click.testing import CliRunner

    from quizwright.cli import main

    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
