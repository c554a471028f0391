import os
from pathlib import Path

import pytest
from hypothesis import settings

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
