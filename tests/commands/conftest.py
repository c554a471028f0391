import os
import sys
from functools import cache

import pytest
from allennlp.commands import import_plugins, main

from tests.logs import logging_restored


@cache
def import_plugins_once(folder):
    """Each command would walk through all of AllenNLP's modules again."""
    import_plugins()


@pytest.fixture
def allennlp(monkeypatch, capsys):
    """Runs `allennlp` in this process, and gives its exit status, output and notes."""
    monkeypatch.setattr(
        "allennlp.commands.import_plugins", lambda: import_plugins_once(os.getcwd())
    )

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
