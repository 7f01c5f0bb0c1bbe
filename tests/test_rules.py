import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizwright.checks.rules import form_flaws, holds_key, overlapping, same
from quizwright.distractors.choice import best_set, in_one_case
from quizwright.distractors.numbers import variants
from quizwright.distractors.shortlist import admitted
from quizwright.distractors.sources import Candidate
from quizwright.quiz import Question


def codes(stem, key, *others):
    return [flaw.code for flaw in form_flaws(Question("q", "multiple-choice", stem, (key, *others), key))]


@pytest.mark.parametrize(
    "pair", [("Bacteria", "a bacterium"), ("feedback", "feed-back"), ("GDP", "gross domestic product")]
)
def test_the_same_in_other_spelling(pair):
    assert same(*pair)


@pytest.mark.parametrize(
    "pair",
    [
        ("meiosis I", "meiosis II"),
        ("vitamin A", "vitamin D"),
        ("5", "-5"),
        ("3.5 m", "35 m"),
        ("pH < 7", "pH > 7"),
    ],
)
def test_small_differences_count(pair):
    assert not overlapping(*pair)


def test_flaws_of_form():
    assert codes("Which metal is liquid?", "mercury", "iron", "copper") == []
    assert codes("Which is larger, Mars or Venus?", "Venus", "Mars") == []
    assert codes("Which metal, like mercury, is liquid?", "mercury", "iron") == ["key-in-stem"]
    assert codes("Which metal is liquid?", "mercury", "Mercury", "iron") == ["same-option"]
    assert codes("What does Figure 3 show?", "iron", "lead") == ["points-outside"]
    assert codes("The gases we will consider are _____.", "inert", "toxic") == ["points-outside"]
    assert codes("Why does ice float?", "it is less dense than water", "luck", "wind") == ["length-cue"]
    assert codes("Which algae make most oxygen?", "sea algae", "mosses", "ferns") == ["echo-cue"]
    assert codes("What are compounds of carbon called?", "hydrocarbons", "electrolytes", "minerals") == [
        "echo-cue"
    ]
    assert codes("What is a pair of monosaccharides?", "disaccharide", "polysaccharide", "lipid") == []
    assert codes("What does GDP measure?", "gross domestic product", "the national debt") == ["key-in-stem"]


def test_synonyms_kinds_and_parts_of_the_key_are_never_distractors():
    texts = ["automobile", "motor vehicle", "red car", "Cars", "the truck", "truck", "wheel"]
    found = admitted(
        [Candidate(text, "document") for text in texts], "car", "What has a wheel at each corner?"
    )
    assert [candidate.text for candidate in found] == ["truck"]


@pytest.mark.parametrize(
    ("stem", "key", "option", "kept"),
    [
        ("_____ is a noble gas.", "argon", "neon", False),
        ("_____ is the commonest noble gas in air.", "argon", "neon", True),
        (
            "Which molecule lies at the heart of ATP?",
            "adenosine monophosphate",
            "adenosine triphosphate",
            False,
        ),
    ],
)
def test_an_option_that_the_stem_admits_or_names_is_no_distractor(stem, key, option, kept):
    assert bool(admitted([Candidate(option, "bank")], key, stem)) == kept


def test_options_get_capitals_only_where_case_would_be_wrong_or_a_cue():
    assert in_one_case("Sugar is split in _____.", "glycolysis", ["Krebs cycle"])[0] == "glycolysis"
    assert in_one_case("_____ splits sugar.", "glycolysis", ["osmosis"]) == ["Glycolysis", "Osmosis"]
    assert in_one_case("Pollen jiggles by _____.", "Brownian motion", ["osmosis"])[1] == "Osmosis"


def test_the_chosen_distractors_differ_from_one_another():
    scores = {"iron": 0.9, "cast iron": 0.8, "lead": 0.7, "zinc": 0.6}
    assert best_set("Which metal is liquid?", "mercury", scores, 3)[0] == ("iron", "lead", "zinc")
    assert best_set("Which metal is liquid?", "mercury", {"iron": 0.9}, 3)[0] == ()


@pytest.mark.parametrize(
    ("key", "pattern"),
    [
        ("July 4, 1776", r"July 4, 17\d\d"),
        ("$75 billion", r"\$\d+ billion"),
        ("3.98 °C", r"\d+\.\d\d °C"),
        ("98%", r"\d\d%"),
        ("10,000 years", r"\d+,\d00 years"),
        ("1920s", r"1\d\d0s"),
        ("21st century", r"(?:1\dth|20th|22nd|23rd|2[4-6]th) century"),
        ("Fifth Amendment", r"[A-Z][a-z]+ Amendment"),
        ("Nov. 27", r"Nov\. 2[3-8]"),
    ],
)
def test_numbers_keep_the_format_of_the_key(key, pattern):
    found = variants(key, 3)
    assert len(found) == 3
    assert all(re.fullmatch(pattern, text) for text in found), found


def test_a_year_has_no_fixed_rank_among_its_options():
    ranks = [sorted([str(year), *variants(str(year), 3)]).index(str(year)) for year in range(1700, 1900)]
    assert all(30 < ranks.count(rank) < 70 for rank in range(4))


@given(st.text("0123456789.,%$ –sthcenury", max_size=24))
def test_variants_differ_from_the_key_and_each_other(key):
    found = variants(key, 6)
    assert len({key, *found}) == len(found) + 1


def test_a_keys_initials_in_the_stem_give_it_away():
    assert holds_key("The ratio of heat to work, the COP, is the _____.", "coefficient of performance")
    assert not holds_key("What does a cop measure?", "coefficient of performance")
