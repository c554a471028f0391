"""Reads RuCoCo's JSON: a file for each document, with raw Russian text and chains of offsets.

    {"text": "Нора ушла. Она спешила.", "entities": [[[0, 4], [11, 14]]], "includes": [[]]}

Offsets count code points and exclude their end. The document's id is the file's name.
`includes` lists the chains that a plural chain is made of. That is not coreference, so it is not
read, and a chain that exists only to be such a part stays a chain of one mention.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from coref_zoo.document import Document
from coref_zoo.formats.json_records import character_spans, records
from coref_zoo.formats.offsets import Words
from coref_zoo.formats.source import Source
from coref_zoo.text.tokenization import tokenize

_CHAINS = re.compile(r'"entities"\s*:\s*\[\s*(\[\s*\]\s*,\s*)*\[\s*\[')
_NO_CHAINS = re.compile(r'"entities"\s*:\s*\[\s*\]')
_TEXT = re.compile(r'"text"\s*:\s*"')
_LAYOUT = 'Write one object in each file, as {"text": "...", "entities": [[[0, 4], [11, 14]]]}.'


def is_start(start: str) -> bool:
    """Whether a JSON object that starts so is in this format."""
    return bool(_CHAINS.search(start) or (_NO_CHAINS.search(start) and _TEXT.search(start)))


def read(source: Source) -> Iterator[Document]:
    found = records(source)
    record = next(found, {})
    text, entities = record.get("text"), record.get("entities")
    if not isinstance(text, str):
        raise source.error(f'"text" is missing or is not a string. {_LAYOUT}')
    source.check_unescaped(text)
    if not isinstance(entities, list) or not all(isinstance(chain, list) for chain in entities):
        raise source.error(f'"entities" is missing or misshapen. {_LAYOUT}')
    document = tokenize(text, "ru", source.made_up_id())
    source.check_size(tokens=len(document.tokens), mentions=sum(map(len, entities)))
    words = Words(document)
    clusters = (
        [span for chars in character_spans(chain, source) if (span := words.around(*chars, source))]
        for chain in entities
    )
    yield replace(document.with_clusters(list(filter(None, clusters))), format="rucoco")
    if next(found, None) is not None:
        raise source.error(f"a second object starts here. {_LAYOUT}")
