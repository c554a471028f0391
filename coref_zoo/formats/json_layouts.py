"""Rewrites the JSON of other coreference tools and data sets in Lee's layout.

    PreCo         "mention_clusters": [[[sentence, start, stop]]], with `stop` excluded
    flat words    "tokens": ["The", "ferry"], or a list of them for each sentence
    word-level    "cased_words", "sent_id", "speaker", and "span_clusters" with ends excluded
    the hub's     "sentences": [{"part_id", "words", "coref_spans": [[chain, first, last]]}]
    word pieces   see `word_pieces`

Chains under a key that is none of these are an error, since what their numbers count is unknown.
"""

import re
from itertools import accumulate, groupby
from typing import Any

from coref_zoo.document import Span
from coref_zoo.formats import word_pieces
from coref_zoo.formats.json_records import (
    Record,
    is_list_of,
    name_in,
    spans_in,
    starts_after_stops,
    whole_numbers,
)
from coref_zoo.formats.source import Source, quoted

_GOLD = ("clusters", "gold_clusters", "mention_clusters")
_GOLD_OF_WORD_LEVEL = ("span_clusters", "clusters")
_PREDICTED = re.compile(
    r"(pred|predict|predicted|sys|system)_(clusters|chains)|(clusters|chains)_pred(icted)?"
)
_ABOUT_CHAINS = re.compile(r"cluster|chain|coref", re.IGNORECASE)


def predictions_key(record: Record) -> str | None:
    return next((key for key in record if _PREDICTED.fullmatch(key)), None)


def chains_key(record: Record, source: Source) -> str | None:
    """The key of the chains that are to be read."""
    names = _GOLD_OF_WORD_LEVEL if "cased_words" in record else _GOLD
    gold = next((key for key in names if record.get(key) is not None), None)
    predicted = predictions_key(record)
    return (predicted or gold) if source.choices.predictions else (gold or predicted)


def check_no_chains_are_missed(record: Record, source: Source) -> None:
    key = chains_key(record, source)
    if _is_from_hub(record) or (key and record[key]):
        return
    if key and (predicted := predictions_key(record)) and record[predicted]:
        source.warn(
            f'"{key}" is empty. "{predicted}" is read only from a response that is scored, or with '
            "`coref-zoo convert --predictions`.",
            source.line,
        )
    for other, value in record.items():
        is_known = other in _GOLD or _PREDICTED.fullmatch(other)
        has_the_name = _ABOUT_CHAINS.search(other) and value and isinstance(value, list | dict)
        signs = bool(has_the_name) + _is_like_chains(value)
        if not is_known and signs >= (2 if key else 1):  # a known key may rightly be empty
            raise source.error(
                f"the chains seem to be under {quoted(other)}, whose layout is not known. Give "
                'them as "clusters": [[[first, last], ...], ...], counting words from 0.'
            )


def _is_like_chains(value: Any) -> bool:
    if not is_list_of(value, list):
        return False
    spans = [span for chain in value for span in chain]
    return bool(spans) and all(whole_numbers(span, 2) or whole_numbers(span, 3) for span in spans)


def has_other_words(record: Record) -> bool:
    """Whether a record has its words otherwise than Lee's layout does."""
    is_flat = "clusters" in record and "text" not in record and _flat_words(record) is not None
    has_own_key = list in (type(record.get("cased_words")), type(record.get("mention_clusters")))
    return is_flat or has_own_key or _is_from_hub(record) or word_pieces.has_pieces(record)


def in_lees_layout(record: Record, source: Source) -> list[Record]:
    """One record for each document. What is misshapen is left for the reader to name."""
    if _is_from_hub(record):
        return _from_hub(record, source)
    key = chains_key(record, source)
    record = record | {"clusters": _clusters(record, key, source) if key else []}
    if "cased_words" in record:
        return [_from_word_level(record, source)]
    if word_pieces.has_pieces(record):
        record = word_pieces.joined(record, source)
    if (words := _flat_words(record)) is not None:
        record = record | _with_sentences(words, record, source)
    spans = [span for chain in record["clusters"] for span in chain]
    if key == "mention_clusters" or (key not in _GOLD and any(whole_numbers(s, 3) for s in spans)):
        record = _from_preco(record, source)
    return [record]


def _clusters(record: Record, key: str, source: Source) -> list[list[Any]]:
    if not is_list_of(record[key] or [], list):
        raise source.error(f'"{key}" is misshapen. Write it as [[[0, 1], [5, 5]], ...].')
    return record[key] or []


