"""`coref-zoo serve` itself."""

import signal
import socket
import subprocess
import sys

import pytest

from coref_zoo.cli.serve import serve
from coref_zoo.errors import CorefZooError
from tests.server.helpers import PATIENCE, TEXT, Client, reply, until

# The command, around a model that reports each `Wait` and holds it until its input has a line.
COMMAND = """
import sys, types
from coref_zoo import api
from coref_zoo.cli.main import main
from coref_zoo.inference.resolver import Resolver
from tests.server.helpers import FakeLinker

linker = FakeLinker()
linker.gate = types.SimpleNamespace(wait=lambda _: (print(flush=True), sys.stdin.readline()))
api.load = lambda model, device, **settings: Resolver(linker, **settings)
main()
"""


def start(*arguments):
    command = [sys.executable, "-c", COMMAND, "serve", "--model", "zoo://en", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, **pipes)


def test_it_listens_on_loopback_logs_no_text_and_finishes_its_requests_on_sigterm():
    with start("--port", "0", "--max-body", "1", "--edit-threshold", "1") as process:
        try:
            address, _, port = process.stderr.readline().rpartition(":")
            assert address == "Serving zoo://en at http://127.0.0.1"
            client = Client(int(port))
            assert client.ask({"text": TEXT, "genre": "secret"})[1]["edits"] == []
            assert client.ask({"text": "Boom secret"})[0] == 500
            assert client.ask(path="/predict?text=secret")[0] == 405
            assert client.ask("", headers={"Content-Length": "1000001"})[0] == 413

            running = client.send({"text": "Wait"})
            process.stdout.readline()
            waiting = client.send({"text": TEXT})
            client.until_waiting(short=1)
            process.send_signal(signal.SIGTERM)
            until(client.refuses_connections)
            output, log = process.communicate("\n", timeout=PATIENCE)
            assert reply(running)[0] == reply(waiting)[0] == 200
        finally:
            process.kill()
    assert (process.returncode, output) == (0, "")
    assert log.splitlines() == ["An input failed with KeyError.", "Stopped."]


def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = start("--port", str(port))
        _, log = process.communicate(timeout=PATIENCE)
    assert log == f"error: Port {port} is in use. Choose another with --port.\n"
    assert process.returncode == 1


@pytest.mark.parametrize(
    ("models", "host", "cause"),
    [(["zoo://en", "zoo://none"], "127.0.0.1", "no model zoo://none"), (["en"], "", "--host")],
)
def test_a_bad_option_is_named_before_any_model_loads(models, host, cause, monkeypatch):
    monkeypatch.delattr("coref_zoo.api.load")
    with pytest.raises(CorefZooError, match=cause):
        serve(models, host, port=0)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    with pytest.raises(CorefZooError, match=r'^[^\n]*pip install "coref_zoo\[serve\]"$'):
        serve(["zoo://en"], port=0)
