"""The protocol, against a real llama.cpp server. Its model is far too small to say anything about quality."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
import pytest
import safetensors
from huggingface_hub import snapshot_download

from quizwright import Endpoint
from quizwright.endpoint import prompts
from quizwright.endpoint.chat import Chat, NoRoomError
from quizwright.endpoint.replies import Choice
from quizwright.errors import ModelError

PROGRAM = shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))
pytestmark = pytest.mark.skipif(not PROGRAM, reason="needs llama-server on PATH, or its path in LLAMA_SERVER")
KEY = "made-up-key"
MATERIAL = {"before": "", "focus": "Bees make honey from the nectar of flowers.", "after": ""}


def write_gguf(folder, path):
    gguf = pytest.importorskip("gguf")
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, tensor in safetensors.deserialize((folder / "model.safetensors").read_bytes()):
        bfloat16 = np.frombuffer(tensor["data"], np.uint16).reshape(tensor["shape"])
        weights = (bfloat16.astype(np.uint32) << 16).view(np.float32)
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates adjacent pairs, not halves
            weights = (
                weights.reshape(-1, 2, half_head, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
            )
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return tokens


def is_ready(port):
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    files = ["config.json", "tokenizer*.json", "model.safetensors"]
    folder = Path(
        snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=files, max_workers=1)
    )
    model = tmp_path_factory.mktemp("llama") / "smol.gguf"
    tokens = write_gguf(folder, model)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    settings = (
        f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 1024 --api-key {KEY}".split()
    )
    # So small a model rambles. Favouring the quotation mark ends each string after a few tokens.
    settings += ["--logit-bias", str(tokens.index('"')) + "+20"]
    log = model.with_suffix(".log")
    with log.open("wb") as sink:
        process = subprocess.Popen([PROGRAM, "--model", model, *settings], stdout=sink, stderr=sink)
    try:
        for _ in range(600):
            if is_ready(port) or process.poll() is not None:
                break
            time.sleep(0.1)
        assert is_ready(port), log.read_text()
        yield Endpoint(f"http://127.0.0.1:{port}", timeout=120)
    finally:
        process.kill()
        process.wait()
        model.unlink()


@pytest.fixture
def chat(llama, monkeypatch):
    monkeypatch.setenv("QUIZWRIGHT_API_KEY", KEY)
    return Chat(llama)


def test_the_server_holds_its_model_to_our_schemas(llama, chat):
    order = prompts.Order("multiple-choice", "recall", 3, True, None)
    assert len(chat.ask(prompts.writing(order, llama), MATERIAL, order.shape, 0).wrong) == 3
    asked = MATERIAL | {"question": "What is honey made from?", "options": {"A": "sand", "B": "nectar"}}
    assert isinstance(chat.ask(prompts.answering(has_options=True), asked, Choice, 0), Choice)


def test_an_overlong_request_is_recognised(chat):
    with pytest.raises(NoRoomError):
        chat.ask(prompts.answering(has_options=True), {"focus": "bee " * 2000}, Choice, 0)


def test_a_wrong_key_is_named(llama, remote, honey, monkeypatch):
    monkeypatch.setenv("QUIZWRIGHT_API_KEY", "another-key")
    with pytest.raises(ModelError, match="did not accept the key"):
        remote(url=llama.url).make(honey, 1)
