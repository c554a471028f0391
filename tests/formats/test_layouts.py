"""The JSON and column layouts of other coreference tools and data sets."""

import json
import shutil

import pytest

from coref_zoo import formats
from coref_zoo.errors import CorefZooError
from tests.formats.helpers import conll, load, phrases_of, refusal

SENTENCES = [["The", "ferry", "sank", "."], ["It", "was", "old", "."]]
WORDS = sum(SENTENCES, [])
CLUSTERS = [[[0, 1], [4, 4]]]
LEE = {"sentences": SENTENCES, "clusters": CLUSTERS}
HUB = [
    {"part_id": 0, "words": SENTENCES[0], "speaker": None, "coref_spans": [[3, 0, 1]]},
    {"part_id": 0, "words": SENTENCES[1], "speaker": "Ida", "coref_spans": [[3, 0, 0]]},
]
WORD_LEVEL = {"cased_words": WORDS, "sent_id": [0] * 4 + [1] * 4, "speaker": ["-"] * 8}
LAYOUTS = {
    "lee": LEE,
    "only predictions": {"sentences": SENTENCES, "predicted_clusters": CLUSTERS},
    "preco": {
        "sentences": [SENTENCES[0], [" "], SENTENCES[1]],
        "mention_clusters": [[[0, 0, 2], [2, 0, 1]]],
    },
    "flat": {"tokens": WORDS, "clusters": CLUSTERS},
    "nested": {"tokens": SENTENCES, "clusters": CLUSTERS},
    "text": {"text": "The ferry sank. It was old.", "clusters": [[[0, 9], [16, 18]]]},
    "word-level": WORD_LEVEL | {"clusters": [[[0, 2], [4, 5]]]},
    "with heads": WORD_LEVEL | {"clusters": [[1, 4]], "span_clusters": [[[0, 2], [4, 5]]]},
    "hub": {"document_id": "nw/x", "sentences": HUB},
    "pieces": {
        "sentences": [["[CLS]", "The", "fer", "##ry", *WORDS[2:], "[SEP]"]],
        "speakers": [["[SPL]", *"-" * 9, "[SPL]"]],
        "clusters": [[[1, 3], [6, 6]]],
        "sentence_map": [0] * 6 + [1] * 5,
        "subtoken_map": [0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 7],
    },
    "pieces without maps": {
        "sentences": [
            ["<s>", "▁The", "▁fer", "ry", "▁sank", "▁.", "</s>"],
            ["<s>", "▁It", "▁was", "▁old", "▁.", "</s>"],
        ],
        "clusters": [[[0, 3], [8, 8]]],
    },
}
SAVINGS = {
    "line": json.dumps,
    "array": lambda record: json.dumps([record]),
    "indented": lambda record: json.dumps(record, indent=2),
    "indented array": lambda record: json.dumps([record], indent=2),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_json_layout_gives_the_same_document(tmp_path, layout, saving):
    (document,) = load(tmp_path, SAVINGS[saving](LAYOUTS[layout]))
    assert (document.words, document.sentence_starts) == (WORDS, [0, 4])
    assert phrases_of(document) == [["The ferry", "It"]]
    assert formats.detect(tmp_path) == "jsonlines"


def test_each_part_of_a_hub_record_is_a_document(tmp_path):
    record = {"document_id": "nw/x", "sentences": [HUB[0], HUB[1] | {"part_id": 1}]}
    first, second = load(tmp_path, json.dumps(record))
    assert (first.id, second.id, second.genre) == ("nw/x_0", "nw/x_1", "nw")
    assert (phrases_of(second), second.tokens[0].speaker) == ([["It"]], "Ida")


def test_byte_level_pieces(tmp_path):
    record = {"sentences": [["<s>", "ĠZo", "Ã«", "Ġwon", "</s>"]], "clusters": [[[1, 2]]]}
    assert phrases_of(load(tmp_path, json.dumps(record))[0]) == [["Zoë"]]


@pytest.mark.parametrize("key", ["predicted_clusters", "pred_clusters", "system_chains"])
def test_predictions_are_read_when_asked_for(tmp_path, key):
    text = json.dumps(LEE | {key: [[[2, 2], [6, 6]]]})
    assert phrases_of(load(tmp_path, text)[0]) == [["The ferry", "It"]]
    assert phrases_of(load(tmp_path, text, predictions=True)[0]) == [["sank", "old"]]
    assert load(tmp_path, json.dumps(LEE | {key: []}), predictions=True)[0].chains == ()
    with pytest.raises(CorefZooError, match="line 2: only some documents"):
        load(tmp_path, f"{text}\n{json.dumps(LEE)}", predictions=True)


@pytest.mark.parametrize(
    "record, problem",
    [
        ({"sentences": SENTENCES, "groups": CLUSTERS}, "under 'groups'"),
        ({"sentences": SENTENCES, "corefs": {"1": [{"startIndex": 1}]}}, "under 'corefs'"),
        (LEE | {"clusters": [], "coref_chains": CLUSTERS}, "under 'coref_chains'"),
        ({"lexemes": WORDS, "clusters": CLUSTERS}, "The keys are 'lexemes', 'clusters'"),
        (LAYOUTS["preco"] | {"mention_clusters": [[[0, 3, 5]]]}, "not [sentence, start, stop]"),
        (WORD_LEVEL | {"clusters": [[[4, 4]]]}, "end excluded"),
        (WORD_LEVEL | {"sent_id": [0]}, '"sent_id" does not fit'),
        (LAYOUTS["text"] | {"clusters": [[[16, 99]]]}, "not within the text's 27 characters"),
        (LAYOUTS["pieces"] | {"clusters": [[[1, 11]]]}, "within the document's pieces"),
        (LAYOUTS["pieces"] | {"subtoken_map": [0]}, '"subtoken_map" does not fit'),
        ({"sentences": [{"words": WORDS}]}, "coref_spans"),
    ],
)
def test_a_fault_is_named_with_its_record(tmp_path, record, problem):
    _, message = refusal(tmp_path, json.dumps([LEE, record]))
    assert message.startswith("record 2: ") and problem in message


def test_a_fault_in_indented_json_has_its_line(tmp_path):
    assert refusal(tmp_path, "\n" + json.dumps(LEE, indent=1).replace('"ferry"', "ferry"))[0] == 6


CELLS = ["(0", "0)", "-", "-", "(0)", "-", "-", "-"]


def columns(row, header="#begin document 7\n"):
    """`row` makes the cells of a word from it, its sentence, its index and its chains."""
    rows = ["\t".join(map(str, row(w, *divmod(i, 4), CELLS[i]))) for i, w in enumerate(WORDS)]
    return header + "\n".join([*rows[:4], "", *rows[4:]]) + "\n#end document\n" * bool(header)


@pytest.mark.parametrize("header", ["#begin document 7\n", ""])
@pytest.mark.parametrize(
    "row",
    [
        lambda word, sentence, index, chains: [word, sentence, index, "_", chains],
        lambda word, sentence, index, chains: [word, sentence, index, "NN", chains],
        lambda word, sentence, index, chains: [word, "Ida", "PER", chains],
        lambda word, sentence, index, chains: [word, "NN", chains],
        lambda word, sentence, index, chains: [sentence, index, word, chains],
    ],
)
def test_the_words_are_found_among_the_columns(tmp_path, row, header):
    (document,) = load(tmp_path, columns(row, header))
    assert (document.words, document.sentence_starts) == (WORDS, [0, 4])
    assert phrases_of(document) == [["The ferry", "It"]]


@pytest.mark.parametrize(
    "row, problem, names",
    [
        (lambda w, s, i, c: ["Ida", w, c], "no known layout", "speaker,word"),
        (lambda w, s, i, c: [w, c, "Ida", "-"], "chains are in column 2", "word,chains,speaker,_"),
        (lambda w, s, i, c: [i, "_", w, "Ida", c], "only '_'", "Index, _, Word, Speaker, Chains"),
    ],
)
def test_an_odd_layout_is_refused_until_its_columns_are_named(tmp_path, row, problem, names):
    line, message = refusal(tmp_path, columns(row))
    assert line == 2 and problem in message and "--columns" in message
    (document,) = load(tmp_path, columns(row), columns=names)
    assert (document.words, document.tokens[0].speaker) == (WORDS, "Ida")
    assert phrases_of(document) == [["The ferry", "It"]]
    with pytest.raises(CorefZooError, match="Name `word` once"):
        load(tmp_path, columns(row), columns="token,chains")


def test_text_outside_the_documents_is_passed_over(tmp_path, caplog):
    text = f"Our corpus\n{conll('(1)', name='a')}exported on Monday\n{conll('-', name='b')}page 2"
    assert [document.id for document in load(tmp_path, text)] == ["a_0", "b_0"]
    assert "line 1: text outside the documents" in caplog.text


def test_a_bare_number_says_that_an_open_mention_goes_on(tmp_path):
    (document,) = load(tmp_path, conll("(1", "1", "(2)|1", "1)", "(2)"))
    assert document.clusters() == [[(0, 3)], [(2, 2), (4, 4)]]
    assert refusal(tmp_path, conll("(1)", "1"))[0] == 3


def test_the_potsdam_corpus(samples):
    (document,) = formats.read(samples / "pcc")
    assert (document.id, document.named) == ("maz-00001", False)
    assert phrases_of(document)[0][:2] == ["Dagmar Ziegler", "sie"]


def test_rucors_genres_survive_ids_saved_as_fractions(fixtures, tmp_path):
    folder = shutil.copytree(fixtures / "formats/rucor", tmp_path / "rucor")
    header, *rows = (folder / "Documents.txt").read_text("utf-8").splitlines()
    rows = [row.replace("\t", ".0\t", 1) for row in rows]
    (folder / "Documents.txt").write_text("\n".join([header, *rows]), "utf-8")
    assert next(formats.read(folder)).genre == "fiction"
