import json

import pytest

from coref_zoo import formats
from coref_zoo.formats import limits
from tests.formats.helpers import load, refusal, save

TEXT = "Нора ушла. Она спешила."


def record(*entities, text=TEXT, **options):
    return json.dumps({"text": text, "entities": entities}, **options)


def test_chains_are_placed_on_words_and_includes_link_nothing(fixtures):
    (document,) = formats.read(fixtures / "formats/mayak.json")
    assert (document.id, document.format, len(document.sentences)) == ("mayak", "rucoco", 3)
    names = [[" ".join(document.words[a : b + 1]) for a, b in c] for c in document.clusters()]
    assert names == [["Нора Лунд", "Она"], ["Пауля", "ему"], ["они"], ["маяку", "Маяк"]]
    assert [document.text[slice(*token.chars)] for token in document.tokens] == document.words


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_any_layout_of_the_json_is_recognised(tmp_path, indent, sort_keys):
    (document,) = load(tmp_path, record([[0, 4], [11, 14]], indent=indent, sort_keys=sort_keys))
    assert document.clusters() == [[(0, 0), (3, 3)]]


def test_a_folder_with_a_document_that_has_no_chains(tmp_path):
    save(tmp_path, record(), "b.json")
    save(tmp_path, record([], [[0.0, 4.0]]), "a.json")
    assert [(d.id, d.clusters()) for d in formats.read(tmp_path)] == [("a", [[(0, 0)]]), ("b", [])]


def test_a_line_longer_than_detection_looks_at_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LINE", 40)
    (document,) = load(tmp_path, record([[0, 4]], text=TEXT * 3, sort_keys=True))
    assert document.text == TEXT * 3


def test_other_json_with_entities_is_not_taken_for_it(tmp_path):
    assert formats.detect(save(tmp_path, record([0, 4, "PER"]))) is None
    lee = '{"sentences": [["Hi"]], "entities": [[[0, 0]]], "text": "Hi"}'
    assert formats.detect(save(tmp_path, lee)) == "jsonlines"


def test_a_mention_that_cuts_a_word_is_widened_and_counted(tmp_path, caplog):
    (document,) = load(tmp_path, record([[1, 4], [10, 15]], [[5, 7]]))
    assert document.clusters() == [[(0, 0), (3, 3)], [(1, 1)]]
    assert "widened 2 mention(s) to whole words. The first starts or ends inside 'Нора'" in (
        caplog.text
    )


@pytest.mark.parametrize("span", [[4, 5], [2, 2], [4, 0], [-1, 4], [20, 99], [0], ["0", "4"], 3])
def test_a_bad_mention_is_refused_or_counted(tmp_path, caplog, span):
    text = record([[0, 4], span])
    assert "--skip-bad-mentions" in refusal(tmp_path, text)[1]
    assert load(tmp_path, text, skip_bad_mentions=True)[0].clusters() == [[(0, 0)]]
    assert "skipped 1 bad mention" in caplog.text


@pytest.mark.parametrize(
    "text, line, problem",
    [
        (record([[0, 4]])[:-1], 1, "not JSON"),
        (record([[0, 4]]) + "\n" + record(), 2, "one object in each file"),
        (record([[0, 4]], text=None, indent=2), 1, '"text" is missing'),
        (record([[0, 4]], 7), 1, '"entities" is missing or misshapen'),
        (record([[0, 4]], text="Нора \ud800"), 1, "half of a character"),
    ],
    ids=["cut", "two objects", "no text", "no chain", "surrogate"],
)
def test_a_fault_is_named(tmp_path, text, line, problem):
    found_line, message = refusal(tmp_path, text)
    assert found_line == line and problem in message
