"""Inputs to answers, in order, with a bounded number of documents in flight."""

import logging
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from tqdm import tqdm

from coref_zoo.bulk.answering import Answer, Job
from coref_zoo.bulk.executors import Executor, open_executor
from coref_zoo.bulk.inputs import Item, check_inputs, read_items
from coref_zoo.bulk.journal import Journal, open_journal
from coref_zoo.bulk.outputs import choose_format, write_answers
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text

logger = logging.getLogger(__name__)

_BATCH_CHARACTERS = 4000  # enough work to outweigh a task's overhead
_BATCH_DOCUMENTS = 32

Batch = list[tuple[Item, Answer | None]]  # None where the model must answer


def annotate(
    inputs: list[str],
    job: Job,
    output: Path | None = None,
    format: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    format = choose_format(output, format)
    check_inputs(inputs)
    if output and any(Path(name).resolve() == output.resolve() for name in inputs):
        raise CorefZooError(f"{output} is also an input. Give the output another name.")
    counts: Counter[str] = Counter()
    with (
        open_journal(output, job.fingerprint) as journal,
        atomic_text(output) if output else nullcontext(sys.stdout) as stream,
        open_executor(job, workers, scheduler) as executor,
    ):
        answers = _answer(_batches(read_items(inputs, output), journal, counts), executor, journal)
        bar = tqdm(answers, unit=" documents", leave=False, disable=None if output else True)
        write_answers(_reported(bar, counts), format, stream)
        if counts["failed"] == counts["all"]:
            raise CorefZooError("No document could be annotated, so nothing was written.")
    if output:
        logger.info(
            "Wrote %s. %d document(s): %d failed, %d done before.",
            *(output, counts["all"], counts["failed"], counts["old"]),
        )


def _batches(items: Iterable[Item], journal: Journal, counts: Counter[str]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for item in items:
        content = item.content
        if isinstance(content, CorefZooError):
            batch.append((item, {"error": str(content)}))
        else:
            batch.append((item, journal.find(content)))
            counts["old"] += batch[-1][1] is not None
            size += 5 * len(content.tokens) if isinstance(content, Document) else len(str(content))
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _answer(
    batches: Iterable[Batch], executor: Executor, journal: Journal
) -> Iterator[tuple[Item, Answer]]:
    waiting: deque[tuple[Batch, Callable[[], list[Answer]]]] = deque()

    def finish_oldest() -> Iterator[tuple[Item, Answer]]:
        batch, wait = waiting.popleft()
        new = iter(wait())
        for item, answer in batch:
            if answer is None:
                journal.add(item.content, answer := next(new))
            yield item, answer

    for batch in batches:
        contents = [item.content for item, answer in batch if answer is None]
        waiting.append((batch, executor.submit(contents) if contents else list))
        while len(waiting) > executor.read_ahead():
            yield from finish_oldest()
    while waiting:
        yield from finish_oldest()


def _reported(
    answers: Iterable[tuple[Item, Answer]], counts: Counter[str]
) -> Iterator[tuple[Item, Answer]]:
    for item, answer in answers:
        counts["all"] += 1
        if "error" in answer:
            counts["failed"] += 1
            logger.warning("%s: %s", item.place, answer["error"])
        yield item, answer
