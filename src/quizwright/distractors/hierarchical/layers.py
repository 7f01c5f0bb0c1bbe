"""Layers over sequences of unequal length that are laid end to end, as (total, width)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_GROUP = 48  # sequences that are padded to one length and run together


def bounds(lengths: Tensor) -> tuple[Tensor, Tensor]:
    """The first and the last position of each sequence."""
    ends = lengths.cumsum(0)
    return ends - lengths, ends - 1


def positions(first: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
    """A padded row of positions for each sequence, and which of them are not padding."""
    at = first[:, None] + torch.arange(int((last - first).max()) + 1)
    return at.minimum(last[:, None]), at <= last[:, None]


def pick(vectors: Tensor, at: Tensor) -> Tensor:
    """`vectors[at]`, with a faster backward pass."""
    return functional.embedding(at, vectors)


def average(vectors: Tensor, lengths: Tensor) -> Tensor:
    """The mean of each sequence."""
    sums = torch.zeros(len(lengths), vectors.shape[1])
    return sums.index_add(0, torch.repeat_interleave(lengths), vectors.float()) / lengths[:, None]


class BiLSTM(nn.Module):
    """Each direction meets padding only after the real tokens, so padding changes nothing.

    Packed sequences would do the same, but on a CPU they bypass torch's fused LSTM kernel.
    """

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, hidden // 2, batch_first=True)
        self.backwards = nn.LSTM(inputs, hidden // 2, batch_first=True)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """(total, inputs) to (total, hidden): the forward state, then the backward state."""
        first, last = bounds(lengths)
        groups = lengths.argsort(stable=True).split(_GROUP)
        ahead = [positions(first[group], last[group]) for group in groups]
        mirror = torch.repeat_interleave(first + last, lengths) - torch.arange(len(vectors))
        behind = [(mirror[at], real) for at, real in ahead]
        return torch.cat([_run(self.forwards, vectors, ahead), _run(self.backwards, vectors, behind)], 1)


def _run(lstm: nn.LSTM, vectors: Tensor, groups: list[tuple[Tensor, Tensor]]) -> Tensor:
    """Read each group's rows of positions, and put every state back at its own position."""
    states = torch.cat([lstm(pick(vectors, at))[0].flatten(0, 1) for at, _ in groups])
    visited = torch.cat([at.masked_fill(~real, len(vectors)).flatten() for at, real in groups])
    return pick(states, visited.argsort()[: len(vectors)])
