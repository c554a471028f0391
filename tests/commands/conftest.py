import sys

import pytest
from allennlp.commands import main

from tests.logs import logging_restored


@pytest.fixture
def allennlp(monkeypatch, capsys):
    """Runs `allennlp` in this process, and gives its exit status, output and notes."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["allennlp", *map(str, arguments)])
        monkeypatch.setenv("ALLENNLP_LOG_LEVEL", "WARNING")
        capsys.readouterr()
        status = 0
        try:
            with logging_restored():
                main()
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call
