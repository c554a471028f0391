"""`annotate` writes the annotation tools' formats, and reads them and other tools' JSON."""

import json
from pathlib import Path

import pytest

from coref_zoo import formats
from coref_zoo.bulk import answering, pipeline
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.table import TOOL_FORMATS
from tests.bulk.helpers import lines_of
from tests.formats.helpers import phrases_of, save
from tests.formats.test_layouts import LAYOUTS, WORDS

STORY = "Nora left.\r\nShe ran.\r\n"


def write(inputs, output, format=None):
    pipeline.annotate(inputs, answering.Job.of("run", "cpu", 0.0), output and Path(output), format)


@pytest.mark.parametrize("format", TOOL_FORMATS)
def test_a_tools_files_are_written_and_read_again(annotate, tmp_path, format):
    save(tmp_path, STORY, "texts/a.txt")
    save(tmp_path, lines_of({"id": "b", "text": STORY}, {"text": "\ud83d"}, []), "texts/b.jsonl")
    write(["texts"], "out", format)
    documents = list(formats.read("out"))
    assert list(map(phrases_of, documents)) == [[["Nora", "She"]]] * 2
    assert format == "webanno" or {document.text for document in documents} == {STORY}
    again = annotate("out")
    assert [(one["id"], one["clusters"]) for one in again] == [
        (document.id, [[[0, 0], [3, 3]]]) for document in documents
    ]


def test_annotation_is_written_beside_its_text(annotate, tmp_path):
    text = save(tmp_path, STORY.encode("utf-8-sig"), "a.txt")
    write(["a.txt"], "a.ann")
    assert phrases_of(next(formats.read("a.ann"))) == [["Nora", "She"]]
    assert text.read_bytes() == STORY.encode("utf-8-sig")


def test_only_a_single_file_goes_to_standard_output(annotate, tmp_path, capsys):
    save(tmp_path, STORY, "a.txt")
    write(["a.txt"], None, "label-studio")
    assert [task["data"]["text"] for task in json.loads(capsys.readouterr().out)] == [STORY]
    with pytest.raises(CorefZooError, match="Name a new folder"):
        write(["a.txt"], None, "brat")


def test_nothing_is_left_of_a_job_in_which_all_fails(annotate, tmp_path):
    save(tmp_path, b"\xff\xff\xff", "a.txt")
    with pytest.raises(CorefZooError, match="nothing was written"):
        write(["a.txt"], "out", "brat")
    assert not [path for path in tmp_path.iterdir() if path.is_dir() and "out" in path.name]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_tools_json_gives_its_words(annotate, tmp_path, layout):
    save(tmp_path, lines_of(LAYOUTS[layout]), "in.jsonl")
    assert [one["document"] for one in annotate("in.jsonl")] == [WORDS]
