import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.logs import logging_restored

os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def _folder_from(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def corpora():
    """The folder with the real `rucor`, `ontogum` and `litbank`."""
    folder = _folder_from("COREF_ZOO_DATA")
    if not all((folder / name).is_dir() for name in ("rucor", "ontogum", "litbank")):
        pytest.skip("COREF_ZOO_DATA does not hold all three open corpora")
    return folder


@pytest.fixture(scope="session")
def samples():
    """The folder with real files in other layouts."""
    return _folder_from("COREF_ZOO_TEST_SAMPLES")


@pytest.fixture(scope="session")
def scorer_cases():
    """The folder with the official scorers' reference values."""
    return _folder_from("COREF_ZOO_TEST_SCORER")


@pytest.fixture(scope="session")
def fixtures():
    return Path(__file__).parent.parent / "fixtures"


@pytest.fixture(scope="session", autouse=True)
def _clean_environment(tmp_path_factory):
    """Tests run from the root, on one thread, and see neither the user's settings nor cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(Path(__file__).parent.parent)
        for name in list(os.environ):
            if name.startswith("COREF_") and not name.startswith("COREF_ZOO_"):
                patch.delenv(name)
        patch.delenv("COREF_ZOO_PRECISION", raising=False)
        hub = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "huggingface")
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(hub)))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def _logging_restored():
    with logging_restored():
        yield


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """`trained(name)` is the folder of a run that has overfitted that config's fixture."""
    from tests.helpers import overfit

    root = tmp_path_factory.getbasetemp()
    root = root.parent if os.environ.get("PYTEST_XDIST_WORKER") else root  # shared by the workers

    def folder_of(name):
        with FileLock(root / f"trained-{name}.lock"):
            if not (root / f"trained-{name}" / "model.tar.gz").exists():
                overfit(name, root / f"trained-{name}")
        return root / f"trained-{name}"

    return folder_of


@pytest.fixture(scope="session")
def encoders():
    """The shipped models' encoders, downloaded if need be."""
    from coref_zoo.errors import CorefZooError
    from coref_zoo.models.packaging import fetch_encoders

    for name in ("en", "ru", "en-small", "ru-small"):
        try:
            fetch_encoders(name)
        except CorefZooError as error:
            if "could not be downloaded" not in str(error):
                raise
            pytest.skip(str(error))
