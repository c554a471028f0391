import pytest

from coref_zoo import formats
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from tests.formats.helpers import clusters_of, dump


@pytest.mark.parametrize("source", ["call.conll", "barco.conllu", "lee.jsonl", "rucor"])
@pytest.mark.parametrize("extension", ["conll", "conllu", "jsonl"])
def test_every_conversion_keeps_what_the_target_holds(fixtures, tmp_path, source, extension):
    before = list(formats.read(fixtures / "formats" / source))
    assert formats.write(before, tmp_path / f"out.{extension}") == 2
    for old, new in zip(before, formats.read(tmp_path / f"out.{extension}"), strict=True):
        assert (new.id, new.words, new.sentence_starts) == (old.id, old.words, old.sentence_starts)
        assert clusters_of(new) == clusters_of(old)
        assert [t.speaker for t in new.tokens] == [t.speaker for t in old.tokens]
        if extension != "conll":
            assert new.genre == old.genre
        if extension != "jsonl":
            assert [t.lemma for t in new.tokens] == [t.lemma for t in old.tokens]
            assert all(a.xpos in (b.xpos, "-") for a, b in zip(old.tokens, new.tokens, strict=True))
        if extension == "conllu":
            heads = {m.span: m.heads for chain in new.chains for m in chain}
            assert all(heads[m.span] == m.heads[:1] for c in old.chains for m in c if m.heads)


def test_losses_are_counted_aloud(fixtures, tmp_path, caplog):
    documents = list(formats.read(fixtures / "formats/barco.conllu"))
    assert dump(documents, "conll2012")[1] == {
        "discontinuous or zero mentions": 2,
        "mention heads": 2,
        "mention attributes": 7,
        "feature lists": 3,
        "dependencies": 15,
        "MISC cells": 3,
        "sentence ids": 3,
        "comments": 4,
        "multiword tokens": 1,
        "empty nodes": 1,
        "genres": 1,
        "universal tags": 15,
    }
    formats.write(documents, tmp_path / "out.jsonl")
    assert "JSON Lines cannot hold" in caplog.text and " 15 lemmas" in caplog.text
    assert dump([Document.from_words([])], "corefud") == ("", {"empty documents": 1})


def test_a_failure_leaves_the_old_file(tmp_path):
    def documents():
        yield Document.from_words([["new"]])
        raise KeyboardInterrupt

    path = tmp_path / "out.conll"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        formats.write(documents(), path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_an_unknown_format(tmp_path):
    with pytest.raises(CorefZooError, match=r"End it with \.conll"):
        formats.write([], tmp_path / "out.csv")
    with pytest.raises(CorefZooError, match="Cannot write 'rucor'"):
        formats.Writer("rucor")
