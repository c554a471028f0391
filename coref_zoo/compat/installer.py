"""Completes the install: pip cannot take a dependency without its pins, so AllenNLP comes apart."""

import importlib
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import sysconfig
from importlib.machinery import PathFinder
from pathlib import Path

WHEELS = Path(__file__).with_name("allennlp.txt")
_MANAGED = "EXTERNALLY-MANAGED"  # the mark of a Python that belongs to the system


def _has(module: str) -> bool:
    return PathFinder.find_spec(module) is not None


def is_missing() -> bool:
    return not (_has("allennlp") and _has("allennlp_models"))


def _command() -> list[str]:
    """It installs beside coref_zoo, whatever pip's settings say."""
    install = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    if not _has("pip") and shutil.which("uv"):
        install = ["uv", "pip", "install", "--python", sys.executable]
    elif not _has("pip") and shutil.which("pip"):  # another Python's
        install = ["pip", "--python", sys.executable, "install"]
    elif site.ENABLE_USER_SITE and Path(site.getusersitepackages(), "coref_zoo.pth").exists():
        install.append("--user")
    elif sys.prefix != sys.base_prefix:
        install.append("--no-user")
    return [*install, "--no-deps", "--require-hashes", "-r", str(WHEELS)]


def instruction() -> str:
    lines = [_command()]
    if _lacks_an_installer():
        lines.insert(0, [sys.executable, "-m", "ensurepip"])
    if sys.prefix == sys.base_prefix and Path(sysconfig.get_path("stdlib"), _MANAGED).exists():
        lines[-1].append("--break-system-packages")  # as coref_zoo's own install needed
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    shown = "".join(f"\n  {join(line)}" for line in lines)
    note = "\nIn PowerShell, put & before a line." if '\n  "' in shown else ""
    return f"coref_zoo needs AllenNLP 2.10.1. Install it with:{shown}{note}"


def _lacks_an_installer() -> bool:
    return not (_has("pip") or shutil.which("uv") or shutil.which("pip"))


def _cause(output: str) -> str:
    """pip ends with notices, and calls an index that it cannot reach a missing version."""
    if found := re.search(r"broken by '(.*)'", output):
        return f"the package index cannot be reached: {found[1]}"
    lines = [line for line in output.splitlines() if line.strip() and "[notice]" not in line]
    errors = [line[6:].strip() for line in lines if line.lower().startswith("error:")]
    return (errors or lines[-1:] or ["no reason given"])[0]


def complete() -> None:
    """For commands only: installs AllenNLP if it is missing, or exits with the line to run."""
    if not is_missing():
        return
    if os.environ.get("COREF_ZOO_AUTO_INSTALL", "").lower() in ("0", "no", "false", "off"):
        raise SystemExit(f"error: {instruction()}")
    if _lacks_an_installer():
        raise SystemExit(f"error: this Python has no pip.\n{instruction()}")
    print("Completing the install with allennlp and allennlp-models 2.10.1.", file=sys.stderr)
    result = subprocess.run(
        _command(), stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if result.returncode != 0:
        raise SystemExit(f"error: the install failed ({_cause(result.stderr)}).\n{instruction()}")
    if site.ENABLE_USER_SITE:  # where pip falls back to. If it is new, it is not on the path.
        site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()
    if is_missing():
        raise SystemExit("error: pip put AllenNLP off this Python's path. See `pip config list`.")


def launch() -> None:
    """The `allennlp` command of our wheel. Installing AllenNLP replaces it with upstream's own."""
    complete()
    importlib.import_module("coref_zoo.compat.hook").activate()
    importlib.import_module("allennlp.__main__").run()
