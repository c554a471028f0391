"""Downloads from a server of our own that has GitHub's layout."""

import io
import logging
import threading
import time
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import urllib3

from coref_zoo import corpora as zoo
from coref_zoo.corpora import github
from coref_zoo.corpora.catalog import CORPORA
from coref_zoo.corpora.sources import PinnedFolder, PinnedZip
from coref_zoo.errors import CorefZooError
from coref_zoo.files import cache_folder
from tests.formats.helpers import conll, conllu

GUM_SPLITS = (
    "# Splits\n## dev\n  * GUM_bio_a\n  * GUM_reddit_x\n## test\n  * GUM_bio_b\n"
    "## test2\n  * GUM_poem_y\n## train\n  * GUM_bio_c\n"
)


RUCOCO_RELEASE = "/vdobrovolskii/rucoco/releases/download/v1.0.0/v1.0.0.zip"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        fault = server.faults.pop(0) if server.faults else None
        body = server.files.get(self.path)
        if fault == "limited" or self.path in server.limited:
            self.send_response(429)
            self.send_header("Retry-After", "7")
            self.end_headers()
            return
        if isinstance(fault, tuple):
            self.send_response(fault[0])
            for header in fault[1].items():
                self.send_header(*header)
            self.end_headers()
            return
        if body is None or fault == "busy":
            self.send_error(503 if fault else 404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:-1] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, tmp_path_factory, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests, server.limited = {}, [], [], set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("COREF_ZOO_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("COREF_ZOO_DATA", str(tmp_path))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        monkeypatch.setattr(github, "_BACKOFF", 0)
        yield server
        server.shutdown()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def serve(server, source, files):
    root = f"/{source.repository}/{source.commit}/{source.folder}"
    server.files |= {root + name: content for name, content in files.items()}


@pytest.fixture
def tiny(server, fixtures, monkeypatch):
    """The server with tiny corpora, and the checksums pinned to them."""
    tables = {path.name: path.read_bytes() for path in (fixtures / "formats/rucor").iterdir()}
    pairs = (fixtures / "formats/pairs.tsv").read_bytes().splitlines(keepends=True)
    gum = {
        "lists": {"splits.md": GUM_SPLITS.encode()},
        "documents": {f"GUM_bio_{n}.conllu": conllu("", name=n).encode() for n in "abc"},
    }
    folds = {
        f"litbank_tenfold_splits/{fold}/{split}.ids": f"{split}.tsv\n".encode()
        for fold in range(10)
        for split in ("train", "dev", "test")
    }
    books = {f"conll/{n}.conll": conll("-", name=n).encode() for n in ("train", "dev", "test")}
    gap = {"gap-development.tsv": b"".join(pairs), "gap-test.tsv": pairs[0] + pairs[2]}
    for name, parts in {
        "rucor": {"pinned": {"rucoref_29.10.2015.zip": zipped({"rucoref_texts/": b""} | tables)}},
        "ontogum": gum,
        "gum": gum,
        "litbank": {"lists": folds, "documents": books},
        "gap": {"pinned": gap},
    }.items():
        source = CORPORA[name].source
        for part, files in parts.items():
            pinned = replace(getattr(source, part), sha256=github.checksum(files))
            serve(server, pinned, files)
            source = replace(source, **{part: pinned})
        monkeypatch.setitem(CORPORA, name, replace(CORPORA[name], source=source))
    story = (fixtures / "formats/mayak.json").read_bytes()
    server.files[RUCOCO_RELEASE] = zipped({"v1/news/story_46.json": story})
    return server


@pytest.mark.parametrize(
    "name, id",
    [
        ("rucor", "3"),
        ("rucoco", "story_46"),
        ("ontogum", "b"),
        ("gum", "b"),
        ("litbank", "test_0"),
        ("gap", "pair-2"),
    ],
)
def test_a_missing_corpus_is_downloaded_once(tiny, tmp_path, caplog, name, id):
    caplog.set_level(logging.INFO)
    assert [d.id for d in zoo.read(f"{name}:test")] == [id]
    assert "Licence: " in caplog.text and "Cite: " in caplog.text
    tiny.requests.clear()
    assert zoo.download(name) == tmp_path / name
    assert not tiny.requests and list(tmp_path.iterdir()) == [tmp_path / name]


def test_gums_licence_comes_too(tiny, tmp_path):
    serve(tiny, CORPORA["ontogum"].source.lists, {"LICENSE.md": b"terms"})
    assert (zoo.download("ontogum", tmp_path / "new") / "LICENSE.md").read_bytes() == b"terms"


def test_a_folder_comes_out_of_its_commits_zip(server, monkeypatch):
    record, wanted = CORPORA["gerdracor"], {"Jux_Act2.CoNLL2012.conll": b"act"}
    pinned = replace(record.source.pinned, sha256=github.checksum(wanted))
    source = replace(record.source, pinned=pinned)
    monkeypatch.setitem(CORPORA, "gerdracor", replace(record, source=source))
    others = dict.fromkeys(["Jux_Scene1.CoNLL2012.conll", "Jux.Dirndl", "../CoNLL2012"], b"")
    address = f"/{pinned.repository}/archive/{pinned.commit}.zip"
    server.files[address] = zipped({"top/conll/part/Jux_Act2.CoNLL2012.conll": b"changed"})
    with pytest.raises(CorefZooError, match="other content"):
        zoo.download("gerdracor")
    server.files[address] = zipped({f"top/conll/part/{n}": c for n, c in (wanted | others).items()})
    assert {path.name: path.read_bytes() for path in zoo.download("gerdracor").iterdir()} == wanted


def test_files_without_a_checksum_are_taken_as_they_come(server):
    source = CORPORA["ancora"].source
    serve(server, source.pinned, {name: conllu("", name=name).encode() for name in source.names})
    assert [document.id for document in zoo.read("ancora:dev")] == ["es_ancora-ud-dev.conllu"]


def test_a_release_gives_its_json_files_from_any_depth(server, tmp_path, caplog):
    members = ["a.json", "x/y/b.json", "../c.json", "x\\d.json", "__MACOSX/._a.json", "README.md"]
    server.files[RUCOCO_RELEASE] = zipped(dict.fromkeys(members, b"{}"))
    zoo.download("rucoco")
    found = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*"))
    assert found == [f"rucoco/{name}.json" for name in "abcd"]
    assert "has 4 .json file(s), where 3,075 were expected" in caplog.text


@pytest.mark.parametrize(
    "content, message",
    [
        (b"<html>", "cannot be unpacked"),
        (zipped({"README.md": b""}), "has no .json files"),
        (zipped({"x/a.json": b"1", "y/a.json": b"2"}), "two different files named a.json"),
    ],
    ids=["no zip", "no documents", "one name twice"],
)
def test_a_release_that_is_not_the_corpus_leaves_nothing(server, tmp_path, content, message):
    server.files[RUCOCO_RELEASE] = content
    with pytest.raises(CorefZooError, match=message):
        zoo.download("rucoco")
    assert not list(tmp_path.iterdir())


def test_passing_faults_are_retried(tiny):
    tiny.faults += ["busy", "cut"]
    assert (zoo.download("rucor") / "Tokens.txt").exists() and len(tiny.requests) == 3


@pytest.mark.parametrize(
    "fault, message",
    [("changed", "checksum"), ("gone", "404"), ("cut", "could not be read"), ("huge", "larger")],
)
def test_a_failed_download_leaves_nothing(tiny, tmp_path, monkeypatch, fault, message):
    last = next(path for path in tiny.files if path.endswith("conllu/GUM_bio_c.conllu"))
    if fault == "changed":
        tiny.files[last] += b"\n"
    elif fault == "gone":
        del tiny.files[last]
    elif fault == "huge":
        monkeypatch.setattr(github, "_LARGEST", 10)
    else:
        tiny.faults += ["cut"] * 3
    with pytest.raises(CorefZooError, match=f"{message}.*coref-zoo download ontogum"):
        zoo.download("ontogum")
    assert not list(tmp_path.iterdir())


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    clock = SimpleNamespace(sleep=seconds.append, time=time.time)
    monkeypatch.setattr(urllib3.util.retry, "time", clock)
    return seconds


def test_a_limited_client_waits_as_long_as_it_is_told(tiny, waits, caplog):
    caplog.set_level(logging.INFO)
    tiny.faults += ["limited"] * 4
    assert (zoo.download("rucor") / "Tokens.txt").exists()
    assert waits == [7, 7, 7, 7] and "Waiting 7 s" in caplog.text


@pytest.mark.parametrize(
    "status, headers, cure",
    [
        (429, {}, "up to an hour"),
        (429, {"Retry-After": "1800"}, "30 min"),
        (403, {"Retry-After": "90"}, "2 min"),
        (403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1600"}, "10 min"),
    ],
)
def test_throttling_is_named_with_the_time_to_wait(tiny, waits, monkeypatch, status, headers, cure):
    monkeypatch.setattr(github, "time", SimpleNamespace(time=lambda: 1000))
    tiny.faults += [(status, headers)] * 6
    with pytest.raises(CorefZooError, match=rf"limiting your requests \({status}\). Wait {cure}"):
        zoo.download("rucor")
    assert not waits


def test_a_rerun_fetches_only_what_is_missing(tiny, waits, tmp_path):
    last = next(path for path in tiny.files if path.endswith("conllu/GUM_bio_c.conllu"))
    tiny.limited.add(last)
    with pytest.raises(CorefZooError, match="429.*goes on from here"):
        zoo.download("ontogum")
    assert not list(tmp_path.iterdir())
    tiny.limited.clear()
    tiny.requests.clear()
    assert [document.id for document in zoo.read("ontogum")] == ["c", "a", "b"]
    assert [path for path in tiny.requests if "LICENSE" not in path] == [last]
    assert not list((cache_folder() / "downloads").iterdir())


def test_wrong_content_is_not_kept_for_the_rerun(tiny):
    right = dict(tiny.files)
    tiny.files = dict.fromkeys(right, b"<html>Sign in to this network</html>")
    with pytest.raises(CorefZooError, match="checksum"):
        zoo.download("gap")
    tiny.files = right
    assert (zoo.download("gap") / "gap-test.tsv").read_text().startswith("ID")


def test_an_interruption_leaves_nothing(tmp_path, monkeypatch):
    class Interrupted(dict):
        def items(self):
            yield "Tokens.txt", b"half"
            raise KeyboardInterrupt

    monkeypatch.setattr(PinnedZip, "files", lambda _: Interrupted())
    with pytest.raises(KeyboardInterrupt):
        zoo.download("rucor", tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_quicker_of_two_downloads_wins(tmp_path, monkeypatch):
    def slower(_):
        (tmp_path / "rucor/theirs").mkdir(parents=True)
        return {"ours": b""}

    monkeypatch.setattr(PinnedZip, "files", slower)
    zoo.download("rucor", tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["rucor", "theirs"]


def test_a_place_that_cannot_be_written_fails_before_any_request(tiny, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CorefZooError, match="a folder that you can write"):
        zoo.download("rucor", tmp_path / "file")
    assert not tiny.requests


@pytest.mark.parametrize(
    "name", ["ontogum", "gum", "litbank", "gap", "narc", "gerdracor", "openboek"]
)
def test_the_pinned_checksums_are_those_of_the_real_files(corpora, server, name):
    def contents(folder):
        paths = (p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("LICENSE"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    if not (corpora / name).is_dir():
        pytest.skip(f"COREF_ZOO_DATA does not hold {name}")
    files = contents(corpora / name)
    for pinned in vars(CORPORA[name].source).values():
        if isinstance(CORPORA[name].source, PinnedFolder) and isinstance(pinned, github.Pinned):
            archive = zipped({f"top/{pinned.folder}{n}": c for n, c in files.items()})
            server.files[f"/{pinned.repository}/archive/{pinned.commit}.zip"] = archive
        elif isinstance(pinned, github.Pinned):
            serve(server, pinned, {n.removeprefix("conllu/"): c for n, c in files.items()})
    assert contents(zoo.download(name)) == files
