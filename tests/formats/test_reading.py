import gzip
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from coref_zoo import formats
from coref_zoo.errors import CorefZooError, FormatError
from coref_zoo.formats import limits
from tests.formats.helpers import conll, conllu, load, refusal, save

FILES = {
    "call.conll": "conll2012",
    "barco.conllu": "corefud",
    "lee.jsonl": "jsonlines",
    "mayak.json": "rucoco",
    "pairs.tsv": "gap",
}
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "no last line end": str.rstrip,
    "blank lines first": lambda text: "\n \n" + text,
    "trailing space": lambda text: text.replace("\n", " \t\n"),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, fixtures, name, saving):
    original = fixtures / "formats" / name
    path = save(tmp_path, SAVINGS[saving](original.read_text("utf-8")), f"{original.stem}.txt")
    assert formats.detect(path) == FILES[name]
    assert [(d.id, d.tokens, d.sentences, d.chains, d.pairs) for d in formats.read(path)] == [
        (d.id, d.tokens, d.sentences, d.chains, d.pairs) for d in formats.read(original)
    ]


def test_files_joined_with_their_byte_order_marks(tmp_path):
    text = "\ufeff" + conll("-", name="a") + "\ufeff" + conll("-", name="b")
    assert [d.id for d in load(tmp_path, text)] == ["a_0", "b_0"]


def test_other_bytes_are_named(tmp_path):
    text = conll("-").replace("w0", "Zoë")
    assert refusal(tmp_path, text.encode("latin-1")) == (
        2,
        "the text is not UTF-8 or UTF-16, or is damaged or cut short. Save the file as UTF-8.",
    )
    assert "cut short" in refusal(tmp_path, text.encode("utf-16")[:-1])[1]
    assert "Unpack" in refusal(tmp_path, gzip.compress(text.encode()))[1]


@pytest.mark.parametrize(
    "text",
    ["", "Nora left.\nShe ran.", "# Title\n1 egg - 2 cups", '{"document": "Hi."}', b"\x89PNG\0"],
)
def test_what_is_no_corpus_is_an_error(tmp_path, text):
    assert formats.detect(save(tmp_path, text)) is None
    assert formats.detect(tmp_path) is None
    for path in (tmp_path, tmp_path / "data.txt", tmp_path / "absent"):
        with pytest.raises(FormatError):
            list(formats.read(path))


def test_a_given_format_must_fit(tmp_path):
    with pytest.raises(FormatError, match="this is corefud, not conll2012"):
        load(tmp_path, conllu(""), format="conll2012")
    with pytest.raises(CorefZooError, match="Unknown format"):
        load(tmp_path, conllu(""), format="xml")


def test_documents_come_before_the_file_is_read_to_its_end(tmp_path):
    documents = formats.read(save(tmp_path, conll("-", name="a") + conll("(1", name="b")))
    assert next(documents).id == "a_0"
    with pytest.raises(FormatError):
        next(documents)


def test_a_pipe():
    out, into = os.pipe()
    os.write(into, conll("(1)").encode())
    os.close(into)
    with os.fdopen(out):
        assert [d.clusters() for d in formats.read(f"/dev/fd/{out}")] == [[[(0, 0)]]]


@pytest.mark.parametrize("limit", ["TOKENS", "MENTIONS"])
@pytest.mark.parametrize(
    "text",
    [
        conll("(1)", "(1)", "(1)"),
        conllu("(e1)", "(e1)", "(e1)"),
        '{"document": ["a", "b", "c"], "clusters": [[[0, 0], [1, 1], [2, 2]]]}',
    ],
)
def test_the_size_limits(tmp_path, monkeypatch, limit, text):
    monkeypatch.setattr(limits, limit, 3)
    load(tmp_path, text)
    monkeypatch.setattr(limits, limit, 2)
    assert "past the limit" in refusal(tmp_path, text)[1]


@pytest.mark.parametrize("make", [conll, conllu])
def test_the_limits_on_lines_and_nesting(tmp_path, make):
    line, message = refusal(tmp_path, make("(1" * limits.NESTING, "(1", "never read"))
    assert line == 3 and "limit of 1,000" in message
    line, message = refusal(tmp_path, make("(1)", "x" * limits.LINE))
    assert line == 3 and "limit of 1,000,000 characters" in message


def test_a_json_line_may_be_longer_than_a_row(tmp_path, monkeypatch):
    text = '{"document": ["' + "x" * limits.LINE + '"]}\n'
    assert [len(d.words[0]) for d in load(tmp_path, text * 2)] == [limits.LINE] * 2
    monkeypatch.setattr(limits, "JSON_LINE", limits.LINE + 5)
    assert "longer than the limit" in refusal(tmp_path, text)[1]


def test_a_folder_is_read_in_order_and_says_what_it_passes_over(tmp_path, caplog):
    save(tmp_path, conllu("", name="c"), "z/c.txt")
    save(tmp_path, conll("-", name="a"), "a")
    for name in ("README.md", ".hidden.conll", "notes.txt"):
        save(tmp_path, "Some words.", name)
    (tmp_path / "z/loop").symlink_to(tmp_path)
    assert [d.id for d in formats.read(tmp_path)] == ["a_0", "c"]
    assert "1 file(s) that are not in a corpus format, such as notes.txt" in caplog.text
    save(tmp_path, "Some words.", "broken.conllu")
    with pytest.raises(FormatError, match="broken.conllu, line 1"):
        list(formats.read(tmp_path))


def test_a_repeated_id_gives_a_warning(tmp_path, caplog):
    assert len(load(tmp_path, conll("-") * 3)) == 3
    assert caplog.text.count("was already read") == 1


def test_the_data_layer_imports_nothing_heavy(fixtures):
    code = (
        "import sys; from coref_zoo import corpora; list(corpora.read(sys.argv[1]));"
        "print({'torch', 'allennlp', 'spacy', 'requests'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, fixtures / "formats"]
    assert subprocess.check_output(command, text=True, cwd=fixtures.parent) == "set()\n"


@pytest.mark.parametrize(
    "folder, format, documents",
    [
        ("gum", "corefud", 4),
        ("rucor-corefud", "corefud", 18),
        ("ontogum-3col", "conll2012", 2),
        ("winobias", "conll2012", 396),
    ],
)
def test_real_layouts_survive_a_round_trip(samples, tmp_path, folder, format, documents):
    def essence(side):
        return [(d.id, d.tokens, d.sentences, set(map(frozenset, d.chains))) for d in side]

    before = list(formats.read(samples / folder))
    assert len(before) == documents and all(d.format == format and d.chains for d in before)
    formats.write(before, tmp_path / "copy", format=format)
    after = list(formats.read(tmp_path / "copy"))
    if folder == "gum":  # its links name entities, whose ids become unique in the one file
        before, after = ([without_misc(d) for d in side] for side in (before, after))
    assert essence(after) == essence(before)


def without_misc(document):
    """And without heads, which GUM's mentions gain."""
    chains = tuple(tuple(replace(m, heads=()) for m in chain) for chain in document.chains)
    tokens = tuple(replace(t, misc=None) for t in document.tokens)
    return replace(document, tokens=tokens, chains=chains)
