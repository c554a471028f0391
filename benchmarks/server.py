"""`python -m benchmarks.server MODEL`: short texts through `coref-zoo serve`, against `pipe`."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from queue import SimpleQueue
from statistics import median, quantiles
from typing import Any, NamedTuple

from benchmarks.documents import corpus, sentences_of
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.text.detokenization import raw_text


class Exchange(NamedTuple):
    seconds: float
    clusters: Any


def short_texts(data: str, count: int, sentences: int) -> list[str]:
    """Spread evenly over the corpus."""
    every = [words for document in corpus(data) for words in sentences_of(document)]
    starts = range(0, len(every), max(len(every) // count, sentences))[:count]
    return [raw_text(Document.from_words(every[n : n + sentences])).text or "" for n in starts]


@contextmanager
def running_server(model: str, threads: int) -> Iterator[int]:
    """Gives its port."""
    command = [sys.executable, "-m", "coref_zoo.cli.main", "serve", "--model", model, "--port", "0"]
    env = os.environ | dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), str(threads))
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = ""
            for line in process.stderr or ():
                if line.startswith("Serving "):
                    break
            else:
                raise CorefZooError(f"The server did not start: {line.strip()}")
            yield int(line.rpartition(":")[2])
        finally:
            process.terminate()
            process.communicate()


def through_server(port: int, texts: list[str], clients: int) -> list[Exchange]:
    """Each client sends one text a request, and the next as soon as it has the answer."""
    left: SimpleQueue[int | None] = SimpleQueue()
    for number in [*range(len(texts)), *[None] * clients]:
        left.put(number)

    def client(_: int) -> dict[int, Exchange]:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            return {n: _exchange(connection, texts[n]) for n in iter(left.get, None)}

    with ThreadPoolExecutor(clients) as pool:
        found = {n: one for share in pool.map(client, range(clients)) for n, one in share.items()}
    return [found[number] for number in range(len(texts))]


def _exchange(connection: HTTPConnection, text: str) -> Exchange:
    start = time.perf_counter()
    connection.request("POST", "/predict", json.dumps({"text": text}))
    answer = json.load(connection.getresponse())
    if "error" in answer:
        raise CorefZooError(f"The server answered: {answer['error']}")
    return Exchange(time.perf_counter() - start, answer["clusters"])


def compare(args: argparse.Namespace) -> None:
    import torch

    torch.set_num_threads(args.threads)
    texts = short_texts(args.data, args.texts, args.sentences)
    resolver = load(args.model)
    words = sum(len(result.to_json()["document"]) for result in resolver.pipe(texts))
    print(f"{len(texts)} texts of {words / len(texts):.0f} words, {args.clients} clients")
    ratios, latencies, same = [], [], 0
    with running_server(args.model, args.threads) as port:
        through_server(port, texts, args.clients)  # so that both sides have met the texts once
        for _ in range(args.rounds):
            start = time.perf_counter()
            piped = [result.to_json()["clusters"] for result in resolver.pipe(texts)]
            middle = time.perf_counter()
            served = through_server(port, texts, args.clients)
            pipe, server = (
                len(texts) / (middle - start),
                len(texts) / (time.perf_counter() - middle),
            )
            print(f"pipe {pipe:7.1f} texts/s   server {server:7.1f} texts/s   {server / pipe:.0%}")
            ratios.append(server / pipe)
            latencies += [1000 * one.seconds for one in served]
            same += sum(one.clusters == chains for one, chains in zip(served, piped, strict=True))
    slowest = quantiles(latencies, n=100, method="inclusive")[-1]
    print(f"Throughput: {median(ratios):.0%} of pipe's, the median of {args.rounds} rounds")
    print(f"Latency: median {median(latencies):.0f} ms, 99th percentile {slowest:.0f} ms")
    print(f"The same chains in {same} of {len(latencies)} answers")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--data", default="ontogum:dev", help="the corpus that the texts are from")
    parser.add_argument("--texts", type=int, default=256)
    parser.add_argument("--sentences", type=int, default=2, help="in each text")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, default=1, help="torch's, on both sides")
    with short_errors():
        compare(parser.parse_args())


if __name__ == "__main__":
    main()