def _flat_words(record: Record) -> list[Any] | None:
    if isinstance(record.get("sentences"), list) or isinstance(record.get("document"), list):
        return None
    given = (record.get("tokens"), record.get("words"))
    return next((words for words in given if isinstance(words, list)), None)


def _with_sentences(words: list[Any], record: Record, source: Source) -> Record:
    """Where nothing says where sentences start, they end at full stops."""
    if words and is_list_of(words, list):
        return {"sentences": words}
    key = next((key for key in ("sent_id", "sentence_map") if record.get(key)), None)
    if key is None:
        starts = starts_after_stops(words)
        return {"document": words, "sentence_starts": record.get("sentence_starts") or starts}
    numbers = record[key]
    if not isinstance(numbers, list) or len(numbers) != len(words):
        raise source.error(f'"{key}" does not fit the {len(words)} word(s). Give one for each.')
    starts = [i for i in range(len(words)) if i == 0 or numbers[i] != numbers[i - 1]]
    return {"document": words, "sentence_starts": starts}


def _part_name(record: Record, part: Any) -> str:
    """`name_part`, as a CoNLL-2012 document is called."""
    name = name_in(record, "document_id", "doc_key", "id")
    return f"{name}_{part}" if name and part is not None else name


def _from_word_level(record: Record, source: Source) -> Record:
    words = record["cased_words"]
    if not is_list_of(words, str):
        raise source.error('"cased_words" is misshapen. Give one list of strings.')

    def place(start: int, stop: int) -> Span | None:
        return (start, stop - 1) if 0 <= start < stop <= len(words) else None

    shape = f"[start, stop] within the document's {len(words)} words, with its end excluded"
    return _with_sentences(words, record, source) | {
        "doc_key": _part_name(record, record.get("part_id")),
        "speakers": record.get("speaker"),
        "genre": record.get("genre"),
        "clusters": [spans_in(one, place, 2, shape, source) for one in record["clusters"]],
    }


def _from_preco(record: Record, source: Source) -> Record:
    """PreCo marks a paragraph's end with a sentence of one space, which is no word."""
    given = record.get("sentences")
    if not isinstance(given, list) or not is_list_of(given, list):
        raise source.error('the chains count sentences, so give "sentences" as lists of strings.')
    sentences: list[list[Any]] = [
        [] if words == [" "] and not record.get("speakers") else words for words in given
    ]
    starts = list(accumulate(map(len, sentences), initial=0))

    def place(sentence: int, start: int, stop: int) -> Span | None:
        fits = 0 <= sentence < len(sentences) and 0 <= start < stop <= len(sentences[sentence])
        return (starts[sentence] + start, starts[sentence] + stop - 1) if fits else None

    shape = "[sentence, start, stop] within a sentence, with its end excluded"
    clusters = [spans_in(one, place, 3, shape, source) for one in record["clusters"]]
    return record | {"sentences": sentences, "clusters": clusters}


def _is_from_hub(record: Record) -> bool:
    sentences = record.get("sentences")
    return bool(sentences) and is_list_of(sentences, dict) and "words" in record["sentences"][0]


def _from_hub(record: Record, source: Source) -> list[Record]:
    """A record has all the parts of a text, and each part numbers its chains anew."""
    parts = [
        _hub_part(list(sentences), source) | {"doc_key": _part_name(record, part)}
        for part, sentences in groupby(record["sentences"], lambda one: one.get("part_id"))
    ]
    if source.choices.predictions and (key := predictions_key(record)):
        if len(parts) > 1:
            raise source.error(f'"{key}" is for several parts. Give each part its own record.')
        return [parts[0] | {"clusters": _clusters(record, key, source)}]
    return parts


def _hub_part(sentences: list[Record], source: Source) -> Record:
    chains: dict[int, list[list[int]]] = {}
    start = 0
    for sentence in sentences:
        words, spans = sentence.get("words"), sentence.get("coref_spans")
        if not isinstance(words, list) or not isinstance(spans, list):
            raise source.error(
                'each sentence needs the lists "words" and "coref_spans", but one has '
                f"{quoted(list(sentence))}."
            )
        for span in spans:
            chain, first, last = whole_numbers(span, 3) or (0, -1, 0)
            if 0 <= first <= last < len(words):
                chains.setdefault(chain, []).append([start + first, start + last])
            else:
                source.bad_mention(
                    f"the mention {quoted(span)} is not [chain, first, last] within its "
                    f"sentence's {len(words)} words, counted from 0"
                )
        start += len(words)
    return {
        "sentences": [sentence["words"] for sentence in sentences],
        "speakers": [[one.get("speaker")] * len(one["words"]) for one in sentences],
        "clusters": [sorted(chain) for chain in chains.values()],
    }
