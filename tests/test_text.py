import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizwright.document import Document, Passage, Span
from quizwright.facts import fact_at, supporting_fact
from quizwright.language import is_english
from quizwright.stems.completion import completion_stem, filled, in_words, without_article_cue
from quizwright.text import capitalised, sentences


def split(text):
    return [text[start:end] for start, end in sentences(text)]


def fact(text, key, title=""):
    start = text.rindex(key)
    return fact_at(
        Document(title, (Passage(text, "a.txt", "paragraph 1"),)), Span(0, start, start + len(key))
    )


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Snow mapped cholera.", "John F. Kennedy did not."],
        ["Scurvy is a lack of vitamin C.", "The cure is fruit."],
        ["Water is densest at 3.98 °C.", "Ice floats."],
        ["E. coli lives in the gut, e.g. Strain K-12.", "“Is it safe?” she asked."],
        ["He said, “Go.”", "They went"],
    ],
)
def test_sentences(expected):
    assert split(" ".join(expected)) == expected


@given(st.lists(st.text("aB1.?”(é", min_size=1, max_size=5), max_size=20).map(" ".join))
def test_sentences_lose_nothing(text):
    assert " ".join(split(text)) == text


def test_words_with_a_case_of_their_own_keep_it():
    assert [capitalised(text) for text in ("mRNA codes", "µm", "pH 7", "ice")] == [
        "mRNA codes",
        "µm",
        "pH 7",
        "Ice",
    ]


def test_a_repeated_key_gets_the_sentence_of_its_own_mention():
    found = fact("Tin is soft. Bronze holds tin. Pewter is mostly tin.", "tin", "Metals")
    assert (found.evidence.text, found.evidence.location) == ("Pewter is mostly tin.", "paragraph 1")
    assert found.context == "Metals: Bronze holds tin. Pewter is mostly tin."


def test_the_support_of_a_key_that_is_not_in_the_text():
    document = Document("", (Passage("Tin is soft. Bronze is made of copper and tin."),))
    assert supporting_fact(document, "What is bronze made of?", "two metals").sentence.startswith("Bronze")


@pytest.mark.parametrize(
    ("text", "key", "stem"),
    [
        ("However, all bronze holds tin (Figure 2).", "tin", "All bronze holds _____."),
        ("Genes are made of nucleic acid (NA) in cells", "nucleic acid", "Genes are made of _____ in cells."),
        ("Why does bronze hold tin?", "tin", None),
    ],
)
def test_completion_stems(text, key, stem):
    assert completion_stem(fact(text, key)) == stem


def test_a_citation_leaves_the_stem_but_a_date_stays():
    cited = fact("Habits form by repetition in a stable setting (Lally, Wood, & Neal, 2010).", "repetition")
    assert completion_stem(cited) == "Habits form by _____ in a stable setting."
    dated = fact("The armistice ended the fighting (November 11, 1918).", "armistice")
    assert completion_stem(dated) == "The _____ ended the fighting (November 11, 1918)."


def test_a_glossary_line_becomes_a_question():
    assert in_words("_____: a fold in rock.") == "Which term fits this description: “a fold in rock”?"
    assert in_words("_____ is a fold in rock.") == "_____ is a fold in rock."


def test_the_article_before_a_blank_is_no_cue():
    assert without_article_cue("It is an _____.", ["acid", "base"]) == "It is a(n) _____."
    assert without_article_cue("It is an _____.", ["acid", "alkali"]) == "It is an _____."
    assert filled("It is an _____.", "base") == "It is a base."


def test_a_stem_may_not_invent_names_numbers_or_words():
    found = fact("Dvořák sailed west in 1892.", "1892")
    assert found.spells("When did Dvořák travel?")
    assert not any(
        map(found.spells, ["When did Dvorak sail?", "When did he sail 3 times?", "When did he sailorize?"])
    )


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Phosphofructokinase catalyses the committed step of glycolysis and is inhibited by citrate.", True),
        ("Rock: Basalt; Type: Igneous", True),
        ("La Loire est le plus long fleuve qui coule entièrement sur le territoire du pays.", False),
        ("Die Elbe ist ein Strom, der in Tschechien entspringt und in die Nordsee mündet.", False),
        ("光合作用是植物利用光能的过程。", False),
        ("Волга впадает в Каспийское море и является самой длинной рекой Европы.", False),
    ],
)
def test_language(text, english):
    assert is_english(text) == english
