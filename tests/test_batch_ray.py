"""`batch --ray`. A test runs this file as a script, inside new namespaces, to start the cluster."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from quizwright.cli import main
from quizwright.runtime.cache import cache_folder

# With its own process ids too, every process of Ray's ends with the script, and no other can be seen.
UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
SEAL = "ip link set lo up && mount --bind /dev/null /etc/resolv.conf"  # or Ray tries the name server
BATCH = ["batch", "texts", "-n", "2", "--model", "fast"]
DOCUMENTS = 40
needs_ray = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")


def refusal(example, tmp_path, address):
    result = CliRunner().invoke(main, ["batch", str(example), "-o", str(tmp_path / "out"), "--ray", address])
    assert (result.exit_code, result.stderr.count("\n"), [*tmp_path.iterdir()]) == (1, 1, [])
    return result.stderr


def test_a_missing_extra_is_named(example, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray.data", None)
    assert 'pip install ".[ray]"' in refusal(example, tmp_path, "nonsense")


@needs_ray
@pytest.mark.parametrize("address", ["", "local", "ray://127.0.0.1:{}", "127.0.0.1:{}"])
def test_a_bad_address_is_refused_before_ray_starts(example, tmp_path, monkeypatch, address):
    monkeypatch.setattr("ray.init", lambda *_, **__: pytest.fail("Ray was started"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        message = refusal(example, tmp_path, address.format(closed.getsockname()[1]))
    assert ("No Ray cluster answers" if address.startswith("127") else "is not HOST:PORT") in message


@needs_ray
def test_a_resumed_cluster_run_that_loses_a_worker_equals_one_process(example, tmp_path, monkeypatch):
    try:
        subprocess.run([*UNSHARE, "sh", "-c", SEAL], check=True, capture_output=True)
    except OSError, subprocess.CalledProcessError:
        pytest.skip("needs unshare, ip, mount and the right to make namespaces")
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    paragraphs = [part for part in example.read_text().split("\n\n") if len(part.split()) > 30]
    for n in range(DOCUMENTS):
        Path(f"texts/{n}.txt").write_text(" " if n == 9 else paragraphs[n % len(paragraphs)])
    assert CliRunner().invoke(main, [*BATCH, "-o", "alone.jsonl"]).exit_code == 0
    alone = Path("alone.jsonl").read_text().splitlines(keepends=True)
    assert DOCUMENTS / 2 < sum("quiz" in json.loads(line) for line in alone) < DOCUMENTS
    Path("ray.jsonl").write_text("".join(alone[:5]) + alone[5][:30])

    # Without this file in its home, the head asks cloud metadata addresses, even with statistics off.
    Path("ray_bootstrap_config.yaml").write_text("{}")
    settings = {
        "HOME": str(tmp_path),
        "QUIZWRIGHT_CACHE": str(cache_folder()),
        "RAY_AUTH_TOKEN": secrets.token_hex(),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on Linux too: use loopback, and look for no route out
    }
    subprocess.run([*UNSHARE, sys.executable, __file__], env=os.environ | settings, check=True, timeout=300)
    assert Path("ray.jsonl").read_text() == "".join(alone)


def lose_a_worker(temporary):
    def written():
        return Path("ray.jsonl").read_text().count("\n")

    def workers():
        for path in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):  # it has just ended
                if (title := (path / "cmdline").read_text().strip("\0 ")).startswith("ray::MapWorker"):
                    yield int(path.name), title

    head = "start --head --port=6379 --num-cpus=2 --include-dashboard=false --disable-usage-stats"
    options = [*head.split(), "--object-store-memory=100000000", f"--temp-dir={temporary}"]
    # From another folder, so that the workers cannot find "texts".
    subprocess.run([sys.executable, "-m", "ray.scripts.scripts", *options], cwd=temporary, check=True)
    before = written()
    on_ray = ["-o", "ray.jsonl", "--ray", "127.0.0.1:6379", "--workers", "2"]
    batch = subprocess.Popen([sys.executable, "-m", "quizwright", *BATCH, *on_ray])
    while True:
        assert batch.poll() is None, "the batch ended before a worker could be killed"
        titles = dict(workers())
        busy = [pid for pid, title in titles.items() if title.endswith(".submit")]
        if written() > before and len(titles) == 2 and busy:
            break
        time.sleep(0.05)
    os.kill(busy[0], signal.SIGKILL)
    assert written() < DOCUMENTS
    assert batch.wait() == 0


if __name__ == "__main__":
    assert os.getpid() == 1, "only inside the namespaces that the test makes"
    subprocess.run(["sh", "-c", SEAL], check=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # short, for Ray's sockets
        lose_a_worker(folder)
