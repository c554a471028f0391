"""Reads JSON Lines: one document on each line, in Lee's layout or as `allennlp predict` gives it.

    {"doc_key": "nw/x_0", "sentences": [["Hi", "."]], "speakers": [["A", "A"]], "clusters": []}
    {"id": "a", "document": ["Nora", "left", "."], "clusters": [[[0, 0]]]}

Spans count words through the whole document and include their end. `speakers` has one name for
each word or for each sentence, and `-` is unknown. The genre is `genre`, or the id's first folder.
A flat `document` is cut at `sentence_starts`, and is one sentence without them. `text` is kept if
the words were cut from it. Other keys are ignored.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from coref_zoo.document import Chain, Document, Mention, Sentence, Token
from coref_zoo.formats import limits
from coref_zoo.formats.decoding import has_surrogate
from coref_zoo.formats.ontonotes import genre_of, unescape
from coref_zoo.formats.source import Source, quoted
from coref_zoo.text.reading import find_words


def read(source: Source) -> Iterator[Document]:
    for line in source.lines(limits.JSON_LINE):
        if line.strip():
            yield document_of(_parse(line.strip(), source), source)


def _parse(line: str, source: Source) -> dict[str, Any]:
    cure = "Write each document as one JSON object on one line."
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at")
        raise source.error(f"not JSON ({problem} at column {error.colno}). {cure}") from None
    except (RecursionError, ValueError):
        raise source.error(f"the JSON nests too deeply or has a huge number. {cure}") from None
    if not isinstance(record, dict):
        raise source.error(f"this is not a JSON object. {cure}")
    if record.get("error") is not None and "clusters" not in record:
        raise source.error(
            f"the prediction for this document failed with {quoted(record['error'])}. "
            "Mend its input and predict again, or remove the line."
        )
    return record


def document_of(record: dict[str, Any], source: Source) -> Document:
    sentences = _sentences(record, source)
    words = [word for sentence in sentences for word in sentence]
    source.check_size(tokens=len(words))
    speakers = _speakers(record.get("speakers"), sentences, source)
    given = next(
        (record[key] for key in ("doc_key", "id") if record.get(key) not in (None, "")), ""
    )
    name = given if isinstance(given, str) else json.dumps(given)
    genre = record.get("genre")
    genre = genre if genre and isinstance(genre, str) else genre_of(name)
    if has_surrogate("".join([name, genre or "", *words, *filter(None, speakers)])):
        raise source.error("a \\u escape gives half of a character. Mend or remove it.")
    stops = accumulate((len(sentence) for sentence in sentences if sentence), initial=0)
    document = Document(
        name or source.made_up_id(),
        tuple(
            Token(text, speaker=speaker, escaped=escaped)
            for (text, escaped), speaker in zip(map(unescape, words), speakers, strict=True)
        ),
        tuple(Sentence(start, stop) for start, stop in pairwise(stops)),
        _chains(record.get("clusters"), len(words), source),
        genre=genre,
        format="jsonlines",
        named=bool(name),
    )
    return _with_text(document, record.get("text"), words)


def _with_text(document: Document, text: Any, words: list[str]) -> Document:
    """Words that were cut from a text are spelled as there, so none of them is an escape."""
    places = find_words(text, words) if isinstance(text, str) else None
    if places is None:
        return document
    tokens = (
        replace(token, text=word, escaped=None, chars=chars)
        for token, word, chars in zip(document.tokens, words, places, strict=True)
    )
    return replace(document, tokens=tuple(tokens), text=text)


def _is_list_of(value: Any, *kinds: type) -> bool:
    return isinstance(value, list) and all(type(item) in kinds for item in value)


def _sentences(record: dict[str, Any], source: Source) -> list[list[str]]:
    sentences, flat = record.get("sentences"), record.get("document")
    if _is_list_of(sentences, list) and all(_is_list_of(words, str) for words in sentences or ()):
        words = [word for sentence in sentences or () for word in sentence]
        if not _is_list_of(flat, str) or flat == words:
            return sentences or []
        raise source.error('"sentences" and "document" have different words. Keep one of them.')
    if _is_list_of(flat, str):
        return _cut(flat or [], record.get("sentence_starts"), source)
    if isinstance(flat, str) and sentences is None:
        raise source.error(
            '"document" is raw text, so this is input for `allennlp predict`, not a corpus. '
            "Give that command's output."
        )
    raise source.error(
        'the words are missing or misshapen. Give "sentences" as lists of strings, '
        'or "document" as one list of strings.'
    )


def _cut(words: list[str], starts: Any, source: Source) -> list[list[str]]:
    if starts is None or starts == []:
        return [words]
    if _is_list_of(starts, int) and starts[0] == 0:
        bounds = list(pairwise([*starts, len(words)]))
        if all(start < stop for start, stop in bounds):
            return [words[start:stop] for start, stop in bounds]
    raise source.error(
        f'"sentence_starts" does not fit the {len(words)} word(s). '
        "List each sentence's first word in order, from 0."
    )


def _speakers(given: Any, sentences: list[list[str]], source: Source) -> list[str | None]:
    lengths = [len(sentence) for sentence in sentences]
    if given is None or given == []:
        return [None] * sum(lengths)
    names = None
    if _is_list_of(given, list):
        if [len(row) for row in given] == lengths:
            names = [name for row in given for name in row]
    elif isinstance(given, list) and len(given) == sum(lengths):
        names = given
    elif isinstance(given, list) and len(given) == len(lengths):
        names = [name for name, length in zip(given, lengths, strict=True) for _ in range(length)]
    if names is None or not _is_list_of(names, str, int, type(None)):
        raise source.error(
            f'"speakers" does not fit the {len(lengths)} sentence(s) and {sum(lengths)} word(s). '
            "Give one name for each word, or one for each sentence."
        )
    return [None if name in (None, "", "-", "_") else str(name) for name in names]


def _chains(clusters: Any, length: int, source: Source) -> tuple[Chain, ...]:
    if clusters is None:
        return ()
    if not _is_list_of(clusters, list):
        raise source.error('"clusters" is misshapen. Write it as [[[0, 1], [5, 5]], ...].')
    source.check_size(mentions=sum(map(len, clusters)))
    chains = []
    for cluster in clusters:
        chain = []
        for span in cluster:
            is_pair = _is_list_of(span, int, float) and len(span) == 2
            if is_pair and 0 <= span[0] <= span[1] < length and not span[0] % 1 + span[1] % 1:
                chain.append(Mention(int(span[0]), int(span[1])))
            else:
                source.bad_mention(
                    f"the mention {quoted(span)} is not [first, last] within the document's "
                    f"{length} words, counted from 0"
                )
        if chain:
            chains.append(tuple(chain))
    return tuple(chains)
