"""Finds the text that the regions of a Label Studio task lie in, and their places in it.

A region names its tag, but the export does not say which field of `data` that tag shows. The Text
tag shows a string. Paragraphs shows a list of {"author", "text"}, which is read as a transcript;
there `start` and `end` count paragraphs, and `startOffset` and `endOffset` count within them.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from coref_zoo.discourse.reading import transcript
from coref_zoo.document import Span
from coref_zoo.formats.counting import Mark, code_points, recounted
from coref_zoo.formats.json_records import Record, is_list_of, keys_of, name_in, whole_numbers
from coref_zoo.formats.source import Source, is_number, quoted
from coref_zoo.text.layout import Layout

_ADDRESS = re.compile(
    r"[a-z][\w+-]*://\S+|/?(data|storage-data|upload|tasks)/.{1,999}[.=]\S{1,999}"
    r"|[^\s/\\]*[/\\].*\.(?i:txt|text|md|html?)"  # any other path of a text file
)


class Marked(NamedTuple):
    text: str
    marks: dict[str, Mark]
    layout: Layout | None = None


def text_and_marks(data: Record, result: list[Record], source: Source) -> Marked:
    """The field whose words the regions fit. Of several, the one that their tag is named after."""
    regions = [item for item in result if item.get("type") == "labels" or "start" in _value(item)]
    tags = sorted({name_in(region, "to_name") for region in regions} - {""}) or ["text"]
    if len(tags) > 1:
        raise source.error(
            f"the regions lie in several texts, such as {quoted(tags[0])} and {quoted(tags[1])}. "
            "Annotate one text in each task."
        )
    values = _values(regions, source)
    strings = {key: value for key, value in data.items() if isinstance(value, str)}
    addresses = {key: value for key, value in strings.items() if _ADDRESS.fullmatch(value)}
    found: dict[str, Marked] = {}
    if not any("startOffset" in value for value in values.values()):
        marks = _marks(values, lambda value: (value["start"], value["end"]), source)
        found |= {key: Marked(text, marks) for key, text in strings.items() if key not in addresses}
    if all("startOffset" in value for value in values.values()):
        lists = {key: value for key, value in data.items() if value and is_list_of(value, dict)}
        found |= {key: _dialogue(listed, values, source) for key, listed in lists.items()}
    misfits = {key: _misfits(marked) for key, marked in found.items()}
    fewest = min(misfits.values(), default=0)
    best = [key for key in found if misfits[key] == fewest]
    is_poor = not found or 2 * fewest > len(values)
    if tags[0] in best:
        return found[tags[0]]
    is_quoted = any(value.get("text") for value in values.values())
    if addresses and (is_poor or (tags[0] in addresses and not is_quoted)):
        address = addresses.get(tags[0]) or next(iter(addresses.values()))
        raise source.error(
            f"the text is not in the export, which has only its address, {quoted(address)}. "
            'Put the text there, or import the tasks with valueType="text".'
        )
    if not found:
        raise source.error(f'"data" has no text. {keys_of(data)} Put it in "text".')
    if values and len(found) > 1 and (is_poor or len({found[key].text for key in best}) > 1):
        raise source.error(
            f"it is unclear which text the regions lie in. {keys_of(found)} "
            f"Rename the right one to {quoted(tags[0])}, and remove the others."
        )
    return max((found[key] for key in best), key=lambda marked: len(marked.text))


def _value(item: Record) -> Record:
    return item["value"] if isinstance(item.get("value"), dict) else {}


def _values(regions: list[Record], source: Source) -> dict[str, Record]:
    """By their ids. A region's choices and notes are further items with its id and its offsets."""
    values: dict[str, Record] = {}
    for number, region in enumerate(regions, 1):
        id = name_in(region, "id") or f"number {number}"
        value = _value(region)
        names, given = ["start", "end"], [value.get("start"), value.get("end")]
        if "startOffset" in value:
            if not all(is_number(str(paragraph)) for paragraph in given):
                raise source.error(
                    f"the region {quoted(id)} is of the HyperText tag, which counts in a page as a "
                    "browser shows it. Annotate with the Text or Paragraphs tag."
                )
            names += ["startOffset", "endOffset"]
            given = [*(int(str(one)) for one in given), *map(value.get, names[2:])]
        if not (offsets := whole_numbers(given, len(names))):
            source.bad_mention(f'the region {quoted(id)} has no whole "start" and "end"')
            continue
        place = dict(zip(names, offsets, strict=True))
        known = values.setdefault(id, place | {"labels": []})
        if any(known.get(name) != offset for name, offset in place.items()):
            source.bad_mention(f"two different regions have the id {quoted(id)}")
            continue
        if isinstance(value.get("text"), str):
            known["text"] = value["text"]
        known["labels"] += [one for v in value.values() if is_list_of(v, str) for one in v]
    return values


def _marks(
    values: dict[str, Record], place: Callable[[Record], Span], source: Source
) -> dict[str, Mark]:
    return {
        id: Mark((place(value),), source.line, value.get("text"), tuple(value["labels"]))
        for id, value in values.items()
    }


def _misfits(marked: Marked) -> int:
    """The spans that are faulty here, or that quote nothing and have an edge amiss."""
    text, (spans, faults) = marked.text, recounted(marked.text, marked.marks)
    return len(faults) + sum(
        text[start:stop] != text[start:stop].strip()
        or any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in parts[0])
        for id, parts in spans.items()
        for start, stop in parts
        if not marked.marks[id].quote
    )


def _dialogue(paragraphs: list[Record], values: dict[str, Record], source: Source) -> Marked:
    turns = list(map(_turn, paragraphs))
    text, layout = transcript(turns)

    def place(value: Record) -> Span:
        """The editor counts an emoji as two, and programs as one. The quote shows which."""
        plain, units = (edges(value, count) for count in (lambda _, offset: offset, code_points))
        return units if text[slice(*units)] == value.get("text") else plain

    def edges(value: Record, count: Callable[[str, int], int]) -> Span:
        found = []
        for paragraph, offset in ((value[n], value[f"{n}Offset"]) for n in ("start", "end")):
            said = turns[paragraph][1] if paragraph < len(turns) else ""
            if not said or offset < 0 or count(said, offset) > len(said):
                return -1, -1
            found.append(layout.turns[paragraph].stop - len(said) + count(said, offset))
        return found[0], found[1]

    within = {id: v if v["start"] == v["end"] else v | {"text": None} for id, v in values.items()}
    return Marked(text, _marks(within, place, source), layout)


def _turn(paragraph: Record) -> tuple[str | None, str]:
    """A project may give the two keys other names."""
    strings = {key: value for key, value in paragraph.items() if isinstance(value, str)}
    speaker = next(filter(strings.__contains__, ("author", "speaker", "name", "role")), "")
    name = strings.pop(speaker, "").strip(" :")
    return name or None, strings.get("text", max(strings.values(), key=len, default=""))
