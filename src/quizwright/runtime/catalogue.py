"""Which models there are: the bases on the hub, and what Quizwright builds from each."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

WEIGHTS = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True)
class Base:
    repository: str
    revision: str  # pinned, because our weights are differences from exactly these
    megabytes: int

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


@dataclass(frozen=True)
class Build:
    """A base, plus our trained difference if there is one, as an int8 CTranslate2 model."""

    name: str
    base: Base
    architecture: Literal["bert", "t5", "t5-encoder"]
    difference: Path | None = None


BASE_FILES = ("config.json", "tokenizer.json", "model.safetensors")
MINILM = Base("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 91)
FLAN_T5 = Base("google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2", 993)

SPANS = Build("spans", MINILM, "bert", WEIGHTS / "spans.safetensors")
EMBEDDER = Build("embedder", MINILM, "bert")
SMALL_PROBE = Build("small-probe", MINILM, "bert", WEIGHTS / "small-probe.safetensors")
WRITER = Build("writer", FLAN_T5, "t5", WEIGHTS / "writer.safetensors")
ANSWERER = Build("answerer", FLAN_T5, "t5")
PROBE = Build("probe", FLAN_T5, "t5-encoder", WEIGHTS / "probe.safetensors")

_FAST = (SPANS, EMBEDDER, SMALL_PROBE)
# The default prepares fast's models too, so that one download serves both settings offline.
SETTINGS = {"default": (*_FAST, WRITER, ANSWERER, PROBE), "fast": _FAST}
