"""One measurement, in a process of its own so that its peak memory is its own."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from coref_zoo.document import Document

T = TypeVar("T")


class Measurement(NamedTuple):
    seconds: list[float]  # for each document
    added_mb: float  # the peak, above what was held before the first document
    process_mb: float


def peak_mb() -> float:
    with suppress(OSError):
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 1024
    )


def measure(step: Callable[[Any], object], inputs: Sequence[Any]) -> Measurement:
    """The first input only warms up. On a GPU, the added memory is the GPU's."""
    import torch

    on_gpu, loading_peak = torch.cuda.is_available(), peak_mb()
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak to the present size
    before = torch.cuda.memory_allocated() / 2**20 if on_gpu else peak_mb()
    seconds = []
    for item in inputs:
        start = time.perf_counter()
        step(item)
        if on_gpu:
            torch.cuda.synchronize()
        seconds.append(time.perf_counter() - start)
    peak = torch.cuda.max_memory_allocated() / 2**20 if on_gpu else peak_mb()
    return Measurement(seconds[1:], peak - before, max(peak_mb(), loading_peak))


def run_side(name: str, task: str, documents: list[Document], threads: int) -> Measurement:
    import torch
    from allennlp.data import Batch
    from allennlp.nn.util import move_to_device

    from benchmarks.sides import Ours, Peer

    torch.set_num_threads(threads)
    torch.manual_seed(0)
    first = documents[0]
    warm_up = Document.from_words([first.words[:20], first.words[20:40]]).with_clusters(
        [[(0, 0), (9, 9)]]
    )
    side = Peer(documents) if name == "peer" else Ours(name, documents)
    device = 0 if torch.cuda.is_available() else -1
    model = side.model.cuda() if device == 0 else side.model
    if task == "predict":
        model.eval()
        return measure(side.predict, [warm_up, *documents])
    optimizer = torch.optim.Adam(weight for weight in model.parameters() if weight.requires_grad)

    def train(batch: Any) -> None:
        optimizer.zero_grad()
        model(**move_to_device(batch.as_tensor_dict(), device))["loss"].backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimizer.step()

    batches = [Batch([side.instance(document)]) for document in (warm_up, *documents)]
    for batch in batches:
        batch.index_instances(model.vocab)
    return measure(train, batches)


def run_model(model: str, texts: list[str], threads: int) -> Measurement:
    """A saved model, from raw text to the JSON answer."""
    import torch

    from coref_zoo import load

    torch.set_num_threads(threads)
    resolver = load(model)
    return measure(lambda text: resolver.predict(text).to_json(), [texts[0][:500], *texts])


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def run_pipe(model: str, data: str, threads: int) -> tuple[float, float, int, float]:
    """128 texts of one sentence, spread evenly over `data`: the seconds of `predict` on each and of
    `pipe`, both to the full answer, how many have the same chains, and their mean length."""
    import torch

    from benchmarks.documents import corpus, sentences_of
    from coref_zoo import load
    from coref_zoo.text.detokenization import raw_text

    torch.set_num_threads(threads)
    every = [words for document in corpus(data) for words in sentences_of(document)]
    sentences = every[:: max(len(every) // 128, 1)][:128]
    texts = [raw_text(Document.from_words([words])).text or "" for words in sentences]
    resolver = load(model)
    resolver.predict(texts[0])
    start = time.perf_counter()
    alone = [resolver.predict(text).to_json() for text in texts]
    middle = time.perf_counter()
    together = [result.to_json() for result in resolver.pipe(texts)]
    end = time.perf_counter()
    same = sum(a["clusters"] == b["clusters"] for a, b in zip(alone, together, strict=True))
    return middle - start, end - middle, same, sum(map(len, sentences)) / len(sentences)
