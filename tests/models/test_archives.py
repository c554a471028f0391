import gzip
import io
import json
import shutil
import tarfile

import pytest
import torch

from coref_zoo import CorefZooError, load
from coref_zoo.cli.data import download
from coref_zoo.models import loading
from coref_zoo.models.packaging import make_ensemble, make_offline_copy
from coref_zoo.training.trainer import shortened
from tests.helpers import ENGLISH, PIECES, ROOT, build, links_of, python, tensors, train

TEXT = "Nora fixed the gate. She oiled it."
GIVEN = {"sentences": [TEXT.split()], "mentions": [[0, 0], [2, 3], [4, 4]]}
ARCHIVES = ROOT / "fixtures" / "archives"


def model_of(path):
    return loading.open_archive(path, "cpu").model


def repack(source, target, change):
    with tarfile.open(source) as archive:
        files = {m.name: archive.extractfile(m).read() for m in archive if m.isfile()}
    change(files)
    with tarfile.open(target, "w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return target


@pytest.mark.parametrize("path", sorted(ARCHIVES.glob("*/*.tar.gz")), ids=lambda path: path.name)
def test_archives_of_every_release_predict_as_they_did(path):
    case = json.loads(path.with_name("expected.json").read_text("utf-8"))[path.name]
    assert case["clusters"]
    assert load(path).predict(case["input"]).to_json()["clusters"] == case["clusters"]


def drop_a_weight(files):
    weights = torch.load(io.BytesIO(files["weights.th"]))
    del weights[next(name for name in weights if "adapters" in name)]
    torch.save(weights, stream := io.BytesIO())
    files["weights.th"] = stream.getvalue()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (drop_a_weight, "Missing keys.*adapters"),
        (lambda files: files.pop("weights.th"), "damaged"),
        (lambda files: files.update({"weights.th": files["weights.th"][:999]}), "damaged"),
        (lambda files: files.update({"coref_zoo.json": b'{"format": 2}'}), "format 2.*Upgrade"),
        (lambda files: files.update({"../outside": b""}), "not a plain file inside"),
    ],
)
def test_a_damaged_or_newer_archive_is_refused(change, message, trained, tmp_path):
    path = repack(trained("transformer_en") / "model.tar.gz", tmp_path / "model.tar.gz", change)
    with pytest.raises(CorefZooError, match=message):
        load(path)


@pytest.mark.parametrize("size", [0, 100, 5000, -300])
def test_a_truncated_archive_is_refused(size, trained, tmp_path):
    (tmp_path / "cut.tar.gz").write_bytes(
        (trained("biaffine") / "model.tar.gz").read_bytes()[:size]
    )
    with pytest.raises(CorefZooError, match="damaged"):
        load(tmp_path / "cut.tar.gz")


def test_one_flipped_bit_is_noticed(trained, tmp_path):
    # Stored without compression, a flipped bit inflates as well as any: only the checksum tells.
    plain = gzip.decompress((trained("biaffine") / "model.tar.gz").read_bytes())
    packed = bytearray(gzip.compress(plain, compresslevel=0))
    packed[packed.index(b'"num_epochs": ') + 14] ^= 1
    (tmp_path / "model.tar.gz").write_bytes(packed)
    with pytest.raises(CorefZooError, match="damaged.*CRC"):
        load(tmp_path / "model.tar.gz")


def test_copies_of_runs_and_of_ensembles_are_self_contained(tmp_path):
    encoder = str(shutil.copytree("fixtures/encoder", tmp_path / "encoder"))
    names = (f"{PIECES}.model_name", "dataset_reader.token_indexers.pieces.model_name")
    folder = train("transformer_en", tmp_path / "run", dict.fromkeys(names, encoder))
    download(str(folder), tmp_path / "copy")
    assert [path.name for path in (tmp_path / "copy").glob("*.*[hgz]")] == ["best.th"]
    expected = load(tmp_path / "copy").predict(GIVEN).mentions
    make_ensemble([str(folder), str(tmp_path / "copy")], tmp_path / "half.tar.gz")
    download(str(tmp_path / "half.tar.gz"), tmp_path / "whole")
    shutil.rmtree(encoder)
    download(str(tmp_path / "copy"), tmp_path / "again")
    make_ensemble([str(tmp_path / "again")] * 2, tmp_path / "both.tar.gz")
    for name in ("copy", "again"):
        shutil.rmtree(tmp_path / name)
    for name in ("both.tar.gz", "whole"):
        assert [r.mentions for r in load(tmp_path / name).pipe([GIVEN] * 2)] == [expected] * 2


