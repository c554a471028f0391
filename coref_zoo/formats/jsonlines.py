"""Reads JSON Lines: one document on each line, in Lee's layout or as `allennlp predict` gives it.

    {"doc_key": "nw/x_0", "sentences": [["Hi", "."]], "speakers": [["A", "A"]], "clusters": []}
    {"id": "a", "document": ["Nora", "left", "."], "clusters": [[[0, 0]]]}

Spans count words through the whole document and include their end. `speakers` has one name for
each word or for each sentence, and `-` is unknown. The genre is `genre`, or the id's first folder.
A flat `document` is cut at `sentence_starts`, and is one sentence without them. `text` is kept if
the words were cut from it. With `text` and no words, spans count its characters and exclude their
end. `zeros` become empty nodes. `json_layouts` has other tools' layouts, and a file may also be an
array or be indented.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from coref_zoo.discourse.reading import find_words
from coref_zoo.document import Document, Sentence, Span, Token
from coref_zoo.formats import json_layouts, standoff
from coref_zoo.formats.counting import Mark
from coref_zoo.formats.json_records import (
    Record,
    character_spans,
    is_list_of,
    keys_of,
    name_in,
    records,
    spans_in,
    speakers_by_word,
)
from coref_zoo.formats.ontonotes import genre_of, unescape
from coref_zoo.formats.source import Source, quoted
from coref_zoo.formats.zeros import Zero, with_zeros, zeros_in


def read(source: Source) -> Iterator[Document]:
    have_predictions = set()
    for record in records(source):
        if record.get("error") is not None and "clusters" not in record:
            raise source.error(
                f"the prediction for this document failed with {quoted(record['error'])}. "
                "Mend its input and predict again, or remove the line."
            )
        if "annotation_id" in record and "clusters" not in record:
            raise source.error(
                "this is Label Studio's JSON-MIN, which has no relations. Export JSON."
            )
        have_predictions.add(json_layouts.predictions_key(record) is not None)
        if source.choices.predictions and len(have_predictions) > 1:
            raise source.error(
                "only some documents have predicted chains, so the others' gold would be taken "
                'for predictions. Give each its "predicted_clusters", even if they are empty.'
            )
        json_layouts.check_no_chains_are_missed(record, source)
        yield from documents_of(record, source)


def documents_of(record: Record, source: Source) -> Iterator[Document]:
    """One document, or one for each part if the record holds several."""
    has_chains = json_layouts.chains_key(record, source) is not None
    for part in json_layouts.in_lees_layout(record, source):
        name = name_in(part, "doc_key", "id", "document_id", "doc_id")
        genre = part.get("genre")
        genre = genre if genre and isinstance(genre, str) else genre_of(name)
        source.check_unescaped(name + (genre or ""))
        has_words = part.get("sentences") is not None or part.get("document") is not None
        is_raw = has_chains and not has_words and isinstance(part.get("text"), str)
        source.check_size(mentions=sum(map(len, part["clusters"])))
        build = _from_text if is_raw else _from_words
        document = build(name or source.made_up_id(), part, source)
        yield replace(document, genre=genre, format="jsonlines", named=bool(name))


def _from_text(id: str, record: Record, source: Source) -> Document:
    chains = [
        {f"{n} of chain {chain}": Mark((span,), source.line) for n, span in enumerate(spans)}
        for chain, spans in enumerate(character_spans(one, source) for one in record["clusters"])
    ]
    marks = {id: mark for chain in chains for id, mark in chain.items()}
    return standoff.from_text(id, record["text"], marks, chains, source)


def _from_words(id: str, record: Record, source: Source) -> Document:
    sentences = _sentences(record, source)
    words = [word for sentence in sentences for word in sentence]
    source.check_size(tokens=len(words))
    given = record.get("speakers")
    speakers = speakers_by_word([] if given is None else given, sentences)
    if speakers is None:
        raise source.error(
            f'"speakers" does not fit the {len(sentences)} sentence(s) and {len(words)} word(s). '
            "Give one name for each word, or one for each sentence."
        )
    source.check_unescaped("".join([*words, *filter(None, speakers)]))
    text = record.get("text")
    places = find_words(text, words) if isinstance(text, str) else None
    tokens = []
    for number, (word, speaker) in enumerate(zip(words, speakers, strict=True)):
        # Words that were cut from a text are spelled as there, so none of them is an escape.
        word, escaped = (word, None) if places else unescape(word)
        chars = places[number] if places else None
        tokens.append(Token(word, speaker=speaker, escaped=escaped, chars=chars))

    def place(first: int, last: int) -> Span | None:
        return (first, last) if 0 <= first <= last < len(words) else None

    shape = f"[first, last] within the document's {len(words)} words"
    clusters = [spans_in(cluster, place, 2, shape, source) for cluster in record["clusters"]]
    stops = accumulate(filter(None, map(len, sentences)), initial=0)
    bounds = tuple(Sentence(start, stop) for start, stop in pairwise(stops))
    document = Document(id, tuple(tokens), bounds, text=None if places is None else text)
    document = document.with_clusters(list(filter(None, clusters)))
    if record.get("zeros") is None:
        return document
    return with_zeros(document, _zeros(record["zeros"], clusters, len(words), source))


def _zeros(zeros: Any, clusters: list[list[Span]], words: int, source: Source) -> list[Zero]:
    def is_below(value: Any, stop: int) -> bool:
        return type(value) is int and 0 <= value < stop

    def fits(zero: Record) -> bool:
        before, cluster = zero.get("before"), zero.get("cluster")
        has_chain = cluster is None or (
            is_below(cluster, len(clusters)) and bool(clusters[cluster])
        )
        return has_chain and is_below(before, words) and is_below(zero.get("first_zero", 0), words)

    if is_list_of(zeros, dict) and all(map(fits, zeros)):
        found = zeros_in({"zeros": zeros, "clusters": clusters})
        if all(a.before < b.before for a, b in pairwise(found)):
            return found
    raise source.error(
        '"zeros" is misshapen. Give [{"before": 7, "cluster": 2}, ...] in text order, with the '
        "numbers of a word and of a cluster, counted from 0."
    )


def _sentences(record: Record, source: Source) -> list[list[str]]:
    sentences, flat = record.get("sentences"), record.get("document")
    if is_list_of(sentences, list) and all(is_list_of(words, str) for words in sentences or ()):
        words = [word for sentence in sentences or () for word in sentence]
        if not is_list_of(flat, str) or flat == words:
            return sentences or []
        raise source.error('"sentences" and "document" have different words. Keep one of them.')
    if is_list_of(flat, str):
        return _cut(flat or [], record.get("sentence_starts"), source)
    if isinstance(flat, str) and sentences is None:
        raise source.error(
            '"document" is raw text, so this is input for `allennlp predict`, not a corpus. '
            "Give that command's output."
        )
    raise source.error(
        f'the words are missing or misshapen. {keys_of(record)} Give "sentences" as lists of '
        'strings, "tokens" as one list of strings, or "text" with "clusters" in characters.'
    )


def _cut(words: list[str], starts: Any, source: Source) -> list[list[str]]:
    if starts is None or starts == []:
        return [words]
    if is_list_of(starts, int) and starts[0] == 0:
        bounds = list(pairwise([*starts, len(words)]))
        if all(start < stop for start, stop in bounds):
            return [words[start:stop] for start, stop in bounds]
    raise source.error(
        f'"sentence_starts" does not fit the {len(words)} word(s). '
        "List each sentence's first word in order, from 0."
    )
