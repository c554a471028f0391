from coref_zoo.cli.setup import init
from tests.helpers import CONFIGS


def test_init_writes_the_configs_and_keeps_a_users_edits(tmp_path, caplog):
    init(tmp_path / "project")
    folder = tmp_path / "project" / "training_config"
    assert sorted(path.stem for path in folder.glob("*.jsonnet")) == CONFIGS
    (folder / "biaffine.jsonnet").write_text("mine")
    (folder / "lib" / "run.libsonnet").unlink()
    init(tmp_path / "project")
    assert (folder / "biaffine.jsonnet").read_text() == "mine"
    assert (folder / "lib" / "run.libsonnet").exists()
    assert "biaffine.jsonnet differs" in caplog.text
