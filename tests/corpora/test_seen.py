import pytest

from coref_zoo import corpora as zoo
from coref_zoo import formats
from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.corpora.seen import seen_in_training
from tests.formats.helpers import conllu, save


@pytest.mark.parametrize(
    "data, training, ids, read",
    [
        ("gum:train", "gum:train", ["GUM_bio_a"], 1),
        ("gum", "gum:train", ["GUM_bio_a"], 1),
        ("gum-open:train", "ontogum:train", ["GUM_bio_a"], 1),
        ("gum/conllu", "gum:train", ["GUM_bio_a"], 1),
        ("copy.jsonl", "gum:train", ["GUM_bio_a"], 1),
        ("gum:train", "copy.jsonl", ["GUM_bio_a"], 1),
        ("gum:dev", "gum:train,ontogum:train", [], 0),
        ("sample:dev", "gum,litbank:train,lost.conll", [], 0),
    ],
)
def test_only_data_that_may_hold_the_documents_is_read(
    tmp_path, monkeypatch, data, training, ids, read
):
    monkeypatch.setenv("COREF_ZOO_DATA", str(tmp_path))
    for corpus in ("gum", "ontogum"):
        listing = "## train\nGUM_bio_a\n## dev\nGUM_bio_b\n## test\nGUM_bio_c\n"
        save(tmp_path, listing, f"{corpus}/splits.md")
        for name in ("GUM_bio_a", "GUM_bio_b", "GUM_bio_c"):
            text = conllu("", name=name).replace("w1", name)
            save(tmp_path, text, f"{corpus}/conllu/{name}.conllu")
    formats.write(zoo.read("gum:train"), tmp_path / "copy.jsonl")
    data, training = (
        str(tmp_path / n) if n[-6:] in (".jsonl", "conllu") else n for n in (data, training)
    )
    opened = []

    def documents_of(ingredient):
        opened.append(ingredient)
        return zoo.read(ingredient.path)

    seen = seen_in_training(data, list(zoo.read(data)), ingredients_of(training), documents_of)
    assert ([document.id for document in seen], len(opened)) == (ids, read)
