"""One flat row for each mention or quotation, for a DataFrame or a spreadsheet."""

from typing import Any

Record = dict[str, Any]

COLUMNS = (
    *("id", "cluster", "text", "antecedent", "probability", "type"),
    *("start", "end", "first_token", "last_token"),
    *("name", "aliases", "gender", "number", "count", "source", "entity_id"),
)
QUOTATION_COLUMNS = ("id", "speaker", "text", "cluster", "probability", "cue", "start", "end")


def mention_records(answer: dict[str, Any], id: Any) -> list[Record]:
    """From the `mentions`, `entities` and `meta` of a result as JSON."""
    texts = {tuple(mention["span"]): mention["text"] for mention in answer["mentions"]}
    entities = [entity | {"aliases": "; ".join(entity["aliases"])} for entity in answer["entities"]]
    meta = _meta_columns(answer.get("meta"), COLUMNS)
    records = []
    for mention in answer["mentions"]:
        (start, end), (first, last) = mention["chars"], mention["span"]
        entity = entities[mention["cluster"]] if entities else {}
        values = {
            **entity,
            **mention,
            "id": id,
            "entity_id": entity.get("id"),
            "antecedent": texts.get(tuple(mention["antecedent"] or ())),
            "start": start,
            "end": end,
            "first_token": first,
            "last_token": last,
        }
        records.append({column: values.get(column) for column in COLUMNS} | meta)
    return records


def quotation_records(answer: dict[str, Any], id: Any) -> list[Record]:
    """From the `quotations` and `meta` of a result as JSON."""
    meta = _meta_columns(answer.get("meta"), QUOTATION_COLUMNS)
    records = []
    for quotation in answer["quotations"]:
        start, end = quotation["chars"]
        values = quotation | {"id": id, "start": start, "end": end}
        records.append({column: values[column] for column in QUOTATION_COLUMNS} | meta)
    return records


def _meta_columns(meta: Any, taken: tuple[str, ...]) -> Record:
    if not isinstance(meta, dict):
        return {} if meta is None else {"meta": meta}
    return {f"meta.{name}" if name in taken else name: value for name, value in meta.items()}
