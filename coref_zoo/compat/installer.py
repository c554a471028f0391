"""Completes the install: pip cannot take a dependency without its pins, so AllenNLP comes apart."""

import importlib
import os
import shlex
import shutil
import subprocess
import sys
from importlib.machinery import PathFinder
from pathlib import Path

WHEELS = Path(__file__).with_name("allennlp.txt")


def is_missing() -> bool:
    return any(PathFinder.find_spec(name) is None for name in ("allennlp", "allennlp_models"))


def _command() -> list[str]:
    install = [sys.executable, "-m", "pip", "install"]
    if PathFinder.find_spec("pip") is None and shutil.which("uv"):
        install = ["uv", "pip", "install", "--python", sys.executable]
    return [*install, "--no-deps", "--require-hashes", "-r", str(WHEELS)]


def instruction() -> str:
    return f"coref_zoo needs AllenNLP 2.10.1. Install it with:\n  {shlex.join(_command())}"


def complete() -> None:
    """For commands only: installs AllenNLP if it is missing, or exits with the line to run."""
    if not is_missing():
        return
    if os.environ.get("COREF_ZOO_AUTO_INSTALL", "").lower() in ("0", "no", "false", "off"):
        raise SystemExit(f"error: {instruction()}")
    print("Completing the install with allennlp and allennlp-models 2.10.1.", file=sys.stderr)
    result = subprocess.run(_command(), stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode != 0:
        reason = (result.stderr.strip().splitlines() or ["no reason given"])[-1]
        raise SystemExit(f"error: the install failed ({reason}).\n{instruction()}")
    importlib.invalidate_caches()


def launch() -> None:
    """The `allennlp` command of our wheel. Installing AllenNLP replaces it with upstream's own."""
    complete()
    importlib.import_module("coref_zoo.compat.hook").activate()
    importlib.import_module("allennlp.__main__").run()
