"""Receives bodies, so that neither a large nor a stalled one can hold the server."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from fastapi import Request

from coref_zoo.errors import CorefZooError
from coref_zoo.formats.json_text import parse_json
from coref_zoo.integrations._server.limits import Limits, Refusal

_DISCARD_SECONDS = 2
_SHAPES = 'Send one object, such as {"text": "Some text."}, or a list of them.'


class Receiver:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._arriving = 0  # the bytes of all unfinished bodies

    async def receive(self, request: Request) -> bytes:
        body, chunks = bytearray(), request.stream()
        try:
            if request.headers.get("content-encoding", "identity").lower() != "identity":
                raise Refusal(415, "The body is compressed. Send it as it is.")
            self._check(int(request.headers.get("content-length", 0)))
            async with asyncio.timeout(self._limits.upload_seconds):
                async for chunk in chunks:
                    body += chunk
                    self._arriving += len(chunk)
                    self._check(len(body))
        except Refusal:
            if request.headers.get("connection", "").lower() == "close":
                await _discard(chunks)
            raise
        except TimeoutError:
            seconds = self._limits.upload_seconds
            raise Refusal(408, f"The body did not arrive within {seconds:g} seconds.") from None
        finally:
            self._arriving -= len(body)
        return bytes(body)

    def _check(self, size: int) -> None:
        if size > self._limits.body:
            raise Refusal(413, f"The body is past the limit of {self._limits.body:,} bytes.")
        if self._arriving > self._limits.uploads * self._limits.body:
            raise Refusal(503, "Too many bodies are arriving at once. Try again shortly.")


async def _discard(chunks: AsyncIterator[bytes]) -> None:
    """A connection that is closed while its client still sends is reset, and the status is lost."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DISCARD_SECONDS):
            async for _ in chunks:
                pass


def parse(body: bytes) -> tuple[Any, int]:
    """The JSON, whatever the Content-Type says, and its size in characters, however escaped."""
    if not body.strip():
        raise Refusal(400, f"The body is empty. {_SHAPES}")
    try:
        value = parse_json(body, "body", _SHAPES)
        return value, len(json.dumps(value, ensure_ascii=False))
    except CorefZooError as error:
        raise Refusal(400, str(error)) from None
    except RecursionError:
        raise Refusal(400, "The body is nested too deeply.") from None
