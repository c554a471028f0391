import gc
import os
from pathlib import Path

import _jsonnet
import pytest
from filelock import FileLock
from hypothesis import settings

from tests.logs import logging_restored

ROOT = Path(__file__).resolve().parent.parent
SHARING = ("tests/shipped", "tests/report")  # their files share the loaded models, or the browser
SLOW = (
    *SHARING,
    *("tests/models", "tests/commands", "tests/bulk", "tests/recipes", "tests/finetuning"),
    *("tests/test_", "tests/modules", "tests/training", "tests/promises", "tests/corpora"),
)

os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def _evaluated_once(path, ext_vars, evaluate=_jsonnet.evaluate_file, known={}):  # noqa: B006
    """Jsonnet is slow, and the tests read the repository's few configs hundreds of times."""
    if not Path(path).resolve().is_relative_to(ROOT):  # a test's own file, which it may change
        return evaluate(path, ext_vars=ext_vars)
    key = Path(path).resolve(), *sorted(one for one in ext_vars.items() if "COREF_" in one[0])
    if key not in known:
        known[key] = evaluate(path, ext_vars=ext_vars)
    return known[key]


_jsonnet.evaluate_file = _evaluated_once  # before AllenNLP imports it


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """A worker takes a whole file, or folder. The slow ones go first, so that all end together."""

    def place(item):
        return next((n for n, one in enumerate(SLOW) if item.nodeid.startswith(one)), len(SLOW))

    items.sort(key=place)
    for item in items:
        file = item.nodeid.partition("::")[0]
        group = next((one for one in SHARING if file.startswith(one)), file)
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish():
    gc.freeze()  # so that no collection of garbage walks through the libraries' objects again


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
    return ROOT / "fixtures"


@pytest.fixture(scope="session", autouse=True)
def _clean_environment(tmp_path_factory):
    """Tests run from the root, on one thread, and see neither the user's settings nor cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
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

    for name in ("en", "ru", "en-small", "ru-small", "en-large"):
        try:
            fetch_encoders(name)
        except CorefZooError as error:
            if "could not be downloaded" not in str(error):
                raise
            pytest.skip(str(error))
