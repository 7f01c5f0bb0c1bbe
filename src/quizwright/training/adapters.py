"""What training changes in a base, in the forms that runtime.convert merges: a LoRA, or int8 steps."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from quizwright.training.loop import BFLOAT16

_RANK = 16


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        # T5's layers differ in scale by orders of magnitude, so each update is sized to its own layer.
        self.scale = 3 * float(base.weight.float().std())
        self.down = nn.Parameter(torch.randn(_RANK, base.in_features) * 0.1)
        self.up = nn.Parameter(torch.zeros(base.out_features, _RANK))

    @property
    def weight(self) -> torch.Tensor:  # T5's feed-forward block reads its dtype
        return self.base.weight

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        rows = states.flatten(0, -2).to(self.weight.dtype)
        adapted = torch.addmm(self.base(rows), functional.linear(rows, self.down) * self.scale, self.up.T)
        return adapted.view(*states.shape[:-1], -1)


def adapt(model: nn.Module, frozen_encoder_layers: int) -> dict[str, Adapted]:
    """Freeze the model and give its layers adapters. No gradient has to flow through the lowest."""
    model.requires_grad_(False)
    adapters = {}
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear):
            if BFLOAT16:  # once, not at every step
                module.weight = nn.Parameter(module.weight.bfloat16(), requires_grad=False)
            stack, _, layer = [*name.split("."), "", ""][:3]
            if stack == "decoder" or (stack == "encoder" and int(layer) >= frozen_encoder_layers):
                adapters[name] = Adapted(module)
                model.set_submodule(name, adapters[name])
        elif name.endswith(".act"):
            model.set_submodule(name, nn.GELU(approximate="tanh"))  # the same function, in one kernel
    return adapters


def factors(adapters: dict[str, Adapted]) -> dict[str, torch.Tensor]:
    tensors = {}
    for name, adapter in adapters.items():
        tensors[f"{name}.weight.down"] = adapter.down.half()
        tensors[f"{name}.weight.up"] = (adapter.up * adapter.scale).half()
    return tensors


def steps(encoder: nn.Module, base: Path) -> dict[str, torch.Tensor]:
    """A fully tuned encoder, as int8 steps away from its base."""
    original, tensors = load_file(base / "model.safetensors"), {}
    for name, weight in encoder.named_parameters():
        if weight.requires_grad:
            difference = weight.detach() - original[name]
            scale = tensors[f"{name}.scale"] = difference.abs().amax(-1, keepdim=True).clamp_min(1e-12) / 127
            tensors[f"{name}.steps"] = (difference / scale).round().to(torch.int8)
    return tensors


def start_from(adapters: dict[str, Adapted], path: Path) -> None:
    saved = load_file(path)
    for name, adapter in adapters.items():
        adapter.down.data = saved[f"{name}.weight.down"].float()
        adapter.up.data = saved[f"{name}.weight.up"].float() / adapter.scale
