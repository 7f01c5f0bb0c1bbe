"""One schema-constrained reply, or the reason why there is none."""

import json
import logging
import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from quizwright.endpoint.connection import Connection, RejectedError
from quizwright.endpoint.replies import Reply
from quizwright.endpoint.settings import Endpoint

log = logging.getLogger(__name__)

_FIRST_LIMIT, _LAST_LIMIT = 2048, 8192  # tokens of a reply; a reasoning model's thoughts count too
# Servers read "<|im_start|>" or "[INST]" in a message as the start of a new turn.
_TURN_MARK = re.compile(r"<(?=[^\s\d=])|\[(?=/?[A-Z_]+\])")


class UnusableError(Exception):
    """This reply is of no use, though the next may be. The message is one word or two: "cut off"."""


class NoRoomError(Exception):
    """The request and its reply do not fit the model's context window."""


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    completion_tokens: int | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def as_material(fields: Mapping[str, Any]) -> str:
    """JSON, in which nothing that a document says can close its string or pass for a turn."""
    return _TURN_MARK.sub(lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(fields, ensure_ascii=False))


class Chat:
    def __init__(self, endpoint: Endpoint) -> None:
        self._connection, self._model = Connection(endpoint), endpoint.model
        self._limit = _FIRST_LIMIT
        self._unwanted: set[str] = set()  # parameters that this server rejects

    def ask[Shape: Reply](
        self, instructions: str, material: Mapping[str, Any], shape: type[Shape], seed: int
    ) -> Shape:
        """An empty, malformed or cut-off reply is asked for once more. A refusal is not."""
        self._model = self._model or self._connection.only_model()
        schema = {"name": shape.__name__, "schema": shape.model_json_schema(), "strict": True}
        body = {
            "model": self._model,
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": as_material(material)},
            ],
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        try:
            return self._read(self._send(body, 2 * seed), shape)
        except UnusableError as error:
            if str(error) == "refused":
                raise
            log.info("The endpoint's reply was %s; asking again.", error)
        return self._read(self._send(body, 2 * seed + 1), shape)

    def _send(self, body: dict[str, Any], seed: int) -> bytes:
        """Ollama knows only max_tokens; OpenAI's reasoning models reject it, and a temperature too."""
        while True:
            limit = "max_completion_tokens" if "max_tokens" in self._unwanted else "max_tokens"
            wishes = {limit: self._limit, "temperature": 0.3, "seed": seed}
            wishes = {name: value for name, value in wishes.items() if name not in self._unwanted}
            try:
                return self._connection.complete(**body, **wishes)
            except RejectedError as error:
                if named := {name for name in wishes if name in error.words}:
                    self._unwanted |= named
                elif error.overflow:
                    raise NoRoomError from None
                else:
                    raise

    def _read[Shape: Reply](self, raw: bytes, shape: type[Shape]) -> Shape:
        try:
            completion = _Completion.model_validate_json(raw)
        except ValidationError:
            if raw.lstrip().startswith(b"<"):
                raise self._connection.not_an_endpoint() from None
            raise UnusableError("malformed") from None
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise UnusableError("refused")
        if choice.finish_reason == "length":
            used = completion.usage.completion_tokens if completion.usage else None
            if used is not None and used < _FIRST_LIMIT:  # stopped by the window, before our limit
                raise NoRoomError
            self._limit = _LAST_LIMIT
            raise UnusableError("cut off")
        # A server that ignores the schema may put thoughts or a code fence around the object.
        text = self._connection.without_key(choice.message.content or "").rpartition("</think>")[2]
        try:
            return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
        except ValidationError:
            raise UnusableError("malformed" if text.strip() else "empty") from None
