"""Reads and writes Label Studio's JSON: an array of tasks, each of which is a document.

    {"id": 1, "data": {"text": "Nora won. She smiled."}, "annotations": [{"result": [
        {"id": "a", "type": "labels", "value": {"start": 0, "end": 4, "labels": ["Mention"]}}, ...
        {"type": "relation", "from_id": "b", "to_id": "a", "labels": []}]}]}

Offsets count code points and exclude their end. Every region is a mention, whatever its label.
`label_studio_texts` finds the text that they lie in.
Of a task's annotations, the ground truth is read, or else the last that was not cancelled.
`predictions` are what the tool offers for correction. We write them, and read them only from a
file that has no annotation at all. See https://labelstud.io/guide/task_format
"""

import json
import logging
import re
from collections.abc import Iterator
from dataclasses import replace

from coref_zoo.document import Document
from coref_zoo.errors import FormatError
from coref_zoo.formats import omissions, standoff
from coref_zoo.formats.json_records import Record, is_list_of, keys_of, name_in, records
from coref_zoo.formats.label_studio_texts import text_and_marks
from coref_zoo.formats.relations import UNLABELLED, Relation, linked
from coref_zoo.formats.source import Source, Unreadable

logger = logging.getLogger(__name__)

_ANSWERS = re.compile(r'"(annotations|completions|predictions)"\s*:\s*\[|"completed_by"\s*:')
_TASK_PART = re.compile(r'"result"\s*:\s*\[|"data"\s*:\s*\{')
_ID_KEYS = ("doc_key", "doc_id", "id")
_EXPORT = "Export the project as JSON: JSON-MIN and CSV have no relations."


def is_start(start: str) -> bool:
    """Whether JSON that starts so is a task, or an array of tasks."""
    return bool(_ANSWERS.search(start) and _TASK_PART.search(start))


def read(source: Source) -> Iterator[Document | Unreadable]:
    tasks = [(_as_task(record), source.line, source.place) for record in records(source)]
    is_annotated = any(_answers(task, "annotations", "completions") for task, _, _ in tasks)
    keys = ("annotations", "completions") if is_annotated else ("predictions",)
    unfinished = repeated = 0
    for task, line, place in tasks:
        task_id = name_in(task, "id")
        source.line, source.place = line, f"task {task_id[:40]}" if task_id else place
        answers = _answers(task, *keys)
        if is_annotated and not answers:
            unfinished += 1
            continue
        repeated += len(answers) > 1
        chosen = [answer for answer in answers if answer.get("ground_truth")] or answers
        try:
            yield _document(task, chosen[-1] if chosen else {}, source)
        except FormatError as error:
            yield Unreadable(task_id or None, error)
    if unfinished:
        logger.warning(f"{source.path}: left out {unfinished:,} task(s) that nobody has annotated.")
    if repeated:
        logger.warning(
            f"{source.path}: {repeated:,} task(s) have several {keys[0]}. Of each, the ground "
            "truth is read, or else the last."
        )


def _as_task(record: Record) -> Record:
    """Cloud storage gets a file for each annotation, with its task inside."""
    task = record.get("task")
    return task | {"annotations": [record]} if isinstance(task, dict) else record


def _answers(task: Record, *keys: str) -> list[Record]:
    """An export may list predictions by their numbers alone."""
    listed = [answer for key in keys if isinstance(task.get(key), list) for answer in task[key]]
    return [one for one in listed if isinstance(one, dict) and not one.get("was_cancelled")]


def _document(task: Record, answer: Record, source: Source) -> Document:
    data, result = task.get("data"), answer.get("result") or []
    if not isinstance(data, dict):
        raise source.error(f'the task has no "data" object. {keys_of(task)} {_EXPORT}')
    if not is_list_of(result, dict):
        raise source.error(f'"result" is not a list of objects. {_EXPORT}')
    text, marks, layout = text_and_marks(data, result, source)
    relations = [_relation(item, source) for item in result if item.get("type") == "relation"]
    name = name_in(data, *_ID_KEYS) or name_in(task, "id")
    chains = linked(marks, relations, source)
    document = standoff.from_text(name or source.made_up_id(), text, marks, chains, source, layout)
    return replace(document, format="label-studio", named=bool(name))


def _relation(item: Record, source: Source) -> Relation:
    labels = item.get("labels") or [UNLABELLED]
    names = tuple(map(str, labels if isinstance(labels, list) else [labels]))
    return Relation(names, (name_in(item, "from_id"), name_in(item, "to_id")), source.line)


def dump(document: Document, lost: omissions.Omissions) -> str:
    """One task, in which each mention is linked to the one before it in its chain."""
    document = standoff.with_text(document)
    text = document.text or ""
    spans, links = standoff.numbered(standoff.chains_in_characters(document, lost))
    result: list[Record] = []
    for number, (start, stop) in spans.items():
        value = {"start": start, "end": stop, "text": text[start:stop], "labels": ["Mention"]}
        tags = {"from_name": "label", "to_name": "text"}
        result.append({"id": f"m{number}", "type": "labels", **tags, "value": value})
    for later, earlier in links:
        ends = {"from_id": f"m{later}", "to_id": f"m{earlier}"}
        result.append({"type": "relation", **ends, "direction": "right"})
    task = {
        "data": {"text": text, "doc_id": document.id},
        "predictions": [{"model_version": "coref_zoo", "result": result}],
    }
    return json.dumps(task, ensure_ascii=False)
