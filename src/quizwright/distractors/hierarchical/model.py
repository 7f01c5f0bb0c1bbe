"""The paper's model and its two baselines. Equation numbers and one-letter names are the paper's.

seq2seq   attention over the article as one sequence
hred      + the hierarchical encoder and sentence-level attention
full      + static attention
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from quizwright.distractors.hierarchical.batch import Batch, Ragged
from quizwright.distractors.hierarchical.layers import BiLSTM, average, bounds, pick, positions

State = tuple[Tensor, Tensor]  # the decoder's hidden and cell states, each (layers, rows, hidden)


@dataclass(frozen=True)
class Shape:
    kind: str
    vocabulary: int
    embedding: int
    hidden: int  # both directions together
    dropout: float = 0.3


class Memory(NamedTuple):
    """The encoded article of each row that is decoded."""

    h: Tensor  # (rows, words, hidden)
    real: Tensor  # (rows, words): false for padding
    u: Tensor | None = None  # (rows, sentences, hidden)
    sentence_of: Tensor | None = None  # (rows, words)
    log_gamma: Tensor | None = None  # (rows, sentences)


class StaticAttention(nn.Module):
    """Favours sentences that are close to the question and far from the answer."""

    def __init__(self, embedding: int, hidden: int) -> None:
        super().__init__()
        self.question_encoder = BiLSTM(embedding, hidden)
        self.answer_encoder = BiLSTM(embedding, hidden)
        self.W_m = nn.Linear(hidden, hidden, bias=False)
        self.b_m = nn.Parameter(torch.zeros(1))
        self.w_q = nn.Linear(hidden, 1)
        self.lambda_q = nn.Parameter(torch.tensor(1.0))
        self.lambda_a = nn.Parameter(torch.tensor(1.5))

    def forward(self, s: Tensor, real: Tensor, q: Tensor, a: Tensor) -> Tensor:
        """log γ, from s (rows, sentences, hidden) and from q and a (rows, hidden)."""
        query = self.W_m(self.lambda_q * q - self.lambda_a * a)
        o = (s * query[:, None]).sum(-1) + self.b_m  # Eq. 4
        tau = torch.sigmoid(self.w_q(q).float())  # Eq. 5
        return torch.log_softmax((o / tau).masked_fill(~real, -torch.inf), -1)  # Eq. 6


class Generator(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        width, hidden = shape.embedding, shape.hidden
        self.embedding = nn.Embedding(shape.vocabulary, width)  # shared by every encoder and the decoder
        self.word_encoder = BiLSTM(width, hidden)
        if shape.kind != "seq2seq":
            self.sentence_encoder = BiLSTM(hidden, hidden)
            self.W_d1 = nn.Linear(hidden, hidden, bias=False)
        if shape.kind == "full":
            self.static = StaticAttention(width, hidden)
        self.initialiser = nn.LSTM(width, hidden, 2, batch_first=True, dropout=shape.dropout)
        self.decoder = nn.LSTM(width, hidden, 2, batch_first=True, dropout=shape.dropout)
        self.W_d2 = nn.Linear(hidden, hidden, bias=False)
        self.W_h = nn.Linear(2 * hidden, hidden, bias=False)
        self.dropout = nn.Dropout(shape.dropout)
        self.W_V = nn.Linear(hidden, shape.vocabulary)
        for name, weight in self.named_parameters():
            if "lambda" not in name:
                nn.init.uniform_(weight, -0.1, 0.1)

    def encode(self, batch: Batch, rows: Tensor) -> Memory:
        """Encode each article once. `rows` are the questions to give a memory for, and may repeat."""
        articles, lengths = batch.article_of[rows], batch.sentences.lengths
        words, real = positions(*(ends[articles] for ends in bounds(batch.article_lengths)))
        w = self.embedding(batch.sentences.ids)
        if self.shape.kind == "seq2seq":
            return Memory(pick(self.word_encoder(w, batch.article_lengths), words), real)

        h = self.word_encoder(w, lengths)
        (first, last), half = bounds(lengths), self.shape.hidden // 2
        summaries = torch.cat([pick(h, last)[:, :half], pick(h, first)[:, half:]], 1)
        u = self.sentence_encoder(summaries, batch.sentence_counts)
        sentences, real_sentences = positions(*(ends[articles] for ends in bounds(batch.sentence_counts)))
        sentence_of = torch.repeat_interleave(lengths)[words] - sentences[:, :1]
        memory = Memory(pick(h, words), real, pick(u, sentences), sentence_of)
        if self.shape.kind == "hred":
            return memory

        q = self._pooled(self.static.question_encoder, batch.questions)  # Eq. 2
        a = self._pooled(self.static.answer_encoder, batch.answers)
        s = average(h, lengths)  # Eq. 3
        return memory._replace(log_gamma=self.static(pick(s, sentences), real_sentences, q[rows], a[rows]))

    def _pooled(self, encoder: BiLSTM, text: Ragged) -> Tensor:
        return average(encoder(self.embedding(text.ids), text.lengths), text.lengths)

    def start(self, batch: Batch, rows: Tensor) -> tuple[Tensor, State]:
        """The question-based initialiser: the decoder's first input, q_last, and its first state."""
        ids, lengths = batch.questions
        first, last = bounds(lengths)
        padded = self.embedding(ids[positions(first, last)[0]])
        packed = pack_padded_sequence(padded, lengths, batch_first=True, enforce_sorted=False)
        hidden, cell = self.initialiser(packed)[1]
        return ids[last][rows], (hidden[:, rows], cell[:, rows])

    def attend(self, h_d: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The attentional vectors and the attention over words, for states (rows, steps, hidden).

        The scores of Eq. 7 may be negative, so Eq. 8 is applied to their softmaxes. To multiply those and
        renormalise is to add the scores and take one softmax.
        """
        scores = (self.W_d2(h_d) @ memory.h.mT).float()  # α, Eq. 7
        if memory.u is not None and memory.sentence_of is not None:
            beta = (self.W_d1(h_d) @ memory.u.mT).float()  # Eq. 7
            gated = beta if memory.log_gamma is None else beta + memory.log_gamma[:, None]
            scores = scores + gated.gather(2, memory.sentence_of[:, None].expand_as(scores))
        attention = scores.masked_fill(~memory.real[:, None], -torch.inf).softmax(-1)  # Eq. 8
        c = attention @ memory.h  # Eq. 9
        return torch.tanh(self.W_h(torch.cat([h_d, c], -1))), attention  # Eq. 10

    def predict(self, attentional: Tensor) -> Tensor:
        """log P_V, Eq. 11."""
        logits: Tensor = self.W_V(self.dropout(attentional))
        return logits.log_softmax(-1)

    def forward(self, batch: Batch) -> Tensor:
        """The negative log-likelihood of all the batch's distractors, by teacher forcing: Eq. 12."""
        ids, lengths = batch.distractors
        at, real = positions(*bounds(lengths))
        q_last, state = self.start(batch, batch.question_of)
        h_d, _ = self.decoder(self.embedding(torch.cat([q_last[:, None], ids[at[:, :-1]]], 1)), state)
        attentional, _ = self.attend(h_d, self.encode(batch, batch.question_of))
        return -self.predict(attentional[real]).gather(1, ids[:, None]).float().sum()