def test_a_missing_plugin_gets_advice_that_holds_for_every_command(trained):
    with pytest.raises(CorefZooError, match="mine.*file .allennlp_plugins") as caught:
        loading.open_archive(trained("biaffine"), "cpu", {"dataset_reader.type": "mine"})
    assert "--include-package" not in str(caught.value)


def test_an_archive_holds_its_format_and_only_what_was_trained(trained):
    with tarfile.open(trained("transformer_en") / "model.tar.gz") as archive:
        assert json.load(archive.extractfile("coref_zoo.json"))["format"] == 1
        names = torch.load(io.BytesIO(archive.extractfile("weights.th").read()))
    assert any("adapters" in name for name in names)
    assert not any("pieces.encoder" in name for name in names)


def test_an_archive_needs_neither_its_data_nor_its_vectors_and_knows_unseen_words(tmp_path):
    data, vectors = shutil.copy(ENGLISH, tmp_path), tmp_path / "vectors.txt"
    vectors.write_text("the 1 0 0\nshe 0 1 0\nzebra 0 0 2\n")
    source = "model.text_field_embedder.token_embedders.words.source"
    folder = train("biaffine", tmp_path / "run", {source: str(vectors), "train_data_path": data})
    before = load(folder).predict(GIVEN)
    moved = shutil.move(folder / "model.tar.gz", tmp_path / "moved.tar.gz")
    shutil.rmtree(folder)
    vectors.unlink()
    (tmp_path / "english.conll").unlink()
    resolver = load(moved)
    assert resolver.predict(GIVEN) == before
    embedder = model_of(moved).encoder.embedder.token_embedder_words
    assert embedder._pretrained(["Zebra"]).tolist() == [[0, 0, 1]]
    assert embedder._pretrained(["unheard"])[0].equal(embedder.unknown)
    assert embedder.unknown.any()
    with pytest.raises(CorefZooError, match="vectors"):
        load(repack(moved, tmp_path / "bare.tar.gz", lambda f: f.pop("vectors/words-00.npz")))


def test_the_ensemble_averages_mention_scores_prunes_once_and_averages_links(trained, tmp_path):
    folders = [trained("biaffine"), trained("pair_ffnn")]
    make_ensemble(list(map(str, folders)), tmp_path / "both.tar.gz")
    ensemble = model_of(tmp_path / "both.tar.gz")
    members = [model_of(folder) for folder in folders]
    instance = build("biaffine")[2][0]

    inputs = tensors(members[0], [instance])
    steps = [member.score_spans(inputs["text"], inputs["passage"][0], None) for member in members]
    proposals = steps[0][1]
    proposals.scores = (steps[0][1].scores + steps[1][1].scores) / 2
    kept = members[0].prune(steps[0][0], proposals)
    tables = []
    for member, (context, _) in zip(members, steps, strict=True):
        mentions = member.embed_mentions(context, proposals, kept)
        tables.append(member.score_links(context, mentions, member.candidate_selector(mentions)))
    torch.testing.assert_close(links_of(ensemble, instance).scores, (tables[0] + tables[1]) / 2)


@pytest.mark.parametrize("name", ["transformer_en", "rucor_model2"])
def test_an_ensemble_of_one_model_twice_is_that_model(name, trained, tmp_path):
    make_ensemble([str(trained(name))] * 2, tmp_path / "twice.tar.gz")
    for instance in build(name)[2]:
        document = instance["gold"].metadata.document
        once, twice = (
            load(m).predict(document) for m in (trained(name), tmp_path / "twice.tar.gz")
        )
        assert once.clusters == twice.clusters != []


