"""The processor time outside the encoder: `python -m benchmarks.overhead MODEL DATA`.

Texts go from a string to the JSON answer, on one thread. The first set is whole documents, and the
second is single sentences, which `pipe` takes together.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import torch

import coref_zoo.plugin  # noqa: F401
from benchmarks.documents import corpus, sentences_of, typical
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Document
from coref_zoo.inference.resolver import Resolver
from coref_zoo.models.linker import ModelLinker
from coref_zoo.modules.token_embedders import TransformerEmbedder
from coref_zoo.text.detokenization import raw_text

_DOCUMENTS, _SENTENCES = 4, 128


@contextmanager
def timed(owner: type, method: str) -> Iterator[list[float]]:
    """The seconds of each call of a method within the block. It must give an iterable."""
    original, seconds = getattr(owner, method), []

    def replacement(*arguments: Any) -> Iterator[Any]:
        start = time.process_time()
        items = list(original(*arguments))
        seconds.append(time.process_time() - start)
        return iter(items)

    with patch.object(owner, method, replacement):
        yield seconds


def report(title: str, resolver: Resolver, documents: list[Document]) -> None:
    texts = [raw_text(document).text or "" for document in documents]
    with timed(TransformerEmbedder, "_encode") as encoder, timed(ModelLinker, "link") as model:
        start = time.process_time()
        words = sum(len(result.to_json()["document"]) for result in resolver.pipe(texts))
        total = time.process_time() - start
    seconds = {
        "the encoder": sum(encoder),
        "the rest of the model": sum(model) - sum(encoder),
        "reading, rules, names and edits": total - sum(model),
    }
    shown = "; ".join(f"{step} {1e6 * value / words:,.0f}" for step, value in seconds.items())
    print(f"{title}, in ms for 1,000 words: {shown}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("data")
    args = parser.parse_args()
    torch.set_num_threads(1)
    resolver = load(args.model, device="cpu")
    first, *documents = typical(args.data, 1 + _DOCUMENTS)
    resolver.predict(raw_text(first).text or "").to_json()  # so that all is loaded
    report("Documents", resolver, documents)
    every = [words for document in corpus(args.data) for words in sentences_of(document)]
    sentences = every[:: max(len(every) // _SENTENCES, 1)][:_SENTENCES]
    report("Sentences", resolver, [Document.from_words([words]) for words in sentences])


if __name__ == "__main__":
    with short_errors():
        main()
