"""Joins the word pieces that BERT-based coreference systems keep in Lee's layout.

There `sentences` are the encoder's segments, and spans count pieces, `[CLS]` and `[SEP]` among
them. `subtoken_map` gives each piece's word, and `sentence_map` its sentence. Without the first,
`##` marks a piece that goes on. `tokens`, if it is there, spells the words.
"""

from itertools import groupby
from typing import Any

from coref_zoo.document import Span
from coref_zoo.formats.json_records import Record, is_list_of, spans_in
from coref_zoo.formats.source import Source

_EDGES = (("[CLS]", "[SEP]"), ("<s>", "</s>"))
# Byte-level pieces spell each byte as itself if that prints, and the others from U+0100 on.
_PRINTING = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTES = {chr(byte): byte for byte in _PRINTING} | {
    chr(256 + number): byte for number, byte in enumerate(sorted({*range(256)} - {*_PRINTING}))
}


def has_pieces(record: Record) -> bool:
    segments = record.get("sentences")
    if not isinstance(segments, list) or not all(is_list_of(one, str) for one in segments):
        return False
    return bool(segments) and ("subtoken_map" in record or all(map(_has_edges, segments)))


def _has_edges(segment: list[str]) -> bool:
    return len(segment) > 2 and (segment[0], segment[-1]) in _EDGES


def joined(record: Record, source: Source) -> Record:
    """The record with words in the place of its pieces."""
    segments = record["sentences"]
    pieces = [piece for segment in segments for piece in segment]
    own_segments = [number for number, segment in enumerate(segments) for _ in segment]
    sentences = _for_each_piece(record, "sentence_map", pieces, source) or own_segments
    owners = _for_each_piece(record, "subtoken_map", pieces, source) or _owners(pieces)
    is_real = [
        not _has_edges(segment) or 0 < index < len(segment) - 1
        for segment in segments
        for index in range(len(segment))
    ]
    real = (index for index in range(len(pieces)) if is_real[index])
    words = [list(group) for _, group in groupby(real, owners.__getitem__)]
    firsts = [word[0] for word in words]
    spelled = record.get("tokens")
    if not is_list_of(spelled, str) or len(spelled or ()) != len(words):
        are_bytes = any(piece.startswith("Ġ") for piece in pieces)
        spelled = [_spelling([pieces[index] for index in word], are_bytes) for word in words]
    speakers = _for_each_piece(record, "speakers", pieces, source)
    word_of = {index: number for number, word in enumerate(words) for index in word}

    def place(start: int, end: int) -> Span | None:
        """A system may predict a span that starts at `[CLS]` or ends at `[SEP]`."""
        first = word_of.get(start, word_of.get(start + 1, word_of.get(start + 2)))
        last = word_of.get(end, word_of.get(end - 1, word_of.get(end - 2)))
        if first is None or last is None or not 0 <= start <= end < len(pieces):
            return None
        return min(first, last), max(first, last)

    shape = "[first, last] within the document's pieces"
    return record | {
        "sentences": None,
        "document": None,
        "tokens": spelled,
        "sent_id": [sentences[first] for first in firsts],
        "speakers": [speakers[first] for first in firsts] if speakers else None,
        "clusters": [spans_in(one, place, 2, shape, source) for one in record["clusters"]],
    }


def _for_each_piece(record: Record, key: str, pieces: list[str], source: Source) -> list[Any]:
    values = record.get(key) or []
    if is_list_of(values, list):
        values = [value for segment in values for value in segment]
    if values and (not isinstance(values, list) or len(values) != len(pieces)):
        raise source.error(f'"{key}" does not fit the {len(pieces)} piece(s). Give one for each.')
    return values


def _owners(pieces: list[str]) -> list[int]:
    """For each piece, the first piece of its word, by the marks of the pieces."""
    opening = next((mark for mark in "▁Ġ" if any(p.startswith(mark) for p in pieces)), None)
    owners: list[int] = []
    for index, piece in enumerate(pieces):
        goes_on = not piece.startswith(opening) if opening else piece.startswith("##")
        owners.append(owners[-1] if goes_on and owners else index)
    return owners


def _spelling(pieces: list[str], are_bytes: bool) -> str:
    word = pieces[0] + "".join(piece.removeprefix("##") for piece in pieces[1:])
    if are_bytes and all(character in _BYTES for character in word):
        word = bytes(_BYTES[character] for character in word).decode(errors="replace")
    return word.replace("▁", " ").strip() or word
