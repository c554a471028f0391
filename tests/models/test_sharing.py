"""`coref-zoo package`, and `hf://` against a hub that is served from a folder."""

import hashlib
import json
import pickle
import shutil
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from huggingface_hub import ModelCard, constants
from typer.testing import CliRunner

from coref_zoo import CorefZooError, load
from coref_zoo.cli.main import app
from coref_zoo.models.sharing import make_package
from coref_zoo.pretrained import locate
from coref_zoo.pretrained.cards import card
from coref_zoo.pretrained.hub import hub_folder
from tests.helpers import ENGLISH, PIECES, train

RELEASED = Path("fixtures/archives/format_1")
TEXT = "Nora fixed the gate . She oiled it"
GIVEN = {"sentences": [TEXT.split()], "mentions": [[0, 0], [5, 5]]}
COMMIT = "c0ffee" + "0" * 34


def files_in(folder):
    return {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}


def edit_config(folder, change):
    config = json.loads((folder / "config.json").read_text())
    change(config)
    (folder / "config.json").write_text(json.dumps(config))


def unpack(name, folder):
    with tarfile.open(RELEASED / f"{name}.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def test_a_package_answers_as_its_run_did_and_holds_none_of_its_paths(tmp_path):
    (home := tmp_path / "alice").mkdir()
    encoder = str(shutil.copytree("fixtures/encoder", home / "encoder"))
    edit_config(home / "encoder", lambda config: config.update(_name_or_path=encoder))
    parent = unpack("transformer_en", home / "parent")
    edit_config(parent, lambda config: config.update(train_data_path=f"{home}/old,litbank:train"))
    data = shutil.copy(ENGLISH, home)
    settings = dict.fromkeys(
        (f"{PIECES}.model_name", "dataset_reader.token_indexers.pieces.model_name"), encoder
    )
    settings |= {
        "train_data_path": [{"path": data, "scheme": "gum"}],
        "validation_data_path": data,
        "model.initializer": {"regexes": [[".", {"type": "from_model", "model": str(parent)}]]},
        "model.regularizer": {"regexes": [[r"\.bias", {"type": "l2", "alpha": 0.01}]]},
        "trainer.num_epochs": 1,
    }
    run, package = train("transformer_en", home / "run", settings), tmp_path / "my-model"
    expected = load(run).predict(GIVEN).mentions
    result = CliRunner().invoke(app, ["package", str(run), "-o", str(package)])
    assert result.exit_code == 0, result.output
    shutil.rmtree(home)

    files = files_in(package)
    assert not [name for name, path in files.items() if b"alice" in path.read_bytes()]
    assert {"README.md", "weights.th"} <= files.keys() and "out.log" not in files
    assert load(package).predict(GIVEN).mentions == expected
    page = ModelCard.load(package / "README.md")
    assert (page.data.language, page.data.library_name) == ("en", "coref_zoo")
    for fact in ("# my-model", "local/english.conll", "local/parent", "CC BY 4.0", "CoNLL F1"):
        assert fact in page.text
    make_package(str(package), tmp_path / "again")
    assert load(tmp_path / "again").predict(GIVEN).mentions == expected


@pytest.mark.parametrize("name", ["biaffine", "ensemble"])
def test_word_vectors_and_ensembles_are_packaged(name, tmp_path):
    make_package(str(RELEASED / f"{name}.tar.gz"), tmp_path / "package")
    expected = load(RELEASED / f"{name}.tar.gz").predict(GIVEN).mentions
    assert load(tmp_path / "package").predict(GIVEN).mentions == expected


def test_an_encoder_of_the_hub_is_named_and_not_copied(tmp_path):
    make_package("zoo://en-small", tmp_path / "package")
    assert not (tmp_path / "package" / "encoders").exists()
    assert "MiniLM" in ModelCard.load(tmp_path / "package" / "README.md").data.base_model[0]


def test_what_cannot_be_packaged_leaves_nothing_behind(tmp_path):
    run = unpack("biaffine", tmp_path / "run")
    with pytest.raises(CorefZooError, match="not empty"):
        make_package(str(run), run)
    edit_config(run, lambda config: config["model"].update(decoder={"words": ["/home/a/b.txt"]}))
    with pytest.raises(CorefZooError, match="names /home/a/b.txt"):
        make_package(str(run), tmp_path / "package")
    (run / "weights.th").unlink()
    with pytest.raises(CorefZooError, match="no weights yet"):
        make_package(str(run), tmp_path / "package")
    assert list(tmp_path.iterdir()) == [run]


class Hub(BaseHTTPRequestHandler):
    """The repository `ida/mine`, at the revisions `main`, `v1` and `COMMIT`."""

    def do_GET(self):
        files, path = files_in(self.server.folder), unquote(urlsplit(self.path).path)
        bodies = {}
        for revision in ("main", "v1", COMMIT):
            bodies |= {
                f"/ida/mine/resolve/{revision}/{n}": p.read_bytes() for n, p in files.items()
            }
        info = {"id": "ida/mine", "sha": COMMIT, "siblings": [{"rfilename": n} for n in files]}
        tree = [
            {"type": "file", "path": n, "size": p.stat().st_size, "oid": n}
            for n, p in files.items()
        ]
        bodies[f"/api/models/ida/mine/revision/{COMMIT}"] = json.dumps(info).encode()
        bodies[f"/api/models/ida/mine/tree/{COMMIT}"] = json.dumps(tree).encode()
        self.server.asked.append(path)
        body = bodies.get(path, b"")
        self.send_response(200 if path in bodies else 404)
        self.send_header("X-Repo-Commit", COMMIT)
        if path not in bodies:
            self.send_header("X-Error-Code", "RevisionNotFound" if "v2" in path else "RepoNotFound")
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Hub)
    server.folder, server.asked = tmp_path / "repository", []
    make_package(str(RELEASED / "transformer_en.tar.gz"), server.folder)
    address = f"http://127.0.0.1:{server.server_port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    hub_folder.cache_clear()
    server.shutdown()
    server.server_close()


