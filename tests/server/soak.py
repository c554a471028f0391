"""Many clients at once: some send malformed requests, and some leave before their answer."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from tests.server.helpers import PATIENCE, TEXT

CLIENTS = 16


def soak(port, numbers):
    """Checks every answer against its own request, and counts the requests of each kind."""

    def one_client(own_numbers):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            return Counter(_request(connection, number) for number in own_numbers)

    with ThreadPoolExecutor(CLIENTS) as pool:
        shares = (numbers[start::CLIENTS] for start in range(CLIENTS))
        return sum(pool.map(one_client, shares), Counter())


def _request(connection, number):
    kinds = ("malformed", "abandoned", "cut short", "list", "medium", *["plain"] * 6)
    kind = kinds[number % len(kinds)]
    text = f"Item {number}. " + f"{TEXT} " * (60 if kind == "medium" else 1)
    good = {"id": number, "text": text}
    body = json.dumps([{"id": number}, good] if kind == "list" else good)
    sent = body[:-5] if kind in ("malformed", "cut short") else body
    headers = {"Content-Length": str(len(body))} if kind == "cut short" else {}
    connection.request("POST", "/predict", sent, headers)
    if kind in ("abandoned", "cut short"):
        connection.close()
        return kind
    response = connection.getresponse()
    answer = json.load(response)
    assert response.status == (400 if kind == "malformed" else 200)
    if kind == "list":
        failed, answer = answer
        assert failed["id"] == number and "error" in failed
    if kind != "malformed":
        assert (answer["id"], answer["text"]) == (number, text)
    return kind
