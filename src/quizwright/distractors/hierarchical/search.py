"""The paper's inference: beam search, UNK replacement, and the choice of diverse distractors."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import torch

from quizwright.distractors.hierarchical.batch import END, UNK, Batch, Vocabulary
from quizwright.distractors.hierarchical.model import Generator
from quizwright.distractors.hierarchical.tokens import Article, Tokens, lowered

BEAMS = 50
LONGEST = 15  # tokens
LEAST_DISTANCE = 0.5


class Hypothesis(NamedTuple):
    score: float  # the log-likelihood, END included
    ids: list[int]
    attended: list[int]  # for each token, the position in the article that had the most attention


@torch.inference_mode()
def beam_search(
    model: Generator, batch: Batch, beams: int = BEAMS, longest: int = LONGEST
) -> list[list[Hypothesis]]:
    """For each question, up to `beams` outputs that repeat no token, likeliest first."""
    rows = torch.arange(len(batch.article_of))
    memory = model.encode(batch, rows)
    previous, state = model.start(batch, rows)
    # Each question starts with one beam. Its beams share its memory, as the steps of a sample do in training.
    scores = torch.zeros(len(rows), 1)
    ids = attended = torch.zeros(len(rows), 1, 0, dtype=torch.long)  # (questions, beams, tokens so far)
    finished: list[list[Hypothesis]] = [[] for _ in rows]
    for step in range(longest + 1):
        h_d, state = model.decoder(model.embedding(previous.reshape(-1, 1)), state)
        attentional, attention = model.attend(h_d.reshape(*scores.shape, -1), memory)
        totals = model.predict(attentional).add_(scores[..., None]).scatter_(2, ids, -torch.inf)
        if step == 0:
            totals[..., END] = -torch.inf
        if step == longest:
            totals[..., :END] = totals[..., END + 1 :] = -torch.inf
        scores, best = totals.flatten(1).topk(min(beams, totals[0].numel()))
        parents, previous = (rows[:, None], best // totals.shape[2]), best % totals.shape[2]
        ids, attended = ids[parents], attended[parents]
        for row, beam in ((previous == END) & scores.isfinite()).nonzero().tolist():
            ended = Hypothesis(
                float(scores[row, beam]), ids[row, beam].tolist(), attended[row, beam].tolist()
            )
            finished[row].append(ended)
        finished = [sorted(found, reverse=True)[:beams] for found in finished]
        scores = scores.masked_fill(previous == END, -torch.inf)
        # Scores only fall, so a beam below a full list's last entry can never join it.
        bars = torch.tensor([found[-1].score if len(found) == beams else -torch.inf for found in finished])
        if (scores.amax(1) <= bars).all():
            break
        ids = torch.cat([ids, previous[..., None]], 2)
        attended = torch.cat([attended, attention.argmax(2)[parents][..., None]], 2)
        hidden, cell = (part.unflatten(1, totals.shape[:2])[:, *parents].flatten(1, 2) for part in state)
        state = hidden, cell
    return finished


def ranked(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """By the mean log-likelihood of a token. By the sum, outputs are a third shorter than examiners'."""
    return sorted(hypotheses, key=lambda hypothesis: -hypothesis.score / (len(hypothesis.ids) + 1))


def written(hypotheses: Iterable[Hypothesis], vocabulary: Vocabulary, article: Article) -> Iterator[Tokens]:
    """The outputs as words, each UNK replaced by the article's word that had the most attention."""
    words = [word for sentence in article for word in sentence]
    for _, ids, attended in hypotheses:
        tokens = tuple(
            words[at] if id == UNK else vocabulary.words[id] for id, at in zip(ids, attended, strict=True)
        )
        repeats = len(set(lowered(tokens))) < len(tokens)  # the replacement may repeat a word
        if not repeats and any(map(str.isalnum, "".join(tokens))):
            yield tokens


def jaccard_distance(one: Tokens, other: Tokens) -> float:
    ours, theirs = set(lowered(one)), set(lowered(other))
    return 1 - len(ours & theirs) / len(ours | theirs)


def diverse(candidates: Iterable[Tokens], count: int) -> list[Tokens]:
    """In order, each candidate that is far from all those taken before it."""
    chosen: list[Tokens] = []
    for candidate in candidates:
        if len(chosen) < count and all(
            jaccard_distance(candidate, other) > LEAST_DISTANCE for other in chosen
        ):
            chosen.append(candidate)
    return chosen
