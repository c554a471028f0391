import pytest

from coref_zoo import formats
from coref_zoo.document import Document
from tests.formats.helpers import clusters_of, dump, load, phrases_of, refusal, save

CHAIN = "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|"
CHAINS = f"""\
#FORMAT=WebAnno TSV 3.3
{CHAIN}referenceType|referenceRelation


#Text=Ida said she won.
1-1\t0-3\tIda\t*[1]\t*->1-1\t
1-2\t4-8\tsaid\t_\t_\t
1-3\t9-12\tshe\t*[1]\t*->1-2\t
1-4\t13-16\twon\t_\t_\t
1-5\t16-17\t.\t_\t_\t
"""
RELATIONS = """\
#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=webanno.custom.Entity|kind
#T_RL=de.tudarmstadt.ukp.dkpro.core.api.syntax.type.dependency.Dependency|DependencyType|BT_de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS
#T_RL=webanno.custom.Link|kind|BT_webanno.custom.Entity


#Sentence.id=one
#Text=😀 Ida's
#Text=a\\\\b sank
1-1\t0-2\t😀\tX\t_\t_\t_\t_\t_\t
1-2\t3-8\tIda's\tN\ta\\|b[1]\tappos\t1-3\tcoref\t2-1[0_1]\t
1-2.1\t3-6\tIda\t_\t*[2]\t_\t_\tcoref|bridge\t2-3[0_2]|2-1[0_2]\t
1-3\t9-12\ta\\b\tN\ta\\|b[1]\t_\t_\t_\t_\t
1-4\t13-17\tsank\tV\t_\t_\t_\t_\t_\t

#Text=It hurt her
2-1\t19-21\tIt\tP\t*\t_\t_\t_\t_\t
2-2\t22-26\thurt\tV\t_\t_\t_\t_\t_\t
2-3\t27-30\ther\tP\t*\t_\t_\t_\t_\t
"""


def test_a_chain_layer(tmp_path):
    (document,) = load(tmp_path, CHAINS)
    assert (document.format, document.text) == ("webanno", "Ida said she won.")
    assert phrases_of(document) == [["Ida", "she"]]


@pytest.mark.parametrize("row", ["1-2.1\t8-8", "1-2.1\t6-6", "1-2.1\t9-9", "1-3\t8-8"])
@pytest.mark.parametrize("link", ["*[2]\t*->2-1", "*[1]\t*->1-2"], ids=["alone", "in the chain"])
def test_a_span_of_no_width_is_counted(tmp_path, caplog, row, link):
    text = CHAINS.replace("*->1-2", "*->1-3").replace("1-3\t9", f"{row}\t\t{link}\t\n1-3\t9")
    (document,) = load(tmp_path, text)
    assert phrases_of(document) == [["Ida", "she"]] and len(document.words) == 5
    assert "left out 1 span(s) that cover no word" in caplog.text


def in_layer(features, ida, she, nothing):
    rows = [("0-3\tIda", ida), ("4-8\tsaid", nothing), ("9-12\tshe", she)]
    header = f"#FORMAT=WebAnno TSV 3.3\n#T_SP=my.Span|{features}\n\n#Text=Ida said she\n"
    return header + "".join(f"1-{n}\t{word}\t{cells}\n" for n, (word, cells) in enumerate(rows, 1))


SLOT = "ROLE_my.Span:antecedent_my.Link|my.Span"


@pytest.mark.parametrize(
    "text",
    [
        in_layer("kind|chain", "PER\tIda-1", "PER\tIda-1", "_\t_"),
        in_layer(SLOT, "*\t*", "*\t1-1", "_\t_"),
        in_layer(SLOT, "_[1]\t*", "coref;part[2]\t1-1[1];1-1[1]", "_\t_"),
    ],
    ids=["labels", "a link feature", "its roles"],
)
def test_other_ways_to_mark_a_chain(tmp_path, text):
    assert phrases_of(load(tmp_path, text)[0]) == [["Ida", "she"]]


