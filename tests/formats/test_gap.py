import csv
import io

import pytest

from coref_zoo import formats
from coref_zoo.document import LabelledPair
from tests.formats.helpers import load, refusal

ROW = {
    "ID": "x",
    "Text": "Nora met Ida, and she smiled.",
    "Pronoun": "she",
    "Pronoun-offset": 18,
    "A": "Nora",
    "A-offset": 0,
    "A-coref": "TRUE",
    "B": "Ida",
    "B-offset": 9,
    "B-coref": "FALSE",
}


def table(row):
    return "\t".join(row) + "\n" + "\t".join(map(str, row.values())) + "\n"


def spreadsheet(row, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([row, row.values()])
    return stream.getvalue()


def test_a_row_has_both_pairs_and_only_the_true_chain(fixtures):
    first, second, third = formats.read(fixtures / "formats/pairs.tsv")
    assert (first.id, first.format, len(first.sentences)) == ("pair-1", "gap", 2)
    assert first.pairs == (LabelledPair((8, 8), (0, 1), True), LabelledPair((8, 8), (3, 3), False))
    assert first.clusters() == [[(0, 1), (8, 8)]]
    assert second.clusters() == [[(6, 6), (13, 13)]]  # the second "his"
    assert third.chains == () and [pair.corefer for pair in third.pairs] == [False, False]
    assert [first.text[slice(*token.chars)] for token in first.tokens] == first.words


def test_two_true_names_share_the_chain(tmp_path):
    (document,) = load(tmp_path, table(ROW | {"B-coref": "True"}))
    assert document.clusters() == [[(0, 0), (2, 2), (5, 5)]]


@pytest.mark.parametrize("delimiter", [None, "\t", ",", ";"])
def test_quotation_marks_of_the_text_are_told_from_a_spreadsheets(tmp_path, delimiter):
    text = f'"{ROW["Text"]}"'
    row = ROW | {"Text": text, "Pronoun-offset": 19, "A-offset": 1, "B-offset": 10}
    (document,) = load(tmp_path, spreadsheet(row, delimiter) if delimiter else table(row))
    assert document.text == text and document.clusters() == [[(1, 1), (6, 6)]]


@pytest.mark.parametrize("text", [f" {ROW['Text']} ", ROW["Text"].replace(" ", "\xa0")])
def test_spaces_that_an_editor_changed(tmp_path, text):
    row = ROW | {"Text": text, "A": "Nora met"}
    assert load(tmp_path, table(row))[0].clusters() == [[(0, 1), (5, 5)]]


def test_offsets_count_a_space_before_the_text(tmp_path):
    row = ROW | {"Text": f" {ROW['Text']}", "Pronoun-offset": 19, "A-offset": 1, "B-offset": 10}
    assert load(tmp_path, table(row))[0].clusters() == [[(0, 0), (5, 5)]]


def test_joined_files_with_their_columns_in_another_order(tmp_path):
    one, two = (table(dict(reversed((ROW | {"ID": id}).items()))) for id in "ab")
    assert [document.id for document in load(tmp_path, one + two)] == ["a", "b"]


def test_a_name_that_cuts_a_word_is_widened_and_counted(tmp_path, caplog):
    (document,) = load(tmp_path, table(ROW | {"A": "Nor"}))
    assert document.pairs[0].name == (0, 0) and "widened 1 mention(s)" in caplog.text


@pytest.mark.parametrize(
    "change, problem",
    [
        ({"B-offset": 8}, "B is 'Ida', but at offset 8 the text has ' Id'"),
        ({"A-offset": "one"}, "A-offset is 'one', not a whole number"),
        ({"A-coref": "maybe"}, "A-coref is 'maybe'. Write TRUE or FALSE"),
        ({"A": ""}, "covers no word"),
    ],
)
def test_a_fault_is_named(tmp_path, change, problem):
    line, message = refusal(tmp_path, table(ROW | change))
    assert line == 2 and problem in message


def test_a_missing_column_is_named(tmp_path):
    row = {name: value for name, value in ROW.items() if name != "B-coref"}
    assert "lacks the column(s) b-coref" in refusal(tmp_path, table(row))[1]


def test_skipping_leaves_out_a_bad_pair_and_a_row_without_any(tmp_path, caplog):
    text = table(ROW | {"A-offset": 3}) + table(ROW | {"ID": "y", "Pronoun-offset": 3})
    (document,) = load(tmp_path, text, skip_bad_mentions=True)
    assert document.pairs == (LabelledPair((5, 5), (2, 2), False),) and not document.chains
    assert "skipped 2 bad mention(s)" in caplog.text
