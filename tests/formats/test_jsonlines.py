import json

import pytest

from coref_zoo import formats
from coref_zoo.document import Document
from tests.formats.helpers import dump, load, refusal

WORDS = {"sentences": [["a", "b"], ["c"]]}


def test_lees_layout_is_read_and_written_back(fixtures):
    path = fixtures / "formats/lee.jsonl"
    show, note = formats.read(path)
    assert (show.id, show.genre, note.genre) == ("bc/show_3", "bc", "diary")
    assert (show.words, show.sentence_starts) == (["Zoë", "rang", ".", "She", "left"], [0, 3])
    assert [t.speaker for t in show.tokens] == ["Ann", "Ann", "Ann", None, None]
    assert show.clusters() == [[(0, 0), (3, 3)]]
    assert dump([show, note], "jsonlines") == (path.read_text("utf-8"), {})


def test_the_output_of_predict(tmp_path):
    line = {"document": ["a", "b", "c"], "clusters": [[[0, 0], [2.0, 2.0]]], "resolved": "x"}
    records = [line, line | {"id": 0, "mentions": [{}]}, line | WORDS, {"document": []}]
    documents = load(tmp_path, "\n\n".join(map(json.dumps, records)))
    assert [d.id for d in documents] == ["data", "0", "data-2", "data-3"]
    assert [d.named for d in documents] == [False, True, False, False]
    assert [d.sentence_starts for d in documents] == [[0], [0], [0, 2], []]
    assert json.dumps(documents[0].clusters()) == "[[[0, 0], [2, 2]]]"


@pytest.mark.parametrize("speakers", [["A", "B"], ["A", "A", "B"], [["A", "A"], ["B"]]])
def test_speakers_by_sentence_or_by_word(tmp_path, speakers):
    (document,) = load(tmp_path, json.dumps(WORDS | {"speakers": speakers}))
    assert [t.speaker for t in document.tokens] == ["A", "A", "B"]


@pytest.mark.parametrize(
    "record, problem",
    [
        ({"id": "b", "error": "too long"}, "failed with 'too long'"),
        ({"document": "Raw text."}, "input for `allennlp predict`"),
        ({"sentences": ["a", "b"]}, "lists of strings"),
        ({"sentences": [["\ud83d"]]}, "half of a character"),
        (WORDS | {"document": ["a"]}, "different words"),
        (WORDS | {"speakers": ["A"]}, "one name for each word"),
        (WORDS | {"clusters": 3}, "misshapen"),
        *(
            (WORDS | {"clusters": [[span]]}, "not [first, last]")
            for span in ([0, 3], [1, 0], [-1, 0], [0], [0, 0.5], [True, True], 1)
        ),
        ([], "not a JSON object"),
        ('{"sentences": [["a"', "not JSON"),
        pytest.param("[" * 100_000, "nests too deeply", id="nesting"),
    ],
)
def test_a_bad_line_is_named(tmp_path, record, problem):
    text = record if isinstance(record, str) else json.dumps(record)
    line, message = refusal(tmp_path, f"{json.dumps(WORDS)}\n{text}")
    assert line == 2 and problem in message


def test_bad_spans_can_be_skipped(tmp_path):
    text = json.dumps(WORDS | {"clusters": [[[0, 9]], [[0, 0], [7, 7]]]})
    assert load(tmp_path, text, skip_bad_mentions=True)[0].clusters() == [[(0, 0)]]


def test_a_document_is_one_line_to_every_tool():
    text, _ = dump([Document.from_words([["a\u2028b", "\x85", "\n"]])], "jsonlines")
    assert len(text.splitlines()) == 1
    assert json.loads(text)["sentences"] == [["a\u2028b", "\x85", "\n"]]


@pytest.mark.parametrize("starts", [[1], [0, 0], [0, 3], [0, "1"], 0])
def test_sentence_starts_must_fit(tmp_path, starts):
    record = {"document": ["a", "b", "c"], "sentence_starts": starts}
    assert '"sentence_starts" does not fit' in refusal(tmp_path, json.dumps(record))[1]


def test_a_text_that_is_not_that_of_the_words_is_not_kept(tmp_path):
    (document,) = load(tmp_path, json.dumps(WORDS | {"text": "a x b c"}))
    assert (document.text, document.words) == (None, ["a", "b", "c"])
