"""The shipped models: `NAME.tar.gz`, with its card in `NAME.md`."""

import os
from pathlib import Path

from coref_zoo.errors import CorefZooError

SCHEME = "zoo://"
FOLDER = Path(__file__).parent


def shipped_names() -> list[str]:
    return sorted(path.name.removesuffix(".tar.gz") for path in FOLDER.glob("*.tar.gz"))


def locate(model: str | os.PathLike[str]) -> str:
    """The path or URL that MODEL stands for: a shipped name, an archive or a run's folder."""
    names = shipped_names()
    if isinstance(model, str) and (name := model.removeprefix(SCHEME)) in names:
        return str(FOLDER / f"{name}.tar.gz")
    path = os.path.expanduser(model)
    is_remote = "://" in path and not path.startswith(SCHEME)
    if not is_remote and not os.path.exists(path):
        shipped = "".join(f", {SCHEME}{name}" for name in names)
        raise CorefZooError(
            f"There is no model {model}. Name an archive{shipped} or a run's folder."
        )
    if os.path.isdir(path) and not Path(path, "config.json").exists():
        if not Path(path, "model.tar.gz").exists():
            raise CorefZooError(f"{model} is not a run's folder: it has no config.json.")
        return os.path.join(path, "model.tar.gz")
    return path
