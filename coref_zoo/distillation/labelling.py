"""Writes a teacher's chains for each passage, as JSON Lines that name the teacher."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from coref_zoo import corpora
from coref_zoo.bulk.answering import Job
from coref_zoo.bulk.columns import Columns
from coref_zoo.bulk.inputs import Reader, check_inputs
from coref_zoo.bulk.items import Item
from coref_zoo.bulk.outputs import Answers
from coref_zoo.bulk.pipeline import run_job
from coref_zoo.bulk.tally import Tally
from coref_zoo.distillation.passages import passages_of
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.formats.decoding import has_surrogate
from coref_zoo.formats.json_text import dump_line
from coref_zoo.formats.source import HALF_CHARACTER
from coref_zoo.inference.documents import document_of, prose_of
from coref_zoo.inference.inputs import parse_input
from coref_zoo.inference.languages import Repertoire
from coref_zoo.pretrained import full_name, locate
from coref_zoo.pretrained.lineage import TEACHER_KEY
from coref_zoo.pretrained.saved import read_saved


def label(
    inputs: list[str],
    job: Job,
    output: Path,
    passage_tokens: int,
    columns: Columns,
    workers: int | None,
    scheduler: str | None,
) -> None:
    if output.suffix.lower() != ".jsonl":
        raise CorefZooError(f"Labels are JSON Lines, so name a .jsonl file in place of {output}.")
    check_inputs(inputs)
    corpora.check_output(output, [*inputs, locate(job.model)])
    repertoire = Repertoire.of(job.model, read_saved(job.model).languages)
    passages = _passages(Reader(columns).items(inputs), repertoire, passage_tokens)
    writing = _open_labels(output, full_name(job.model))
    run_job(passages, job, output, writing, Tally(), workers, scheduler)


def _passages(items: Iterable[Item], repertoire: Repertoire, tokens: int) -> Iterator[Item]:
    """Any chains that the input has are left behind."""
    for number, item in enumerate(items):
        try:
            document, language = _document(item, repertoire)
        except CorefZooError as error:
            yield Item(item.place, error)
            continue
        # Ids must differ, and a table's rows may have none or the same.
        for part, passage in enumerate(passages_of(document, tokens)):
            yield Item(item.place, {"id": f"text{number}_{part}", "language": language, **passage})


def _document(item: Item, repertoire: Repertoire) -> tuple[Document, str]:
    if isinstance(item.content, CorefZooError):
        raise item.content
    if isinstance(item.content, Document):
        document, language = item.content, repertoire.tell(prose_of(item.content))
    else:
        inputs = parse_input(item.content)
        given = repertoire.given(inputs.language)
        document, language = document_of(inputs, lambda text: given or repertoire.tell(text))
    if has_surrogate("".join(token.text + (token.speaker or "") for token in document.tokens)):
        raise CorefZooError(f"In its text, {HALF_CHARACTER}")  # training would refuse the file
    return document, language


@contextmanager
def _open_labels(output: Path, teacher: str) -> Iterator[Callable[[Answers], None]]:
    def write(answers: Answers) -> None:
        for item, answer in answers:
            if "error" not in answer and isinstance(item.content, dict):
                line = {TEACHER_KEY: teacher, **item.content, "clusters": answer["clusters"]}
                del line["language"]
                stream.write(dump_line(line))

    with atomic_text(output) as stream:
        yield write
