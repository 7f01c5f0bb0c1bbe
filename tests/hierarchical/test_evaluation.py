import math
import re
from dataclasses import replace

import pytest

from quizwright.checks.rules import Flaw
from quizwright.errors import QuizwrightError
from quizwright.evaluation.distractor_measures import one_word_off, overlap, overlap_counts
from quizwright.evaluation.distractor_sheet import blind_sheet, table_3
from quizwright.evaluation.distractors import evaluate, table_2
from quizwright.evaluation.sheet_reader import filled_in


class Scripted:
    def __init__(self, outputs):
        self.outputs = outputs

    def propose(self, items, count):
        return [self.outputs(item)[:count] for item in items]


def test_bleu_and_rouge_by_hand():
    first = overlap_counts(
        "The cat sat down.", [("the", "cat", "sat", "up", "."), ("a", "dog", "sat", "down")]
    )
    second = overlap_counts("red", [("Red", "hot", "tea")])
    scores = overlap(first + second)
    brevity = math.exp(1 - (5 + 3) / (5 + 1))
    # Of 6 unigrams 6 match; of 4 bigrams 3; of 3 trigrams 1; of 2 four-grams none.
    assert scores[:4] == pytest.approx([100 * brevity * p for p in (1, 0.75**0.5, 0.25 ** (1 / 3), 0)])
    assert scores[4] == pytest.approx(100 * ((3 / 4 + 2 / 4) / 2 + 1 / 3) / 2)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("he is sad", True),
        ("He is not glad.", True),
        ("is glad", True),
        ("he is is glad", True),
        ("he is GLAD", False),
        ("she is sad", False),
    ],
)
def test_one_word_off(output, expected):
    assert one_word_off(output, "He is glad.") == expected


def test_the_examiners_own_distractors_score_100_and_missing_ones_0(examples, lessons):
    scores = evaluate(Scripted(lambda item: lessons[item][:1]), examples)
    assert scores.overlap[:, 0, :4] == pytest.approx(100)
    assert scores.overlap[:, 1:3] == pytest.approx(0)
    assert scores.shares["Missing"] == pytest.approx(200 / 3)
    assert "Also right" not in table_2(scores)


def test_shares_of_faulty_outputs(examples):
    def check(questions, source):
        known = "Kent" in source.passages[0].text
        return [[Flaw("also-right", "", True, "some goats too")] * known for _ in questions]

    engine = Scripted(lambda item: [item.answer.upper(), f"not {item.answer}", "some goats too"])
    shares = evaluate(engine, examples, check).shares
    assert [share[0] for share in shares.values()] == pytest.approx([100 / 3, 100 / 3, 100 / 6, 0])
    assert shares["Also right, by the checker"][1:] == pytest.approx([0, 100 / 3])


@pytest.fixture
def sheet(examples, tmp_path):
    """A blank sheet of three questions, and a function that scores copies of it."""
    first = examples[0]
    asked = [replace(first, item=replace(first.item, question=f"Choice {n}: why?")) for n in (1, 2, 3)]
    outputs = {"one": "Rain.", "two": "rain", "three": "Snow"}
    engines = {name: Scripted(lambda _, text=text: [text]) for name, text in outputs.items()}
    text, key = blind_sheet(engines, asked, 60, seed=0)
    (tmp_path / "key.json").write_text(key)

    def score(*copies):
        paths = [tmp_path / f"person{number}.txt" for number in range(len(copies))]
        for path, copy in zip(paths, copies, strict=True):
            path.write_text(copy, "utf-8-sig", newline="\r\n")
        return [line.split() for line in table_3(tmp_path / "key.json", paths).splitlines()]

    return text, score


def choosing(text, option):
    return re.sub(
        rf"(?sm)([A-Z])\. {option}$.*?^Choice \d: ", lambda found: found[0] + found[1].lower(), text
    )


def test_a_sheet_is_blind_and_a_shared_option_counts_for_both_authors(sheet):
    text, score = sheet
    assert not re.search(r"Human|three|Rain|Snow|A farm", text)
    table = score(choosing(text, "rain"), choosing(text, "snow"))
    assert table[1:5] == [["one", *"303"], ["two", *"303"], ["three", *"033"], ["Human", *"000"]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\nChoice 2: ", "\nChoice 2: Z", "choice 2: “Z” is not among A, B, C"),
        ("\nChoice 2: ", "\n", "“Choice 2:” is missing"),
        ("Sheet ", "Sheet 0", "does not go with this key"),
        ("", "", "not filled in"),
    ],
)
def test_a_badly_filled_sheet_is_named(sheet, old, new, message):
    text, score = sheet
    with pytest.raises(QuizwrightError, match=message):
        score(text.replace(old, new))


def test_the_reader_model_picks_the_option_that_the_article_supports(examples, maker, tmp_path):
    first = examples[0]
    stems = ["What does Tom feed each day?", "What eats the hay?", "Which animals does the farm have?"]
    asked = [replace(first, item=replace(first.item, question=stem)) for stem in stems]
    asked = [replace(each, problem=replace(each.problem, distractors=(("ships",),))) for each in asked]
    engines = {"apt": Scripted(lambda _: ["Goats"]), "wild": Scripted(lambda _: ["Clocks"])}
    text, key = blind_sheet(engines, asked, 1, seed=0)
    (tmp_path / "key.json").write_text(key)
    (tmp_path / "reader.txt").write_text(filled_in(text, maker.pipeline.answerer))
    table = table_3(tmp_path / "key.json", [tmp_path / "reader.txt"]).splitlines()
    assert "model-labelled" in table[0]
    assert [line.split() for line in table[1:3]] == [["apt", "3", "3"], ["wild", "0", "0"]]
    with pytest.raises(QuizwrightError, match="no sheet"):
        filled_in("A shopping list", maker.pipeline.answerer)