def test_a_bridging_link_ends_a_chain(tmp_path, caplog):
    text = CHAINS.replace("*->1-2", "bridging->1-2").replace("won\t_\t_", "won\t*[1]\t*->1-3")
    assert phrases_of(load(tmp_path, text)[0]) == [["Ida", "she"], ["won"]]
    assert "bridging (1)" in caplog.text
    (whole,) = load(tmp_path, text, relations=["unlabelled", "bridging"])
    assert phrases_of(whole) == [["Ida", "she", "won"]]


def test_span_and_relation_layers_with_escapes_and_parts_of_words(tmp_path, caplog):
    (document,) = load(tmp_path, RELATIONS)
    assert document.text == "😀 Ida's\na\\b sank\n It hurt her"
    assert phrases_of(document) == [["Ida", "her"], ["Ida 's a\\b", "It"]]
    assert document.sentence_starts == [0, 5]
    assert "Dependency (1), bridge (1)" in caplog.text


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\t\n", "\n"),
        lambda text: "Exported in May\t\t\n\n" + text,
        lambda text: text.replace("\n", "\t\t\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\ta\\b\t", "\ta\\\\b\t"),
        lambda text: text.replace("#Text=It hurt her", '"#Text=It hurt her"'),
    ],
)
def test_other_savings_read_the_same(tmp_path, change):
    assert load(tmp_path, change(RELATIONS)) == load(tmp_path, RELATIONS)


def test_a_projects_export_gives_the_last_version_of_each_document(tmp_path):
    for name in ("annotation/a.txt/INITIAL_CAS", "annotation/b.txt/admin"):
        save(tmp_path, RELATIONS, f"{name}.tsv")
    for name in ("annotation/a.txt/admin", "curation/b.txt/CURATION_USER"):
        save(tmp_path, CHAINS, f"{name}.tsv")
    assert [(d.id, d.words[0]) for d in formats.read(tmp_path)] == [("a", "Ida"), ("b", "Ida")]


@pytest.mark.parametrize(
    "old, new, line, problem",
    [
        ("22-26", "220-260", 19, "not within the sentence's 11 characters"),
        ("3-6", "3-9", 13, "not within the word above"),
        ("\thurt", "\thit", 19, "'hit' is not in what is left of its #Text"),
        ("2-3[0_2]", "2-2[0_2]", 13, "'Entity at 2-2', which is not there"),
        ("2-1[0_1]", "2-1[7_1]", 12, "'Entity[7]', which is not there"),
        ("2-1[0_1]", "there", 12, "the relation's source"),
        ("hurt\tV\t_\t_\t", "hurt\tV\t", 19, "declare 6"),
        ("2-2\t", "02-Feb\t", 19, "spreadsheet"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, line, problem):
    number, message = refusal(tmp_path, RELATIONS.replace(old, new))
    assert number == line and problem in message


@pytest.mark.parametrize(("row", "rest"), [("1-1", "Ida said she won."), ("1-4", "won.")])
def test_a_file_that_is_cut_short_is_refused(tmp_path, row, rest):
    _, message = refusal(tmp_path, CHAINS[: CHAINS.index(f"{row}\t")])
    assert f"no rows for {rest!r}" in message


def test_what_is_written_counts_utf16_units():
    document = Document.from_words([["😀", "a\\b"], ["It"]])
    text, lost = dump([document.with_clusters([[(0, 1), (2, 2)], [(1, 1)]])], "webanno")
    assert not lost and text == (
        f"#FORMAT=WebAnno TSV 3.3\n{CHAIN}referenceRelation|referenceType\n\n\n"
        "#Text=😀 a\\\\b\n"
        "1-1\t0-2\t😀\t*->1-1\t*[1]\t\n"
        "1-2\t3-6\ta\\\\b\t*->1-1|*->2-1\t*[1]|*[2]\t\n\n"
        "#Text=It\n"
        "2-1\t7-9\tIt\t*->1-2\t*[1]\t\n"
    )


def test_real_files_give_the_chains_of_their_corefud_copies(samples):
    documents = list(formats.read(samples / "webanno"))
    assert len(documents) == 2
    for document in documents:
        (copy,) = formats.read(samples / "gum" / f"{document.id}.conllu")
        assert (document.words, clusters_of(document)) == (copy.words, clusters_of(copy))
