"""The trained engines under models/, on a text that neither has seen."""

from pathlib import Path

import pytest

from quizwright import QuizMaker, QuizwrightError, read
from quizwright.distractors import Item, load_engine
from quizwright.distractors.t5 import ADAPTER, prompt
from quizwright.evaluation.distractor_measures import repeats_key

MODELS = Path(__file__).parents[2] / "models"
STORY = (
    "Lucy walks to school every day with her brother. On Monday it rained, so their mother drove them. "
    "The car broke down on the bridge, and the children were late for school. Their teacher was not angry."
)
ITEMS = [
    Item(STORY, "Why were the children late for school?", "Because the car broke down."),
    Item(STORY, "Lucy usually goes to school  _  .", "on foot with her brother"),
]


@pytest.mark.parametrize("name", ["hierarchical-race", "flan-t5-race"])
def test_a_shipped_engine_writes_three_options_in_the_form_of_the_key(name):
    because, how = load_engine(str(MODELS / name)).propose(ITEMS, 3)
    assert [len(set(found)) for found in (because, how)] == [3, 3]
    assert because[0].startswith("Because ")
    assert how[0][0].islower()
    assert not any("<unk>" in text or " ." in text for text in because + how)
    assert "non-commercial" in (MODELS / name / "README.md").read_text("utf-8")
    assert sum(file.stat().st_size for file in (MODELS / name).iterdir()) < 50_000_000


def test_the_adapter_never_repeats_the_key():
    items = [
        *ITEMS,
        Item(STORY, "Who drove the children?", "Their mother."),
        Item(STORY, "Who walks?", "Lucy"),
    ]
    for item, found in zip(items, load_engine(str(MODELS / "flan-t5-race")).propose(items, 8), strict=True):
        assert found
        assert not any(repeats_key(text, item.answer) for text in found)


def test_make_takes_its_distractors_from_a_folder(example):
    quiz = QuizMaker.load(distractors=str(MODELS / "flan-t5-race")).make(read(example), 2)
    assert all(len(question.distractors) == 3 for question in quiz.questions)


def test_the_adapter_reads_the_sentences_that_bear_on_the_question():
    padded = Item(f"{'Nothing much happened that year. ' * 500}{STORY}", ITEMS[0].question, ITEMS[0].answer)
    assert "The car broke down on the bridge" in prompt(padded)
    assert len(prompt(padded).split()) < 120


def test_a_damaged_adapter_is_named(tmp_path):
    (tmp_path / ADAPTER).write_bytes(b"cut short")
    with pytest.raises(QuizwrightError, match="is damaged"):
        load_engine(str(tmp_path))
