import shutil
from types import SimpleNamespace

import pytest

from coref_zoo import CorefZooError
from tests.helpers import PIECES, train


@pytest.fixture
def free_space(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return lambda size: monkeypatch.setattr(
        shutil, "disk_usage", lambda _: SimpleNamespace(free=size)
    )


def test_a_cache_that_will_not_fit_the_disk_is_refused_before_training(free_space, tmp_path):
    free_space(1000)
    with pytest.raises(CorefZooError, match="cache of the encoder's lower layers needs up to"):
        train("transformer_en", tmp_path / "run")
    assert not list(tmp_path.rglob("*.npy")) and not list(tmp_path.rglob("*.th"))


def test_a_cache_that_is_off_or_small_or_filled_needs_no_more_room(free_space, tmp_path):
    free_space(1000)
    train("transformer_en", tmp_path / "off", {f"{PIECES}.cache": False})
    train("transformer_en", tmp_path / "small", {f"{PIECES}.cache_gigabytes": 9e-7})
    free_space(10**9)
    train("transformer_en", tmp_path / "filling")
    free_space(0)
    assert (train("transformer_en", tmp_path / "filled") / "model.tar.gz").exists()
