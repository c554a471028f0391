import json

import pytest

from coref_zoo import formats
from coref_zoo.document import Document
from tests.formats.helpers import load, phrases_of, refusal

TEXT = "Nora won. She smiled."


def region(id, start, end, **value):
    return {"id": id, "type": "labels", "value": {"start": start, "end": end, **value}}


def relation(source, target, *labels):
    return {"type": "relation", "from_id": source, "to_id": target, "labels": list(labels)}


RESULT = [region("a", 0, 4), region("b", 10, 13), relation("b", "a")]


def task(*result, **keys):
    return {"id": 7, "annotations": [{"result": [*RESULT, *result]}], "data": {"text": TEXT}} | keys


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([task()]),
        json.dumps([task()], indent=2),
        json.dumps(task()),
        json.dumps([task(data={"source": "web", "body": TEXT})]),
        json.dumps([task(data={"text": "Repairs in May, as told by all", "body": TEXT})]),
        json.dumps([task(data={"url": "https://example.org/1", "body": TEXT, "copy": TEXT})]),
        json.dumps([task(data={"text": TEXT, "fits too": "Jana ran. Tom went away."})]),
        json.dumps({"result": RESULT, "completed_by": 1, "task": {"id": 7, "data": {"a": TEXT}}}),
        json.dumps([task(region("c", 5, 5), relation("c", "b"))]),
        json.dumps([task(annotations=[], predictions=[{"result": RESULT}])]),
        json.dumps([task(annotations=None, completions=[{"result": RESULT}])]),
        json.dumps([task(region("a", 0, 4) | {"type": "choices"}, predictions=[3])]),
        json.dumps([task(relation("b", "a", "Knows"), {"type": "choices", "value": {}})]),
    ],
)
def test_each_kind_of_export(tmp_path, text):
    (document,) = load(tmp_path, text)
    assert (document.id, document.format, document.text) == ("7", "label-studio", TEXT)
    assert phrases_of(document) == [["Nora", "She"]]
    assert formats.detect(tmp_path) == "label-studio"


def test_quotes_tell_the_text_and_labels_may_name_the_chains(tmp_path):
    spans = [("a", 0, 4, "Nora"), ("b", 10, 13, "She")]
    result = [region(id, a, b, text=text, labels=["Entity 1"]) for id, a, b, text in spans]
    data = {"text": "Jana ran. Tom went away.", "body": TEXT}
    (document,) = load(tmp_path, json.dumps([task(data=data, annotations=[{"result": result}])]))
    assert phrases_of(document) == [["Nora", "She"]]


@pytest.mark.parametrize("keys", [("author", "text"), ("speaker", "utterance")])
@pytest.mark.parametrize("offset", [2, 3], ids=["code points", "utf-16"])
def test_paragraphs_are_turns(tmp_path, keys, offset):
    turns = [
        dict(zip(keys, said, strict=True)) for said in (("Ida:", "I won"), ("Tom", "😀 you did"))
    ]
    result = [
        region("a", "0", "0", startOffset=0, endOffset=1, text="I"),
        region("b", 1, 1, startOffset=offset, endOffset=offset + 3, text="you"),
        relation("b", "a"),
    ]
    data = {"title": "A race", "dialogue": turns}
    (document,) = load(tmp_path, json.dumps([task(data=data, annotations=[{"result": result}])]))
    assert document.text == "Ida: I won\nTom: 😀 you did" and phrases_of(document) == [["I", "you"]]
    assert [token.speaker for token in document.tokens] == ["Ida"] * 4 + ["Tom"] * 5
    result[0]["value"]["endOffset"] = 9
    text = json.dumps([task(data=data, annotations=[{"result": result}])])
    assert "the span 'a'" in refusal(tmp_path, text)[1]


