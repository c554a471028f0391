"""Inputs to answers, in order, with a bounded number of documents in flight."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from tqdm import tqdm

from coref_zoo import corpora
from coref_zoo.bulk.answering import Answer, Job
from coref_zoo.bulk.columns import Columns
from coref_zoo.bulk.executors import Executor, open_executor
from coref_zoo.bulk.inputs import Reader, check_inputs
from coref_zoo.bulk.items import Item
from coref_zoo.bulk.journal import Journal, open_journal
from coref_zoo.bulk.outputs import Answers, choose_format, open_answers, page_title
from coref_zoo.bulk.tally import Tally
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.inputs import passed_keys
from coref_zoo.inference.resolver import BATCH_SIZE
from coref_zoo.pretrained import paths_of

logger = logging.getLogger(__name__)

# A batch has `BATCH_SIZE` documents, which share the encoder. Long ones gain nothing from that, so
# it ends sooner for them, and an interruption or a dead worker costs little.
_BATCH_CHARACTERS = 20_000
_CHARACTERS_PER_TOKEN = 5

Batch = list[tuple[Item, Answer | None]]  # None where the model must answer


def annotate(
    inputs: list[str],
    job: Job,
    output: Path | None = None,
    format: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    skip_bad_mentions: bool = False,
) -> None:
    format = choose_format(output, format)
    check_inputs(inputs)
    if output:
        corpora.check_output(output, [*inputs, *paths_of(job.model)])
    items = Reader(Columns(text_column, id_column), skip_bad_mentions).items(inputs)
    tally = Tally()
    writing = open_answers(output, format, tally, page_title(inputs))
    run_job(items, job, output, writing, tally, workers, scheduler)


def run_job(
    items: Iterable[Item],
    job: Job,
    output: Path | None,
    writing: AbstractContextManager[Callable[[Answers], None]],
    tally: Tally,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Answers the items that an earlier run has not. `writing` opens `output` for the answers."""
    with (
        open_executor(job, workers, scheduler) as executor,
        open_journal(output, executor) as journal,
        writing as write,
    ):
        answers = _answer(_batches(items, journal, tally), executor, journal)
        bar = tqdm(answers, unit=" documents", leave=False, disable=None if output else True)
        write(_counted(bar, tally))
        if tally.failed == tally.documents:
            raise CorefZooError("No document could be annotated, so nothing was written.")
    if output:
        logger.info(
            f"Wrote {output}. {tally.documents} document(s): "
            f"{tally.failed} failed, {tally.done_before} done before."
        )


def _batches(items: Iterable[Item], journal: Journal, tally: Tally) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for item in items:
        if isinstance(item.content, CorefZooError):
            batch.append((item, {"error": str(item.content)}))
        else:
            known = journal.find(item.content)
            batch.append((item, known))
            if known is not None:
                tally.done_before += 1
            size += _characters(item.content)
        if size >= _BATCH_CHARACTERS or len(batch) == BATCH_SIZE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _characters(content: Answer | Document) -> int:
    if isinstance(content, Document):
        return _CHARACTERS_PER_TOKEN * len(content.tokens)
    return sum(len(str(value)) for key, value in content.items() if key not in ("id", "meta"))


def _answer(batches: Iterable[Batch], executor: Executor, journal: Journal) -> Answers:
    waiting: deque[tuple[Batch, Callable[[], list[Answer]] | None]] = deque()

    def finish_oldest() -> Answers:
        batch, wait = waiting.popleft()
        new = iter(wait() if wait else [])
        for item, answer in batch:
            if answer is None:
                answer = next(new)
                journal.add(item.content, answer)
            yield item, _labelled(item, answer)

    for batch in batches:
        contents = [item.content for item, answer in batch if answer is None]
        waiting.append((batch, executor.submit(contents) if contents else None))
        while len(waiting) > executor.read_ahead():
            yield from finish_oldest()
    while waiting:
        yield from finish_oldest()


def _labelled(item: Item, answer: Answer) -> Answer:
    """The answer under its input's own `id` and `meta`."""
    passed = item.passed or passed_keys(item.content)
    if "error" in answer:
        return {"id": None} | passed | {"error": answer["error"]}
    return passed | {key: value for key, value in answer.items() if key != "id"}


def _counted(answers: Answers, tally: Tally) -> Answers:
    for item, answer in answers:
        tally.documents += 1
        if "error" in answer:
            tally.fail(item, answer["error"])
        yield item, answer
