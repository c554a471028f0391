"""The self-install, with a stand-in for pip."""

import sys
from types import SimpleNamespace

import pytest

from coref_zoo.compat import hook, installer

NOTICE = "\n[notice] A new release of pip is available\n[notice] To update, run: pip install -U pip"


@pytest.fixture
def system(monkeypatch, tmp_path):
    """A virtual environment with pip and without AllenNLP."""
    system = SimpleNamespace(modules={"pip"}, programs=set(), calls=[], stderr="")
    system.installs = {"allennlp", "allennlp_models"}

    def run(line, **_):
        system.calls.append(line)
        system.modules |= system.installs
        return SimpleNamespace(returncode=int(bool(system.stderr)), stderr=system.stderr)

    system.site = SimpleNamespace(ENABLE_USER_SITE=False, getusersitepackages=lambda: tmp_path)
    system.site.addsitedir = system.calls.append
    system.sys = SimpleNamespace(**vars(sys) | {"prefix": "venv", "executable": "/my env/python"})
    monkeypatch.delenv("COREF_ZOO_AUTO_INSTALL", raising=False)
    monkeypatch.setattr(installer, "_has", system.modules.__contains__)
    monkeypatch.setattr(installer, "site", system.site)
    monkeypatch.setattr(installer, "sys", system.sys)
    monkeypatch.setattr(installer.shutil, "which", system.programs.__contains__)
    monkeypatch.setattr(installer.subprocess, "run", run)
    return system


def test_only_commands_complete_the_install(system, monkeypatch):
    with pytest.raises(ImportError, match="--no-deps --require-hashes"):
        hook.activate()
    monkeypatch.setenv("COREF_ZOO_AUTO_INSTALL", "0")
    with pytest.raises(SystemExit, match="--no-deps --require-hashes"):
        installer.complete()
    assert not system.calls
    monkeypatch.delenv("COREF_ZOO_AUTO_INSTALL")
    installer.complete()
    assert system.calls[0][-1] == str(installer.WHEELS) and "--no-user" in system.calls[0]


@pytest.mark.parametrize(
    "stderr, cause",
    [
        ("WARNING: Slow\nERROR: Could not install: Permission denied\nTry again", "Permission"),
        ("error: externally-managed-environment\nhint: See PEP 668", "externally-managed"),
        (
            "WARNING: Retrying after connection broken by 'SSLError(1)': /simple/allennlp/\n"
            "ERROR: No matching distribution found for allennlp",
            "cannot be reached: SSLError",
        ),
        ("Traceback\nMemoryError", "MemoryError"),
    ],
)
def test_a_failed_install_names_its_cause(system, stderr, cause):
    system.stderr = stderr + NOTICE
    with pytest.raises(SystemExit, match=cause):
        installer.complete()


def test_with_no_pip_another_installer_serves_or_pip_comes_first(system):
    system.modules.clear()
    with pytest.raises(SystemExit, match=r"has no pip(?s:.*)-m ensurepip\n.*-m pip install"):
        installer.complete()
    for program, start in [("pip", "pip --python"), ("uv", "uv pip install --python")]:
        system.programs.add(program)
        assert f"\n  {start} '/my env/python'" in installer.instruction()


def test_allennlp_joins_coref_zoo_in_the_user_site(system, tmp_path, monkeypatch):
    system.site.ENABLE_USER_SITE, system.sys.prefix = True, sys.base_prefix
    monkeypatch.setattr(installer.sysconfig, "get_path", lambda name: tmp_path)
    for name in ("coref_zoo.pth", "EXTERNALLY-MANAGED"):
        (tmp_path / name).touch()
    assert installer.instruction().endswith("--break-system-packages")
    installer.complete()
    line, added = system.calls
    assert "--user" in line and "--break-system-packages" not in line and added == tmp_path


def test_an_install_that_python_cannot_see_is_named(system):
    system.installs = set()
    with pytest.raises(SystemExit, match="off this Python's path"):
        installer.complete()


def test_windows_gets_its_own_quoting(system):
    system.sys.platform, system.sys.executable = "win32", r"C:\Program Files\python.exe"
    assert r'"C:\Program Files\python.exe" -m pip' in installer.instruction()
