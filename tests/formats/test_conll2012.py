from dataclasses import replace

import pytest

from coref_zoo import formats
from coref_zoo.document import Document, Sentence, Token
from tests.formats.helpers import clusters_of, conll, dump, load, refusal

SENTENCES = [[("Nora", "(4)"), ("met", "-"), ("her", "(1|(4)"), ("#2", "1)")], [("7", "(1)")]]
LAYOUTS = {
    2: lambda i, word: [word],
    3: lambda i, word: [str(i), word],
    4: lambda i, word: ["d", str(i), word],
    5: lambda i, word: ["d", "0", str(i), word],
    13: lambda i, word: ["d", "0", str(i), word, *"_" * 8],
    15: lambda i, word: ["d", "0", str(i), word, *"-" * 5, "A", *"*" * 4],
}


@pytest.mark.parametrize("columns", LAYOUTS)
@pytest.mark.parametrize("separator", ["\t", " ", "    ", "\t\t", " \t", "\xa0", "\xa0 "])
@pytest.mark.parametrize("marked", [True, False])
def test_every_layout_gives_the_same_document(tmp_path, columns, separator, marked):
    text = "\n\n".join(
        "\n".join(separator.join([*LAYOUTS[columns](i, w), c]) for i, (w, c) in enumerate(rows))
        for rows in SENTENCES
    )
    if marked:
        text = f"#begin document (d); part 000\n{text}\n#end document"
    (document,) = load(tmp_path, text)
    assert document.words == ["Nora", "met", "her", "#2", "7"]
    assert document.sentence_starts == [0, 4]
    assert document.clusters() == [[(0, 0), (2, 2)], [(2, 3), (4, 4)]]
    assert (document.id, document.named) == (("d_0", True) if marked else ("data", False))


def test_parts_genre_speakers_tags_and_escapes(fixtures):
    first, second = formats.read(fixtures / "formats/call.conll")
    assert (first.id, second.id) == ("tc/ch/00/ch_0007_0", "tc/ch/00/ch_0007_1")
    assert (first.genre, first.format) == ("tc", "conll2012")
    assert " ".join(first.words) == "Nora fixed her gate . It ( really ) ?"
    assert [t.speaker for t in first.tokens] == ["Ann"] * 5 + ["Bob"] * 5
    assert {t.speaker for t in second.tokens} == {None}
    assert (first.tokens[1].lemma, first.tokens[1].xpos) == ("fix", "VBD")


def test_headers_escapes_and_columns_are_written_back(fixtures):
    path = fixtures / "formats/call.conll"
    text, lost = dump(formats.read(path), "conll2012")

    def without_chains(lines):
        return [line if line[:1] == "#" else line.split()[:-1] for line in lines.splitlines()]

    assert without_chains(text) == without_chains(path.read_text("utf-8"))
    assert lost == {}


@pytest.mark.parametrize("header", ["(Case); ", "(a (b)); part 0", "plain", "(x//1); part 012"])
def test_an_odd_header_stays_as_it_is(tmp_path, header):
    documents = load(tmp_path, f"#begin document {header}\nd 0 0 Hi (1)\n#end document\n")
    assert dump(documents, "conll2012")[0].startswith(f"#begin document {header}\n")


@pytest.mark.parametrize("id", ["story", "story_0", "story_12", "story_007", "a b", "#1", "7"])
def test_any_id_gets_a_part_and_reads_back_unchanged(tmp_path, id):
    text, _ = dump([Document.from_words([["Hi"]], id)], "conll2012")
    assert "); part 0" in text
    (document,) = load(tmp_path, text)
    assert (document.id, document.words) == (id, ["Hi"])
    assert dump([document], "conll2012")[0] == text


def test_a_renamed_document_gets_a_new_header(tmp_path):
    (document,) = load(tmp_path, conll("-"))
    text, _ = dump([replace(document, id="new_2")], "conll2012")
    assert text.startswith("#begin document (new); part 002\n")


