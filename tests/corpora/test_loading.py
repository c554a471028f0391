import logging
import shutil

import pytest

from coref_zoo import corpora as zoo
from coref_zoo.corpora.rucor_split import split_of
from coref_zoo.corpora.statistics import describe
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from tests.formats.helpers import conll, save


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("COREF_ZOO_DATA", str(tmp_path))
    return tmp_path


def ids(name):
    return [document.id for document in zoo.read(name)]


def test_the_sample_says_that_its_scores_mean_nothing(caplog):
    caplog.set_level(logging.INFO)
    assert ids("sample") == ids("sample:train") + ids("sample:dev") + ids("sample:test")
    assert "mean nothing" in caplog.text


@pytest.mark.parametrize(
    "name, message",
    [
        ("rucor:valid", "Use rucor:train, rucor:dev or rucor:test"),
        ("rucor:dev:1", "only litbank has folds"),
        ("litbank:dev:10", "from 0 to 9"),
        ("ontogun:dev", r"Did you mean ontogum:dev\?"),
        ("my/file.conll", "no such file, folder or corpus"),
        ("", "no such file, folder or corpus"),
        ("conll2012:dev", "(?s)LDC2013T19.*conll2012/conll-2012/v4"),
    ],
)
def test_a_wrong_name_gives_the_cure(data, name, message):
    with pytest.raises(CorefZooError, match=message):
        zoo.read(name)


def test_a_path_that_exists_wins_over_a_name(data, monkeypatch):
    monkeypatch.chdir(data)
    assert [zoo.language_of(name) for name in ("rucor:dev", "sample", "x")] == ["ru", "en", None]
    save(data, conll("-", name="mine"), "sample/a.conll")
    assert ids("sample") == ["mine_0"] and zoo.language_of("sample") is None


def test_litbank_folds(data):
    for fold, name in ((0, "a"), (3, "b")):
        save(data, conll("-", name=name), f"litbank/conll/{name}.conll")
        save(data, f"{name}.tsv\r\n", f"litbank/litbank_tenfold_splits/{fold}/dev.ids")
    assert (ids("litbank:dev"), ids("litbank:dev:3")) == (["a_0"], ["b_0"])
    (data / "litbank/conll/b.conll").unlink()
    with pytest.raises(CorefZooError, match="conll/b.conll is missing.*coref-zoo download litbank"):
        ids("litbank:dev:3")


def test_rucor_has_a_split_of_its_own_unless_the_folder_lists_one(data, fixtures, caplog):
    shutil.copytree(fixtures / "formats/rucor", data / "rucor")
    assert (ids("rucor:train"), ids("rucor:test"), ids("rucor")) == (["1"], ["3"], ["1", "3"])
    assert "where the release has 106" in caplog.text
    with pytest.raises(CorefZooError, match="no dev documents"):
        ids("rucor:dev")
    save(data, "3\n", "rucor/splits/dev.ids")
    assert ids("rucor:dev") == ["3"]


@pytest.fixture
def tree(data):
    """The shared task's tree. Each file's only word says what kind of file it is."""
    root = data / "conll2012/conll-2012"
    for version, split in (("v4", "train"), ("v4", "development"), ("v4", "test"), ("v9", "test")):
        for language in ("arabic", "chinese", "english"):
            for kind in ("gold_conll", "auto_conll", "gold_skel", "auto_skel"):
                word = "[WORD]" if "skel" in kind else f"{language}.{version}_{kind}"
                text = conll("(1)", name=f"nw/x/00/{split}").replace("w0", word)
                folder = f"{version}/data/{split}/data/{language}/annotations/nw/x/00"
                save(root, text, f"{folder}/{split}.{version}_{kind}")
    return root


def test_the_shared_tasks_tree_gives_english_v4_gold(tree, caplog):
    for name in ("conll2012", str(tree)):
        assert [d.words for d in zoo.read(name)] == [["english.v4_gold_conll"]] * 3
    assert ids("conll2012:dev") == ["nw/x/00/development_0"]
    assert "has 1 parts, where the shared task's English has 343" in caplog.text
    chinese = zoo.read(tree / "v4/data/train/data/chinese")
    assert [d.words for d in chinese] == [["chinese.v4_gold_conll"]]


def test_the_trees_traps_are_refused(tree):
    english = tree / "v4/data/train/data/english"
    shutil.copytree(english / "annotations/nw", english / "annotations/copy")
    with pytest.raises(CorefZooError, match="already read"):
        ids("conll2012:train")
    for path in list(english.rglob("*_conll")):
        path.unlink()
    with pytest.raises(CorefZooError, match="skeleton"):
        ids("conll2012:train")
    shutil.rmtree(english)
    with pytest.raises(CorefZooError, match="arabic and chinese"):
        ids("conll2012:train")


@pytest.mark.parametrize("size, held", [(2, 1), (9, 1), (40, 4)])
def test_hold_out(size, held):
    documents = [Document.from_words([["a"]], f"{i:02}") for i in range(size)]
    rest, dev = zoo.hold_out(documents)
    assert len(dev) == held and sorted(rest + dev, key=lambda d: d.id) == documents
    assert zoo.hold_out(documents) == (rest, dev)
    with pytest.raises(CorefZooError, match="COREF_DEV_DATA_PATH"):
        zoo.hold_out(documents[:1])


@pytest.mark.parametrize(
    "name, counts",
    [
        ("rucor", [181, 156_636, 16_400, 3_595]),
        ("ontogum", [237, 233_926, 30_719, 7_026]),
        ("litbank", [100, 210_532, 29_103, 7_927]),
    ],
)
def test_the_real_corpora_have_their_published_sizes(corpora, name, counts):
    result = describe(zoo.read(name))
    assert [result[key] for key in ("documents", "tokens", "mentions", "chains")] == counts


@pytest.mark.parametrize("split", ["train", "dev", "test"])
def test_the_built_in_rucor_split_is_the_listed_one(corpora, split):
    listing = corpora / f"rucor/splits/{split}.ids"
    if not listing.exists():
        pytest.skip("this copy of RuCor lists no split")
    assert set(map(split_of, listing.read_text().split())) == {split}
