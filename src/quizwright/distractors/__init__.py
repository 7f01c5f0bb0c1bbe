"""Proposing distractors: wrong options that tempt a student who has not learnt the material."""

from pathlib import Path

from quizwright.distractors.base import DistractorEngine, Item
from quizwright.distractors.hierarchical import SETTINGS
from quizwright.errors import ModelError

__all__ = ["ENGINES", "DistractorEngine", "Item", "load_engine"]

ENGINES = ("default", "fast")


def load_engine(engine: str = "default") -> DistractorEngine:
    """An engine by its name, or from the folder that `quizwright train` wrote."""
    if engine in ENGINES:
        from quizwright.distractors.pooled import PooledDistractors
        from quizwright.pipeline import Pipeline

        return PooledDistractors(Pipeline.load(fast=engine == "fast"))
    if (Path(engine) / SETTINGS).is_file():
        from quizwright.distractors.hierarchical.engine import HierarchicalDistractors

        return HierarchicalDistractors.load(engine)
    from quizwright.distractors.t5 import ADAPTER, T5Distractors

    if (Path(engine) / ADAPTER).is_file():
        return T5Distractors(Path(engine))
    raise ModelError(
        f'"{engine}" is no distractor engine. Use a trained model\'s folder, or one of: {", ".join(ENGINES)}.'
    )
