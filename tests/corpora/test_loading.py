import logging
import shutil
from dataclasses import replace

import pytest

from coref_zoo import corpora as zoo
from coref_zoo.corpora import splits
from coref_zoo.corpora.catalog import CORPORA
from coref_zoo.corpora.rucor_split import split_of
from coref_zoo.corpora.statistics import describe
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from tests.formats.helpers import conll, conllu, phrases_of, save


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
        ("rukoco:train", r"Did you mean rucoco:train\?"),
        ("gap:dev:0", "only litbank has folds"),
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


def test_a_new_corpus_is_one_record(data, monkeypatch):
    record = replace(CORPORA["gum"], language="de", read=splits.read_sample, sizes={})
    monkeypatch.setitem(CORPORA, "tales", record)
    save(data, conll("-", name="a"), "tales/dev.conll")
    assert (ids("tales:dev"), zoo.language_of("tales")) == (["a_0"], "de")
    with pytest.raises(CorefZooError, match="test.conll is missing.*coref-zoo download tales"):
        ids("tales:test")
    with pytest.raises(CorefZooError, match="Did you mean tales:dev"):
        ids("talse:dev")


def test_rucoco_is_split_and_sorted_by_file_name(data, fixtures, caplog):
    story = (fixtures / "formats/mayak.json").read_bytes()
    for name in ("z/a", "b", "story_7", "x/story_46"):
        save(data, story, f"rucoco/{name}.json")
    save(data, "Notes", "rucoco/README.md")
    assert [ids(f"rucoco:{split}") for split in splits.SPLITS] == [
        ["a", "b"],
        ["story_7"],
        ["story_46"],
    ]
    assert ids("rucoco") == sorted(["a", "b", "story_7", "story_46"])
    assert "gives 2 train documents, where the release has 2,758" in caplog.text
    with pytest.raises(CorefZooError, match="rucoco is not in the gap format"):
        list(zoo.read("rucoco", format="gap"))


def test_gaps_development_file_gives_train_and_then_dev(data, fixtures):
    header, row, *_ = (fixtures / "formats/pairs.tsv").read_text().splitlines(keepends=True)
    rows = (row.replace("pair-1", str(number)) for number in range(1, 1603))
    save(data, header + "".join(rows), "gap/gap-development.tsv")
    assert ids("gap:train") == [str(number) for number in range(1, 1601)]
    assert ids("gap:dev") == ["1601", "1602"]
    with pytest.raises(CorefZooError, match="gap-test.tsv is missing.*coref-zoo download gap"):
        ids("gap:test")


def test_gum_keeps_entity_types(data):
    save(data, "## dev\n * GUM_bio_a\n", "gum/splits.md")
    text = "# global.Entity = GRP-etype-infstat\n" + conllu("(1-person-new)", "(2-place-new)")
    save(data, text, "gum/conllu/GUM_bio_a.conllu")
    (document,) = zoo.read("gum:dev")
    assert [dict(chain[0].fields)["etype"] for chain in document.chains] == ["person", "place"]


def test_the_open_part_of_gum_has_only_the_genres_for_commercial_use(data):
    names = ["GUM_bio_a", "GUM_fiction_b", "GUM_news_c", "GUM_whow_d"]
    save(data, "## dev\n" + "".join(f" * {name}\n" for name in names), "ontogum/splits.md")
    for name in names:
        save(data, conllu("", name=name), f"ontogum/conllu/{name}.conllu")
    assert ids("ontogum-open:dev") == ["GUM_bio_a", "GUM_news_c"]
    assert "commercial" not in CORPORA["ontogum-open"].licence


def test_plays_and_novels_are_split_by_the_start_of_their_names(data):
    for name in (
        "gerdracor/Jux_Act2",
        "gerdracor/Sara_Act1",
        "openboek/Verne_A",
        "openboek/Hugo_B",
    ):
        unclosed = "(2" if "Act" in name else "-"
        save(data, conll("(1)", unclosed, name=name.partition("/")[2]), f"{name}.conll")
    assert (ids("gerdracor:dev"), ids("gerdracor:train")) == (["Jux_Act2_0"], ["Sara_Act1_0"])
    assert (ids("openboek:dev"), ids("openboek:train")) == (["Verne_A_0"], ["Hugo_B_0"])


def test_a_name_in_capitals_opens_a_turn_of_a_play(data):
    sentences = ["Ein Saal", "DON KARL leise", "O Gott", "IDA", "Ja"]
    rows = ["".join(f"Jux 0 {i} {w} -\n" for i, w in enumerate(s.split())) for s in sentences]
    text = "#begin document (Jux); part 000\n" + "\n".join(rows) + "\n#end document\n"
    save(data, text, "gerdracor/Jux_Act1.conll")
    (act,) = zoo.read("gerdracor:dev")
    assert [token.speaker for token in act.tokens] == [None] * 2 + ["Don Karl"] * 5 + ["Ida"] * 2


def test_narc_has_only_coref_links_and_no_speakers(data):
    text = "Ida: Eg vann.\nTom: Du vann.\nIda: Ja.\nTom: Bra.\n"
    spans = "T1\tMarkable 0 3\tIda\nT2\tMarkable 5 7\tEg\nT3\tMarkable 14 17\tTom\n"
    links = "R1\tCoref Arg1:T2 Arg2:T1\nR2\tSplit_antecedent Arg1:T3 Arg2:T1\n"
    for name, annotation in {"a": spans + links, "firdann~20080615-3608083": "Damaged"}.items():
        save(data, text, f"narc/annotation_nynorsk/{name}.txt")
        save(data, annotation, f"narc/annotation_nynorsk/{name}.ann")
    (document,) = zoo.read("narc")
    assert phrases_of(document) == [["Ida", "Eg"], ["Tom"]]
    assert not any(token.speaker for token in document.tokens)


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
    assert "gives 1 dev documents, where the release has 343" in caplog.text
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


@pytest.mark.parametrize(
    "name, counts",
    [
        ("rucoco", [156, 8_479, 2_158]),
        ("gum", [30, 7_897, 3_940]),
        ("gap", [400, 712, 356]),
        ("ancora", [130, 7_155, 2_033]),
        ("narc", [74, 14_146, 10_059]),
        ("gerdracor", [3, 4_616, 529]),
        ("openboek", [1, 2_218, 932]),
    ],
)
def test_the_real_dev_splits(corpora, name, counts):
    if not (corpora / name).is_dir():
        pytest.skip(f"COREF_ZOO_DATA does not hold {name}")
    result = describe(zoo.read(f"{name}:dev"))
    assert [result[key] for key in ("documents", "mentions", "chains")] == counts


@pytest.mark.parametrize("split", ["train", "dev", "test"])
def test_the_built_in_rucor_split_is_the_listed_one(corpora, split):
    listing = corpora / f"rucor/splits/{split}.ids"
    if not listing.exists():
        pytest.skip("this copy of RuCor lists no split")
    assert set(map(split_of, listing.read_text().split())) == {split}