def test_a_model_loads_from_the_hub_and_then_offline_from_its_cache(hub, monkeypatch):
    expected = load(hub.folder).predict(GIVEN).mentions
    resolver = load("hf://ida/mine")
    assert resolver.predict(GIVEN).mentions == expected
    assert locate("hf://ida/mine@v1") == locate("hf://ida/mine")
    assert "| Data | local/english.conll |" in card("hf://ida/mine")

    hub_folder.cache_clear()
    hub.asked.clear()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert f"hf://ida/mine@{COMMIT}".encode() in (pickled := pickle.dumps(resolver))
    for again in (load("hf://ida/mine"), pickle.loads(pickled)):
        assert again.predict(GIVEN).mentions == expected
    assert not hub.asked


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("hf://mine", "Write hf://OWNER/NAME"),
        ("hf://ida/mine/more", "Write hf://OWNER/NAME"),
        ("hf://ida/other", "could not be downloaded .*404"),
        ("hf://ida/mine@v2", "could not be downloaded .*404"),
    ],
)
def test_a_wrong_name_gets_one_line(hub, name, message):
    with pytest.raises(CorefZooError, match=message) as caught:
        load(name)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda config: config.pop("model"), "not a model that `coref-zoo package` made"),
        (lambda config: config["model"].update(decoder="json.JSONDecoder"), "json.JSONDecoder"),
        (lambda config: config["data_loader"].update(type="pathlib.Path"), "pathlib.Path"),
    ],
)
def test_another_kind_of_repository_is_refused_before_its_weights_come(hub, change, message):
    edit_config(hub.folder, change)
    with pytest.raises(CorefZooError, match=message):
        load("hf://ida/mine")
    assert not [path for path in hub.asked if "weights" in path]
