import json
from dataclasses import replace
from itertools import islice

import pytest
import torch

from quizwright.distractors import load_engine
from quizwright.distractors.hierarchical import SETTINGS, WEIGHTS
from quizwright.distractors.hierarchical.batch import SPECIALS, Vocabulary
from quizwright.distractors.hierarchical.folder import load_model, model_files
from quizwright.distractors.hierarchical.model import Generator, Shape
from quizwright.errors import ModelError
from quizwright.training import hierarchical
from quizwright.training.hierarchical import RECIPES, schedule, train_hierarchical
from quizwright.training.race import prepare, weighted_frequency
from quizwright.training.word_vectors import vocabulary_of


def test_a_tiny_model_learns_its_samples_and_beam_search_gives_them_back(trained, lessons):
    proposed = load_engine(str(trained)).propose(list(lessons), 3)
    for found, taught in zip(proposed, lessons.values(), strict=True):
        assert sorted(found[: len(taught)]) == sorted(taught)


@pytest.fixture
def train(problems, glove, tiny):
    def train(folder, **changes):
        folder.mkdir(exist_ok=True)
        recipe = replace(tiny, steps=4, batch=1, **changes)
        return train_hierarchical("hred", recipe, problems, problems, folder, vectors=glove)

    return train


def measuring(monkeypatch, *results):
    """Script the dev perplexities, and collect the output bias of the model at each."""
    seen, results = [], iter(results)

    def perplexity(model, *_):
        seen.append(model.W_V.bias.tolist())
        return next(results)

    monkeypatch.setattr(hierarchical, "perplexity", perplexity)
    return seen


def test_a_resumed_run_ends_as_an_unbroken_one(train, tmp_path, monkeypatch):
    measuring(monkeypatch, 9, 8, 7, 6, 6)
    train(tmp_path / "whole")
    measuring(monkeypatch, 9, 8)
    with pytest.raises(StopIteration):
        train(tmp_path / "broken")
    with pytest.raises(ModelError, match="other settings"):
        train(tmp_path / "broken", seed=1)
    measuring(monkeypatch, 7, 6, 6)
    train(tmp_path / "broken")
    assert (tmp_path / "broken" / WEIGHTS).read_bytes() == (tmp_path / "whole" / WEIGHTS).read_bytes()


def test_the_weights_with_the_lowest_dev_perplexity_are_saved(train, tmp_path, monkeypatch):
    seen = measuring(monkeypatch, 9, 5, 7, 8, 5)
    train(tmp_path, optimiser="sgd", by_article=False)
    assert load_model(tmp_path)[0].W_V.bias.tolist() == seen[1] != seen[3]
    assert {path.name for path in tmp_path.iterdir()} == {SETTINGS, WEIGHTS, "README.md"}


def test_the_papers_learning_rate():
    steps = (1, 50_000, 50_001, 60_000, 60_001, 100_000)
    assert [RECIPES["paper"].rate_at(step) for step in steps] == [1, 1, 1 / 2, 1 / 2, 1 / 4, 1 / 32]


@pytest.mark.parametrize(("config", "sizes"), [("short", [2, 3]), ("paper", [1] * 5)])
def test_an_epoch_has_every_sample_once(problems, config, sizes):
    epoch = islice(schedule(problems, replace(RECIPES[config], batch=1)), len(sizes))
    samples = [[d for problem in batch for d in problem.distractors] for batch in epoch]
    assert sorted(map(len, samples)) == sizes
    assert {d for batch in samples for d in batch} == {d for p in problems for d in p.distractors}


@pytest.mark.parametrize("bits", [8, 7, 4])
def test_weights_are_quantised_to_fit(tmp_path, bits):
    model = Generator(Shape("full", 5, 7, 6))
    weights = sum(weight.numel() for weight in model.parameters() if weight.ndim == 2)
    for name, content in model_files(model, Vocabulary([*SPECIALS, *"abc"]), weights * bits // 8 + 1).items():
        (tmp_path / name).write_bytes(content)
    assert json.loads((tmp_path / SETTINGS).read_text())["bits"] == bits
    half_a_step = 0.1 / (2**bits - 2) + 1e-7
    torch.testing.assert_close(
        load_model(tmp_path)[0].state_dict(), model.state_dict(), atol=half_a_step, rtol=0
    )


def test_the_vocabulary_is_the_frequent_words_that_have_vectors(problems, tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("farm 1 2\n. . . 0 0\ntom 3 4\nsail 5 6\nunused 7 8\n")
    vocabulary, vectors = vocabulary_of(problems, 12, path)
    assert vocabulary.words == [*SPECIALS, "farm", "Tom"]
    assert vectors.tolist() == [[1, 2], [3, 4]]


def test_weighted_frequency():
    distractor, tags = (
        ["Goats", "eat", "two", "goats", "very", "slowly"],
        ["NNS", "VBP", "CD", "NNS", "RB", "RB"],
    )
    assert weighted_frequency(distractor, tags, {"goats": 2, "eat": 1, "two": 9, "very": 9}) == 2 * 2 + 1


def test_the_filter_and_the_rule_on_blanks_in_either_layout(race, tmp_path):
    examples = prepare(race, "dev")
    assert [example.problem.question[-1] for example in examples] == ["?", "has", "likes"]
    # "farm" stands 5 times in the article; "Tom" twice and "goats" 3 times; "tea" never.
    assert examples[0].problem.distractors == (("A", "big", "farm"), ("Tom", "and", "the", "goats"))
    (tmp_path / "race").mkdir()
    (race / "RACE/dev/high/1.txt").rename(tmp_path / "race/dev.jsonl")
    assert prepare(tmp_path, "dev") == examples