@pytest.mark.parametrize(
    "cells, clusters",
    [
        (["(2|(1)", "2)"], [[(0, 0)], [(0, 1)]]),  # one-word mentions are read first
        (["(1", "1)|(1", "1)"], [[(0, 2), (1, 1)]]),  # then openings, then closings
        (["(1(2", "2)1)"], [[(0, 1)], [(0, 1)]]),
        (["(1)|(1)"], [[(0, 0), (0, 0)]]),
        (["(9)", "(3)", "(9)"], [[(0, 0), (2, 2)], [(1, 1)]]),
        (["", "(1)", "NN\t"], [[(1, 1)]]),
    ],
)
def test_brackets_are_read_as_the_official_scorer_does(tmp_path, cells, clusters):
    assert load(tmp_path, conll(*cells))[0].clusters() == clusters


@pytest.mark.parametrize(
    "cell, problem", [("(4", "never closes"), ("4)", "closes no"), ("(ARG0*)", "last column")]
)
def test_a_bad_mention_is_an_error_or_is_skipped_and_counted(tmp_path, caplog, cell, problem):
    text = conll("(1)", cell, "(1)")
    line, message = refusal(tmp_path, text)
    assert line == 3 and problem in message and "--skip-bad-mentions" in message
    assert load(tmp_path, text, skip_bad_mentions=True)[0].clusters() == [[(0, 0), (2, 2)]]
    assert "skipped 1 bad mention" in caplog.text and "line 3" in caplog.text


def test_rows_that_would_be_misread_are_refused(tmp_path):
    assert refusal(tmp_path, conll("-", "-").replace("w1\t-", "w1"))[0] == 3
    assert "no known layout" in refusal(tmp_path, "#begin document a\nHi UH B-NP O\n")[1]
    assert "skeleton" in refusal(tmp_path, conll("-").replace("w0", "[WORD]"))[1]


def test_a_cut_file_gives_a_warning(tmp_path, caplog):
    load(tmp_path, conll("-").removesuffix("#end document\n"))
    assert "may be cut short" in caplog.text


def test_sentences_survive_the_loss_of_blank_lines(tmp_path, fixtures):
    text = (fixtures / "formats/call.conll").read_text("utf-8").replace("\n\n", "\n")
    assert load(tmp_path, text)[0].sentence_starts == [0, 5]


def test_crossing_mentions_of_one_chain_are_counted_not_garbled(tmp_path):
    document = Document.from_words([list("abcdef")])
    clusters = [[(0, 2), (1, 3), (2, 4), (5, 5)], [(1, 4)]]
    text, lost = dump([document.with_clusters(clusters)], "conll2012")
    assert clusters_of(load(tmp_path, text)[0]) == [[(0, 2), (5, 5)], [(1, 4)]]
    assert lost == {"mentions that cross another of their chain": 2}


def test_white_space_never_shifts_a_column():
    tokens = (Token("10 000", speaker="Ann Lee"), Token("a\nb"), Token(""))
    text, lost = dump([Document("d", tokens, (Sentence(0, 3),))], "conll2012")
    assert [len(row.split()) for row in text.splitlines()[1:4]] == [12] * 3
    assert list(lost.values()) == [4]


@pytest.mark.parametrize(
    "cells", [("(PER*)", "-"), ("(PER*", "*)"), ("(LOC)", "*"), ("B-PER", "O")]
)
def test_named_entities_in_the_place_of_speakers_stay_named_entities(tmp_path, cells):
    rows = "".join(
        f"d\t0\t{n}\tw\tNE\t*\tw\tsg\tfem\t{cell}\t(1)\n" for n, cell in enumerate(cells)
    )
    (document,) = load(tmp_path, f"#begin document (d); part 000\n{rows}#end document\n")
    assert [token.speaker for token in document.tokens] == [None, None]
    assert document.tokens[0].columns == ("*", "sg", "fem", cells[0])
    assert load(tmp_path, dump([document], "conll2012")[0]) == [document]