def test_unlike_models_make_no_ensemble(trained, tmp_path):
    with pytest.raises(CorefZooError, match="differ in language"):
        make_ensemble(
            [str(trained("biaffine")), str(trained("rucor_model2"))], tmp_path / "x.tar.gz"
        )
    assert not list(tmp_path.iterdir())


def test_an_offline_copy_never_connects_and_writes_nothing_at_home(trained, tmp_path):
    make_offline_copy(str(trained("transformer_en")), tmp_path / "copy")
    (home := tmp_path / "home").mkdir()
    code = f"""
import os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        os._exit(3)
sys.addaudithook(refuse)
import coref_zoo
os.chdir({str(home)!r})
print(coref_zoo.load({str(tmp_path / "copy")!r}).predict({TEXT!r}).mentions)
"""
    found = python(code, {"HOME": str(home), "XDG_CACHE_HOME": "", "HF_HOME": str(home / "hub")})
    assert found.stdout.decode().strip() == str(
        load(trained("transformer_en")).predict(TEXT).mentions
    )
    assert not list(home.iterdir())


def test_training_can_start_from_a_saved_model(trained):
    source = trained("transformer_en")
    start = {"regexes": [[".", {"type": "from_model", "model": str(source / "model.tar.gz")}]]}
    model, _, _ = build("transformer_en", {"model.initializer": start, f"{PIECES}.cache": False})
    saved = torch.load(source / "best.th")
    assert all(weight.equal(saved[n]) for n, weight in model.named_parameters() if n in saved)


def test_adapters_start_from_the_same_layer_of_a_saved_model(trained, tmp_path):
    def started(source, frozen_layers):
        start = {"regexes": [[".", {"type": "from_model", "model": str(source)}]]}
        overrides = {"model.initializer": start, f"{PIECES}.frozen_layers": frozen_layers}
        return ups(build("transformer_en", overrides)[0].state_dict())

    def ups(weights):
        return [weight.tolist() for name, weight in weights.items() if name.endswith(".up")]

    second = ups(torch.load(trained("transformer_en") / "best.th"))
    found = started(trained("transformer_en"), 0)
    assert found[len(second) :] == second
    assert not any(torch.tensor(up).any() for up in found[: len(second)])

    both = train("transformer_en", tmp_path / "both", {f"{PIECES}.frozen_layers": 0})
    assert started(both, 1) == ups(torch.load(both / "best.th"))[len(second) :]


def test_half_precision_is_for_saving_and_not_for_running(tmp_path):
    folder = train("transformer_en", tmp_path / "run", {"trainer.half_precision_archive": True})
    saved = torch.load(folder / "best.th")
    assert {weight.dtype for weight in saved.values()} == {torch.float16}
    loaded = model_of(folder / "model.tar.gz").state_dict()
    assert all(loaded[n].dtype == torch.float32 and loaded[n].equal(saved[n]) for n in saved)


def test_weights_keep_as_many_bits_as_the_trainer_is_told(tmp_path):
    weights = torch.tensor([0.0, 1.0, -0.3, 100.0, 0.99])
    assert shortened(weights, 3).tolist() == [0.0, 1.0, -0.3125, 96.0, 1.0]
    assert shortened(weights, 11).equal(weights.half())
    settings = {"trainer.half_precision_archive": True, "trainer.significant_bits": 3}
    saved = torch.load(train("transformer_en", tmp_path / "run", settings) / "best.th")
    assert all(shortened(weight, 3).equal(weight) for weight in saved.values())


def test_fewer_bits_are_refused_for_an_archive_that_would_keep_them_all(tmp_path):
    settings = {"trainer.half_precision_archive": False, "trainer.significant_bits": 3}
    with pytest.raises(CorefZooError, match="needs half_precision_archive"):
        train("transformer_en", tmp_path / "run", settings)


def test_the_gpu_is_chosen_when_there_is_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    assert [loading.choose_device(d) for d in (None, "cpu", -1, "cuda:1")] == [0, -1, -1, 1]
    with pytest.raises(CorefZooError, match="no GPU 2"):
        loading.choose_device(2)
