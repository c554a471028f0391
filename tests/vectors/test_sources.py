import gzip

import numpy as np
import pytest
from gensim import downloader
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from coref_zoo.errors import CorefZooError
from coref_zoo.vectors.sources import read_source, source_names
from coref_zoo.vectors.table import VectorTable

WORDS = ["the", "gate", "ворота"]
VECTORS = np.array([[1, 2, 3], [-4, 0.5, 6], [7, 8, 9]], dtype=np.float32)
GLOVE = "the 1 2 3\ngate -4 0.5 6\nворота 7 8 9\n"


def keyed():
    vectors = KeyedVectors(3)
    vectors.add_vectors(WORDS, VECTORS)
    return vectors


def spacy_model(path):
    import spacy

    nlp = spacy.blank("xx")
    for word, vector in zip(WORDS, VECTORS, strict=True):
        nlp.vocab.set_vector(word, vector)
    nlp.to_disk(path)


WRITERS = {
    "word2vec.txt": lambda path: keyed().save_word2vec_format(str(path)),
    "word2vec.bin": lambda path: keyed().save_word2vec_format(str(path), binary=True),
    "word2vec.bin.gz": lambda path: keyed().save_word2vec_format(str(path), binary=True),
    "gensim.kv": lambda path: keyed().save(str(path)),
    "glove.txt": lambda path: path.write_text(GLOVE + ". . . 0 0 1\n", "utf-8"),
    "windows.txt": lambda path: path.write_text(GLOVE + "\n", "utf-8-sig", newline="\r\n"),
    "fasttext.vec": lambda path: path.write_text("3 3\n" + GLOVE.replace("\n", " \n"), "utf-8"),
    "spacy": spacy_model,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_vectors(name, tmp_path):
    WRITERS[name](tmp_path / name)
    vectors, known = read_source(str(tmp_path / name)).lookup(["The", "gate", "ворота", "moat"])
    assert vectors.tolist() == [*VECTORS.tolist(), [0, 0, 0]]
    assert known.tolist() == [True, True, True, False]


def test_fasttext_subwords_survive_the_archive(tmp_path):
    model = FastText([["gate", "gates", "moat"]], vector_size=4, min_count=1, bucket=500, workers=1)
    save_facebook_model(model, str(tmp_path / "wiki.bin"))
    table = read_source(str(tmp_path / "wiki.bin")).capped(100, needed=["gateway"])
    table.save(tmp_path / "table.npz")
    vectors, known = VectorTable.load(tmp_path / "table.npz").lookup(["moat", "gateway", "moats"])
    np.testing.assert_allclose(vectors[:2], model.wv[["moat", "gateway"]], atol=1e-3)
    assert known.all() and vectors[2].any()


def test_the_cap_keeps_frequent_words_and_training_words():
    table = VectorTable({word: row for row, word in enumerate(WORDS)}, VECTORS).capped(
        1, ["Ворота"]
    )
    assert table.lookup(WORDS)[0].tolist() == [[1, 2, 3], [0, 0, 0], [7, 8, 9]]


def test_names(tmp_path, monkeypatch):
    defaults = [source_names("default", language) for language in ("en", "ru", "de")]
    assert defaults == [["glove-wiki-gigaword-300"], ["navec"], []]
    assert (source_names("none", "en"), source_names("a, b", "en")) == ([], ["a", "b"])
    (tmp_path / "got.gz").write_bytes(gzip.compress(GLOVE.encode()))
    monkeypatch.setattr(downloader, "load", lambda name, return_path: tmp_path / "got.gz")
    assert read_source("glove-tiny").lookup(["gate"])[0].tolist() == [[-4, 0.5, 6]]
    monkeypatch.setattr(downloader, "load", None)
    with pytest.raises(CorefZooError, match="could not be downloaded.*COREF_VECTORS"):
        read_source("glove-tiny")


def test_navec_comes_frequent_words_first():
    table = read_source("navec")
    assert table.rows["и"] < 10 < table.rows["лампа"] and table.vectors.shape[1] == 300


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "not found.*COREF_VECTORS"),
        (b"", "ends before"),
        (b"the 1 2 3\ngate 4 5\n", "line 2"),
        (b"the 1 2 nan\n", "line 1"),
        (b"5 3\nthe 1 2 3\n", "ends before"),
        (b"5 3\nthe \x00\x01", "not a whole file"),
    ],
)
def test_missing_or_damaged_vectors(content, message, tmp_path):
    if content is not None:
        (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(CorefZooError, match=message):
        read_source(str(tmp_path / "vectors"))


@pytest.mark.parametrize("name", ["word2vec-ruscorpora-300", "conceptnet-numberbatch-17-06-300"])
def test_a_set_whose_keys_are_not_words_is_refused_before_its_download(name, monkeypatch):
    monkeypatch.setattr(downloader, "load", None)
    with pytest.raises(CorefZooError, match="would know no word"):
        read_source(name)
