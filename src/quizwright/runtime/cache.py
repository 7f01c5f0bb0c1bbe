"""The user's cache of converted models. A model's folder appears whole, by one rename, or not at all."""

import hashlib
import logging
import os
import shutil
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from quizwright.errors import ModelError
from quizwright.runtime.catalogue import BASE_FILES, Base, Build

Progress = Callable[[str, float | None], None]  # what is happening, and the share done if that is known
log = logging.getLogger(__name__)
_CONVERSION = "1"  # raise it when convert.py would write something else


def cache_folder() -> Path:
    return Path(
        os.environ.get("QUIZWRIGHT_CACHE") or platformdirs.user_cache_dir("quizwright", appauthor=False)
    )


@cache
def _fingerprint(build: Build) -> str:
    ours = build.difference.read_bytes() if build.difference else b""
    return hashlib.sha256(f"{_CONVERSION} {build.base.revision}".encode() + ours).hexdigest()[:12]


def folder_of(build: Build) -> Path:
    return cache_folder() / f"{build.name}-{_fingerprint(build)}"


def prepare(builds: Sequence[Build], models: Path | None = None, progress: Progress | None = None) -> None:
    """Download and convert what the cache lacks. `models` is a folder to take the bases from instead."""
    if all(folder_of(build).is_dir() for build in builds):
        return
    from filelock import FileLock

    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "lock"):
            # Another process may have made some while we waited. All downloads come before the slow part.
            missing = [build for build in builds if not folder_of(build).is_dir()]
            bases = [base_folder(build.base, models, progress) for build in missing]
            for build, base in zip(missing, bases, strict=True):
                _build(build, base, progress)
    except OSError as error:
        remedy = "Free some space, or set QUIZWRIGHT_CACHE to another folder."
        raise ModelError(f"Cannot write the models to {cache_folder()}: {error}. {remedy}") from error


def _build(build: Build, base: Path, progress: Progress | None) -> None:
    from safetensors import SafetensorError

    from quizwright.runtime.convert import convert

    _report(progress, f"Preparing the {build.name} model (once only)")
    partial = cache_folder() / "partial"
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        convert(build, base, partial)
    except (SafetensorError, KeyError, ValueError) as error:
        raise ModelError(
            f"{base} is not a sound copy of {build.base.repository}: {error}. Fetch it again."
        ) from error
    partial.rename(folder_of(build))


def base_folder(base: Base, models: Path | None = None, progress: Progress | None = None) -> Path:
    models = models or (Path(named) if (named := os.environ.get("QUIZWRIGHT_MODELS")) else None)
    if models is None:
        return _download(base, progress)
    for name in BASE_FILES:
        if not (models / base.name / name).is_file():
            raise ModelError(
                f"{models / base.name} lacks {name}. Copy it from huggingface.co/{base.repository}."
            )
    return models / base.name


def _download(base: Base, progress: Progress | None) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    cached = [try_to_load_from_cache(base.repository, name, revision=base.revision) for name in BASE_FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    message = f"Downloading {base.name} ({base.megabytes} MB, once only)"
    _report(progress, message)

    class Bar(tqdm):  # type: ignore[type-arg]
        received = 0.0  # counted here, because a bar that is switched off does not count

        def update(self, n: float | None = 1) -> Any:
            self.received += n or 0
            if progress:
                progress(message, min(1.0, self.received / (base.megabytes * 1e6)))
            return super().update(n)

    try:
        paths = [
            hf_hub_download(base.repository, n, revision=base.revision, tqdm_class=Bar) for n in BASE_FILES
        ]
    except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        remedy = "Check the connection and run it again, or use: quizwright download --from FOLDER"
        raise ModelError(f"Cannot download {base.repository} ({cause}). {remedy}") from error
    return Path(paths[0]).parent


def _report(progress: Progress | None, message: str) -> None:
    log.info("%s", message)
    if progress:
        progress(message, None)
