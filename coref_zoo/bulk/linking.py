"""`coref-zoo link`: from answers, or from texts and a model, to one table of entities."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TextIO

from tqdm import tqdm

from coref_zoo import corpora
from coref_zoo.bulk import spreadsheet
from coref_zoo.bulk.answering import Job
from coref_zoo.bulk.columns import Columns
from coref_zoo.bulk.inputs import Reader, check_inputs
from coref_zoo.bulk.items import Item
from coref_zoo.bulk.outputs import Answers
from coref_zoo.bulk.pipeline import run_job
from coref_zoo.bulk.tally import Tally
from coref_zoo.collection import Collection, LinkedEntity, read_table
from coref_zoo.collection.table import write_table
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.formats.folders import corpus_files
from coref_zoo.formats.json_text import parse_json, read_lines
from coref_zoo.pretrained import paths_of

logger = logging.getLogger(__name__)

_COLUMNS = ("id", "name", "aliases", "type", "gender", "count", "documents", "clusters")


def link(
    inputs: list[str],
    job: Job | None,
    output: Path | None,
    extend: Path | None,
    columns: Columns,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """With no `job`, the inputs are answers. `output` may be the table that is extended."""
    suffix = output.suffix.lower() if output else ""
    if suffix not in (".jsonl", ".csv", ""):
        raise CorefZooError(
            f"{output} names no format of a table. Use .jsonl or .csv. "
            "For a page of the joined entities, use `annotate --names -o FILE.html`."
        )
    check_inputs(inputs)
    if output:
        earlier = extend if suffix == ".csv" else None
        corpora.check_output(output, [*inputs, earlier, *(paths_of(job.model) if job else ())])
    with closing(Collection(read_table(extend) if extend else ())) as collection:
        writing = _open_table(collection, output, _write_csv if suffix == ".csv" else write_table)
        if job:
            items = Reader(columns).items(inputs)
            run_job(items, job, output, writing, Tally(), workers, scheduler)
        else:
            with writing as write:
                answers = _saved_answers(inputs)
                write(tqdm(answers, unit=" documents", leave=False, disable=None))


@contextmanager
def _open_table(
    collection: Collection,
    output: Path | None,
    write: Callable[[Iterable[LinkedEntity], TextIO], None],
) -> Iterator[Callable[[Answers], None]]:
    """A function that takes the answers. The table appears if the block succeeds."""

    def add(answers: Answers) -> None:
        for number, (item, answer) in enumerate(answers, 1):
            try:
                if "error" not in answer:
                    collection.add(answer, number)
            except CorefZooError as error:
                raise CorefZooError(f"{item.place}: {error}") from None

    with atomic_text(output) if output else nullcontext(sys.stdout) as stream:
        yield add
        write(collection.entities(), stream)


def _saved_answers(inputs: list[str]) -> Answers:
    """The answer of a document that had failed is reported, and counts as no document."""
    tally = Tally()
    for name in inputs:
        for path in corpus_files(Path(name)) if os.path.isdir(name) else [name]:
            with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
                for number, line in read_lines(stream):
                    item = Item(f"{'stdin' if path == '-' else path}, line {number}", {})
                    answer = _answer(line, item.place)
                    tally.documents += 1
                    if "error" in answer:
                        tally.fail(item, str(answer["error"]))
                    yield item, answer
    if tally.failed == tally.documents:
        raise CorefZooError("The inputs hold no answers, so nothing was written.")
    logger.info(f"Read {tally.documents} answer(s): {tally.failed} failed.")


def _answer(line: str, place: str) -> dict[str, Any]:
    cure = "Give answers of `annotate` as JSON Lines, or texts and --model."
    try:
        answer = parse_json(line, "line", cure)
    except CorefZooError as error:
        raise CorefZooError(f"{place}: {error}") from None
    if not isinstance(answer, dict) or not ("entities" in answer or "error" in answer):
        raise CorefZooError(f"{place}: The line has no `entities`. {cure}")
    return answer


def _write_csv(entities: Iterable[LinkedEntity], stream: TextIO) -> None:
    def row(entity: LinkedEntity) -> spreadsheet.Row:
        documents = len({str(place["document"]) for place in entity.clusters})
        values = vars(entity) | {"aliases": "; ".join(entity.aliases), "documents": documents}
        return {column: values[column] for column in _COLUMNS}

    spreadsheet.write_rows(([row(entity)] for entity in entities), _COLUMNS, stream)
