"""The one output check, and what reaches the terminal."""

import errno
import json
import logging
import os
import shutil
import sys

import pytest
import typer

from coref_zoo import corpora, formats
from coref_zoo.cli.main import app, main
from coref_zoo.console import short_errors
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, atomic_text, check_output
from tests.formats.helpers import conll, save


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Gives the exit status of `coref-zoo`, and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger("coref_zoo"), "handlers", [])

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["coref-zoo", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, "".join(capsys.readouterr())

    return run


def write(output, inputs):
    check_output(output, inputs)
    with atomic_text(output) as stream:
        stream.write("ours")


def test_an_input_is_known_under_any_name(tmp_path):
    theirs = save(tmp_path, "theirs", "elsewhere/deep/a.txt")
    for name, target in [("linked_file", theirs), ("linked_folder", theirs.parent)]:
        (tmp_path / name).mkdir()
        (tmp_path / name / "link").symlink_to(target)
    os.link(theirs, tmp_path / "hard")
    for data in ("elsewhere", "linked_file", "linked_file/link", "linked_folder", "hard"):
        with pytest.raises(CorefZooError, match="another name"):
            write(theirs, [None, "-", "zoo://en", tmp_path / data])
    assert theirs.read_text() == "theirs"


def test_standard_input_may_be_the_output(tmp_path, monkeypatch):
    path = save(tmp_path, "theirs")
    monkeypatch.setattr(os, "fstat", lambda descriptor: path.stat())
    with pytest.raises(CorefZooError, match="also an input"):
        check_output(path, ["-"])


def test_an_output_is_ours_only_until_someone_changes_it(tmp_path):
    for _ in range(2):
        write(output := tmp_path / "out.txt", [tmp_path])
    output.write_text("mended by hand")
    with pytest.raises(CorefZooError, match="one of the files in"):
        write(output, [tmp_path])


def test_an_output_elsewhere_is_replaced_and_leaves_no_receipt(tmp_path):
    data = save(tmp_path, "theirs", "in/a.txt")
    write(output := save(tmp_path, "old", "out/a.txt"), [data, data.parent])
    assert [path.read_text() for path in output.parent.iterdir()] == ["ours"]


def test_a_corpus_is_guarded_under_its_name(tmp_path, fixtures, monkeypatch):
    monkeypatch.setenv("COREF_ZOO_DATA", str(tmp_path))
    folder = shutil.copytree(fixtures / "formats/rucor", tmp_path / "rucor")
    for data in ("rucor:dev", folder / "Tokens.txt"):
        with pytest.raises(CorefZooError, match="another name"):
            corpora.check_output(folder / "Groups.txt", [data])


@pytest.mark.parametrize(
    "arguments",
    [
        "report gold other.conll -o gold/a.conll",
        "report other.conll gold -o gold/a.conll",
        "ensemble run run -o run/best.th",
        "ensemble run/model.tar.gz run/model.tar.gz -o run/best.th",
    ],
)
def test_no_command_overwrites_a_file_in_a_folder_that_it_reads(command, tmp_path, arguments):
    for name in (
        "gold/a.conll",
        "other.conll",
        "run/config.json",
        "run/best.th",
        "run/model.tar.gz",
    ):
        save(tmp_path, conll("(1)"), name)
    status, printed = command(*arguments.split())
    assert status == 1 and "another name" in printed
    assert (tmp_path / arguments.split()[-1]).read_text() == conll("(1)")


def test_convert_can_be_run_again_into_its_folder(command, tmp_path):
    save(tmp_path, conll("(1)"), "gold/a.conll")
    assert [command("convert", "gold", "gold/all.jsonl")[0] for _ in range(2)] == [0, 0]
    assert [document.id for document in formats.read("gold/all.jsonl")] == ["d_0"]


def test_escape_codes_are_shown_as_text(command, tmp_path):
    code = "\x1b[2J\x9b"
    record = {"doc_key": code, "genre": code, "sentences": [["Hi"]], "clusters": [[[0, 0]]]}
    path = save(tmp_path, "\n".join(json.dumps(record | {"doc_key": code + n}) for n in "ab"), code)
    for arguments in (
        ["stats", path],
        ["stats", path, "--json"],
        ["stats", f"{path}.absent"],
        ["convert", path, f"{path}.conll"],
        ["compare", path, path, path, "--resamples", 5],
    ):
        _, printed = command(*arguments)
        assert "1b[2J" in printed and "\x1b" not in printed and "\x9b" not in printed


def test_the_flag_is_advised_only_by_commands_that_have_it(command, tmp_path, capsys):
    path = save(tmp_path, conll("(1"))
    assert "--skip-bad-mentions" in command("stats", path)[1]
    with pytest.raises(SystemExit), short_errors():  # as AllenNLP's commands run
        list(formats.read(path))
    printed = capsys.readouterr().err
    assert "set skip_bad_mentions in the config" in printed and "--skip" not in printed


def test_no_option_of_any_command_drops_a_value(command):
    for name, one in typer.main.get_command(app).commands.items():
        options = [p for p in one.params if p.param_type_name == "option"]
        for option in (p for p in options if not p.is_flag and not p.multiple):
            status, shown = command(name, option.opts[0], "1", f"{option.opts[0]}=2")
            assert status == 2 and "more than once" in shown, (name, option.name)
    assert "more than once" in command("annotate", "a", "-oa", "--output", "b")[1]


def test_a_folder_that_is_there_is_filled_and_not_replaced(command, tmp_path):
    """A mounted one cannot be replaced, and a volume has a `lost+found`."""
    save(tmp_path, '{"doc_key": "a", "sentences": [["Hi"]], "clusters": []}', "in.jsonl")
    (tmp_path / "out" / "lost+found").mkdir(parents=True)
    with pytest.raises(KeyboardInterrupt), atomic_path("out") as partial:
        save(partial, "half", "a.txt")
        raise KeyboardInterrupt
    assert os.listdir("out") == ["lost+found"]
    inode = os.stat("out").st_ino
    assert command("convert", "in.jsonl", "out", "--format", "brat")[0] == 0
    assert os.stat("out").st_ino == inode and not list(tmp_path.rglob(".*"))
    assert {"a.ann", "a.txt"} < set(os.listdir("out"))
    with pytest.raises(FileExistsError), atomic_path("out") as partial:
        save(partial, "other", "a.txt")
    assert (tmp_path / "out" / "a.txt").read_text().strip() == "Hi"


def test_a_mounted_file_is_written_over(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EBUSY, "Device or resource busy")

    monkeypatch.setattr(os, "replace", refuse)
    save(tmp_path, "old", "out.txt")
    with atomic_text(tmp_path / "out.txt") as stream:
        stream.write("new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]
