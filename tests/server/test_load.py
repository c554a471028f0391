"""Queues, limits, and clients that stall or leave."""

import gc
import json

from coref_zoo.integrations._server.jobs import Job
from tests.server.helpers import PATIENCE, TEXT, FakeLinker, reply, served, until
from tests.server.soak import soak

SHORT, MEDIUM, LONG = ({"text": "Wait" + " " * spaces} for spaces in (0, 2_000, 20_000))


def hold(client, linker, body):
    """Sends a request, and returns once the model is stuck on it."""
    connection = client.send(body)
    assert linker.holding.acquire(timeout=PATIENCE)
    return connection


def test_requests_that_wait_together_share_a_pass_of_their_own_model():
    linker, other = FakeLinker(), FakeLinker()
    with served({"a": linker, "b": other}) as client:
        first = hold(client, linker, SHORT)
        waiting = [
            client.send({"id": n, "text": TEXT}, f"/predict?model={model}")
            for n, model in enumerate("abaaba")
        ]
        client.until_waiting(short=6)
        linker.gate.set()
        assert reply(first)[0] == 200
        assert [reply(connection)[1]["id"] for connection in waiting] == list(range(6))
    assert (linker.batches, other.batches) == ([1, 4], [2])


def test_long_requests_neither_delay_nor_crowd_out_shorter_ones():
    linker = FakeLinker()
    with served({"a": linker}, queue=2) as client:
        open_ones = [hold(client, linker, LONG), client.send([MEDIUM] * 10)]
        client.until_waiting(long=1)
        assert client.ask(LONG)[0] == 503
        open_ones.append(hold(client, linker, MEDIUM))
        escaped = {"text": "Вера ушла. " * 100}  # short, though not in bytes
        assert client.ask(escaped)[0] == client.ask(path="/health")[0] == 200
        linker.gate.set()
        assert [reply(connection)[0] for connection in open_ones] == [200] * 3


def test_a_full_queue_refuses_at_once_and_a_client_that_leaves_frees_its_place():
    linker = FakeLinker()
    with served({"a": linker}, queue=2) as client:
        first = hold(client, linker, SHORT)
        staying, leaving = client.send({"text": TEXT}), client.send({"text": TEXT})
        client.until_waiting(short=2)
        response = client.send({"text": TEXT}).getresponse()
        assert (response.status, response.headers["Retry-After"]) == (503, "1")
        assert "queue of short requests is full" in json.load(response)["error"]
        leaving.close()
        client.until_waiting(short=1)
        linker.gate.set()
        assert reply(first)[0] == reply(staying)[0] == 200
    assert linker.batches == [1, 1]


def test_the_rest_of_an_abandoned_list_is_not_run():
    linker = FakeLinker()
    with served({"a": linker}) as client:
        connection = hold(client, linker, [SHORT] + [{"text": ""}] * 100)
        (job,) = (job for job in jobs() if len(job.inputs) > 100)
        connection.close()
        until(lambda: job.is_abandoned)
    assert linker.batches == [64]


def test_stalled_bodies_are_bounded_in_size_and_time():
    with served({"a": FakeLinker()}, body=1_000, uploads=1, upload_seconds=0.5) as client:
        stalled = [client.send(" " * 900, headers={"Content-Length": "1000"}) for _ in range(2)]
        assert sorted(reply(connection)[0] for connection in stalled) == [408, 503]
        assert client.ask({"text": "a " * 450})[0] == 200


def jobs():
    gc.collect()
    return [one for one in gc.get_objects() if type(one) is Job]


def test_a_crowd_gets_its_own_answers_and_leaves_nothing_behind():
    with served({"a": FakeLinker()}) as client:
        assert soak(client.port, range(110))["plain"] == 60
        until(lambda: not jobs())
