"""The one training loop: AdamW, warm-up then linear decay, resumable from a checkpoint."""

import logging
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

log = logging.getLogger(__name__)
_SAVE_EVERY = 60  # seconds
BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # elsewhere it is emulated, and slower than float32


def mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16)


def batches[Example](
    examples: Sequence[Example], length: Callable[[Example], int], size: int, seed: int
) -> list[list[Example]]:
    """Shuffled batches of examples alike in length, so that little time goes on padding."""
    rng = random.Random(seed)
    ordered = sorted(examples, key=lambda example: length(example) + 4 * rng.random())
    found = [ordered[first : first + size] for first in range(0, len(ordered), size)]
    rng.shuffle(found)
    return found


def fit[Example](
    model: torch.nn.Module,
    loss: Callable[[list[Example]], torch.Tensor],
    schedule: Sequence[list[Example]],
    rates: Sequence[tuple[Sequence[torch.nn.Parameter], float]],
    checkpoint: Path,
) -> None:
    """Take one step for each batch of the schedule, going on from the checkpoint if there is one."""
    optimiser = torch.optim.AdamW([{"params": group, "lr": rate} for group, rate in rates], fused=True)
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        done = state["step"]
    total, saved, losses = len(schedule), time.monotonic(), []
    for step in range(done + 1, total + 1):
        for group, (_, rate) in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(step / (0.04 * total), (total - step + 1) / (0.96 * total))
        with mixed_precision():
            value = loss(schedule[step - 1])
        value.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(value.item())
        if step == total or time.monotonic() - saved > _SAVE_EVERY:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"weights": trained, "optimiser": optimiser.state_dict(), "step": step}, partial)
            partial.replace(checkpoint)
            log.info("%s: step %d of %d, loss %.3f", checkpoint.stem, step, total, sum(losses) / len(losses))
            saved, losses = time.monotonic(), []
