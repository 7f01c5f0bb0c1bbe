from dataclasses import replace
from itertools import permutations

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from quizwright.distractors.hierarchical import KINDS
from quizwright.distractors.hierarchical.batch import END, SPECIALS, UNK, Problem, Vocabulary
from quizwright.distractors.hierarchical.model import Generator, Shape
from quizwright.distractors.hierarchical.search import Hypothesis, beam_search, diverse, ranked, written
from quizwright.distractors.hierarchical.tokens import (
    lowered,
    readable,
    tokenise,
    tokenise_article,
    tokenise_question,
    usual_case,
)

VOCABULARY = Vocabulary([*SPECIALS, *"xyz"])
SHORT = Problem((tuple("xy"), tuple("zq")), tuple("yx"), tuple("z"))
LONG = Problem((tuple("zzyxq"), tuple("y"), tuple("xz")), tuple("xyzx"), tuple("yy"))


def random_model(kind):
    torch.manual_seed(2)
    model = Generator(Shape(kind, len(VOCABULARY.words), 4, 6)).eval().requires_grad_(False)
    for weight in model.parameters():
        weight.mul_(12)
    return model


def test_a_wide_beam_ranks_every_output_as_teacher_forcing_does():
    model, found = random_model("full"), {}
    for length in (1, 2, 3):
        for ids in permutations([UNK, 2, 3, 4], length):
            sample = replace(SHORT, distractors=(tuple(VOCABULARY.words[index] for index in ids),))
            found[ids] = -float(model(VOCABULARY.batch([sample])))
    [hypotheses] = beam_search(model, VOCABULARY.batch([SHORT]), beams=50, longest=3)
    assert [tuple(h.ids) for h in hypotheses] == sorted(found, key=found.get, reverse=True)
    assert [h.score for h in hypotheses] == pytest.approx(sorted(found.values(), reverse=True), abs=1e-4)


@pytest.mark.parametrize("kind", KINDS)
def test_other_questions_in_the_batch_change_nothing(kind):
    model = random_model(kind)
    together = beam_search(model, VOCABULARY.batch([SHORT, LONG]), beams=4)
    for problem, found in zip((SHORT, LONG), together, strict=True):
        [alone] = beam_search(model, VOCABULARY.batch([problem]), beams=4)
        assert [h[1:] for h in found] == [h[1:] for h in alone] != []


def test_each_token_records_the_word_that_had_most_attention():
    model, batch, rows = random_model("hred"), VOCABULARY.batch([LONG]), torch.tensor([0])
    for _, ids, attended in beam_search(model, batch, beams=12)[0]:
        q_last, state = model.start(batch, rows)
        h_d, _ = model.decoder(model.embedding(torch.tensor([[int(q_last), *ids[:-1]]])), state)
        assert model.attend(h_d, model.encode(batch, rows))[1][0].argmax(1).tolist() == attended
        assert END not in ids


def test_unk_becomes_the_attended_word_unless_that_leaves_a_repeat_or_no_word():
    hypotheses = [
        Hypothesis(-1, [2, UNK], [0, 0]),
        Hypothesis(-2, [2, UNK], [0, 2]),
        Hypothesis(-3, [UNK], [1]),
    ]
    assert list(written(hypotheses, VOCABULARY, (("X", "."), ("Oslo",)))) == [("x", "Oslo")]


def test_each_choice_is_more_than_half_different_from_all_before_it():
    # "abd" is at exactly 0.5 from "abc"; "xyzw" is far from the first choice but near to the second.
    candidates = [tuple(text) for text in ("abc", "abd", "xyz", "xyzw", "ade", "pq")]
    assert diverse(candidates, 3) == [tuple("abc"), tuple("xyz"), tuple("ade")]
    assert diverse(candidates[:2], 3) == [tuple("abc")]


@pytest.mark.parametrize(
    "text",
    [
        "He can't pay $3.50 (or 20%) for Tom's well-known iPod.",
        "The boys' song, “in Oslo”, is sad; I'm not!",
    ],
)
def test_case_and_spacing_come_back(text):
    assert readable(lowered(tokenise(text)), usual_case([tokenise(text)]), key="A key") == text


def test_the_first_letter_follows_the_key():
    case = usual_case(tokenise_article("Bees like Kent. Tom says bees sting."))
    assert readable(("bees", "in", "kent"), case, key="in hives") == "bees in Kent"


@pytest.mark.parametrize(
    ("question", "tokens"),
    [
        ("It is about   _  .", "It is about"),
        ("It is about_____", "It is about"),
        ("Why?  _", "Why ?"),
        ("_ is big.", "_ is big ."),
        ("It is _ and _ .", "It is _ and"),
    ],
)
def test_only_a_closing_blank_is_cut(question, tokens):
    assert tokenise_question(question) == tuple(tokens.split())


def test_sentences():
    article = tokenise_article("A title\nMr. Li ran.He fell\ndown. " + "Go " * 150)
    assert [len(sentence) for sentence in article] == [2, 4, 4, 100, 50]


@given(st.text(st.sampled_from("aB9 .?!,'\n\t(-é“"), max_size=60))
def test_tokenising_loses_nothing_but_spaces(text):
    article = tokenise_article(text)
    assert all(article)
    assert "".join(token for sentence in article for token in sentence) == "".join(text.split())


def test_a_longer_output_is_not_outranked_for_its_length_alone():
    short, long = Hypothesis(-4.0, [5], [0]), Hypothesis(-6.0, [5, 6, 7], [0, 0, 0])
    assert ranked([short, long]) == [long, short]