def test_which_annotation_is_read(tmp_path, caplog):
    right, wrong = {"result": RESULT}, {"result": RESULT[:1]}
    tasks = [
        task(id=1, annotations=[wrong, right, wrong | {"was_cancelled": True}]),
        task(id=2, annotations=[right | {"ground_truth": True}, wrong], predictions=[wrong]),
        task(id=3, annotations=[], predictions=[wrong]),
    ]
    assert list(map(phrases_of, load(tmp_path, json.dumps(tasks)))) == [[["Nora", "She"]]] * 2
    assert "left out 1 task(s)" in caplog.text and "2 task(s) have several" in caplog.text


@pytest.mark.parametrize("start", [2, 3], ids=["code points", "utf-16"])
def test_offsets_after_an_emoji(tmp_path, start):
    result = [region("a", start, start + 8, text="Nora\\nRoe")]
    text = json.dumps([task(data={"text": "😀 Nora\nRoe won"}, annotations=[{"result": result}])])
    assert phrases_of(load(tmp_path, text)[0]) == [["Nora Roe"]]


@pytest.mark.parametrize(
    "faulty, problem",
    [
        (task(region("c", 14, 99)), "'c' at 14-99 is not within"),
        (task(region("c", 5, 8, text="lost")), "the text has 'won'"),
        (task(region("c", "5", None)), "no whole"),
        (task(region("a", 5, 8)), "two different regions"),
        (task(relation("b", "z")), "'z', which is not there"),
        (task(region("c", "/p[1]/text()[1]", "/p[1]", startOffset=2)), "HyperText tag"),
        (task(data={"a": TEXT, "b": "Jana ran. Tom too."}), "unclear which text"),
        (task(data={"a": "Repairs in May, as told", "b": "No"}), "unclear which text"),
        (task(data={"text": "/data/upload/3/5f2a91c0-story.txt"}), "is not in the export"),
        (task(data={"text": "/data/local-files/?d=my story.txt"}), "is not in the export"),
        (task(data={"text": "s3://texts/the story of Nora.txt"}), "is not in the export"),
        (task(data={"text": "C:\\Users\\Ida Berg\\story.TXT"}), "is not in the export"),
        (task(data={"text": "texts/2024/the-story-of-nora.md"}), "is not in the export"),
        (task(data={"url": "s3://texts/1", "title": "Repairs"}), "is not in the export"),
        (task(data={"text": "https://example.org/1", "title": TEXT}), "is not in the export"),
        (task(data={"n": 1}), "has no text. The keys are 'n'"),
        (task(data={"text": "Nora won. She \ud83d"}), "half of a character"),
    ],
)
def test_a_fault_is_named_with_its_task(tmp_path, faulty, problem):
    _, message = refusal(tmp_path, json.dumps([task(id=1), faulty]))
    assert message.startswith("task 7: ") and problem in message


def test_a_line_break_in_a_relations_name_stays_out_of_the_message(tmp_path):
    result = [*RESULT[:2], relation("b", "a") | {"labels": ["works\nfor"]}]
    text = json.dumps([task(annotations=[{"result": result}])])
    assert "Seen: works for (1)" in refusal(tmp_path, text)[1]


def test_the_short_export_is_refused_with_its_keys(tmp_path):
    short = [{"text": TEXT, "label": [{"start": 0, "end": 4}], "annotation_id": 1}]
    assert "JSON-MIN" in refusal(tmp_path, json.dumps(short))[1]


def test_tasks_are_written_with_predictions(tmp_path):
    document = Document.from_words([["😀", "Nora", "She"]], "a").with_clusters([[(1, 1), (2, 2)]])
    formats.write([document] * 2, tmp_path / "out.json", format="label-studio")
    first, second = json.loads((tmp_path / "out.json").read_bytes())
    assert first == second and first["data"] == {"text": "😀 Nora She", "doc_id": "a"}
    nora, she, link = first["predictions"][0]["result"]
    assert nora["value"] == {"start": 2, "end": 6, "text": "Nora", "labels": ["Mention"]}
    assert (link["type"], link["from_id"], link["to_id"]) == ("relation", she["id"], nora["id"])
