"""A server on a loopback port of its own, around a stand-in for a model."""

import json
import socket
import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import numpy as np
import pytest

from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.resolver import Resolver
from coref_zoo.integrations._server.limits import Limits

pytest.importorskip("fastapi")
pytest.importorskip("uvicorn")

TEXT = "Nora fixed the gate. She oiled it."
PATIENCE = 60  # seconds; only a failing test waits that long


class FakeLinker:
    """Links `She` to `Nora`. It holds at `Wait` until `gate` opens, and fails on `Boom`."""

    needs_mentions, genres, schemes = False, (), ()

    def __init__(self, language="en"):
        self.language = language
        self.gate, self.holding = threading.Event(), threading.Semaphore(0)
        self.batches = []

    def link(self, requests):
        if requests:
            self.batches.append(len(requests))
        if any("Crash" in request.document.words for request in requests):
            raise MemoryError
        return (self._link(request.document.words) for request in requests)

    def _link(self, words):
        if "Wait" in words:
            self.holding.release()
            self.gate.wait(PATIENCE)
        if "Boom" in words:
            return KeyError(" ".join(words))
        spans = [(n, n) for n, word in enumerate(words) if word in ("Nora", "She", "Вера", "Она")]
        decisions = [Decision(s, spans[0] if n else None, 0.0, False) for n, s in enumerate(spans)]
        return Linked(decisions, np.zeros((len(spans), 1), int), {})

    def probabilities(self, log_odds):
        return [0.97] * len(log_odds)


class Client:
    def __init__(self, port):
        self.port = port

    def send(self, body=None, path="/predict", headers=None):
        """A GET if there is no body. `reply` reads the answer from the connection."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        data = json.dumps(body) if isinstance(body, dict | list) else body
        connection.request("GET" if body is None else "POST", path, data, headers or {})
        return connection

    def ask(self, *arguments, **keywords):
        return reply(self.send(*arguments, **keywords))

    def until_waiting(self, **counts):
        until(lambda: counts.items() <= self.ask(path="/health")[1]["waiting"].items())

    def refuses_connections(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) != 0


def reply(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.loads(response.read().decode(), parse_constant=pytest.fail)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def served(linkers, **limits):
    from coref_zoo.integrations._server.running import Server, listen

    server = Server({name: Resolver(one) for name, one in linkers.items()}, Limits(**limits))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield Client(listener.getsockname()[1])
        finally:
            for linker in linkers.values():
                linker.gate.set()
            until(lambda: not any(lane.is_working for lane in server.lanes))
            server.should_exit = True
            thread.join(PATIENCE)
