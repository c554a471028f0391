"""Writes Lee's JSON Lines, with a `genre` key where the id does not give the genre."""

from coref_zoo.document import Document
from coref_zoo.formats import omissions
from coref_zoo.formats.json_text import dump_line
from coref_zoo.formats.ontonotes import genre_of


def dump(document: Document, lost: omissions.Omissions) -> str:
    layers = ("lemmas", "corpus tags", "universal tags")
    omissions.count(lost, document, *omissions.ONLY_COREFUD, *omissions.ONLY_CONLL2012, *layers)
    sentences = [document.tokens[s.start : s.stop] for s in document.sentences]
    record = {
        "doc_key": document.id,
        "sentences": [[t.escaped or t.text for t in tokens] for tokens in sentences],
        "speakers": [[t.speaker or "-" for t in tokens] for tokens in sentences],
        "clusters": document.clusters(),
    }
    if document.genre not in (None, genre_of(document.id)):
        record["genre"] = document.genre or ""
    return dump_line(record)
