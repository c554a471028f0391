"""The shipped models: `NAME.tar.gz`, with its card in `NAME.md`."""

import os
from pathlib import Path

from coref_zoo.errors import CorefZooError
from coref_zoo.pretrained.hub import HUB, hub_folder

SCHEME = "zoo://"
AUTO = "zoo://auto"  # no model itself, but a choice among them for each text
FOLDER = Path(__file__).parent


def shipped_names() -> list[str]:
    return sorted(path.name.removesuffix(".tar.gz") for path in FOLDER.glob("*.tar.gz"))


def is_auto(model: str | os.PathLike[str]) -> bool:
    return model in (AUTO, AUTO.removeprefix(SCHEME))


def general_languages() -> tuple[str, ...]:
    """Those that have a model of their own, which is named by the language's code."""
    return tuple(name for name in shipped_names() if len(name) == 2)


def model_for(language: str) -> str | None:
    """The shipped model to read a language with."""
    names = shipped_names()
    return next((SCHEME + name for name in (language, "multi") if name in names), None)


def models_of(model: str | os.PathLike[str]) -> list[str]:
    """Those that `zoo://auto` chooses among; of any other name, itself."""
    if not is_auto(model):
        return [os.fspath(model)]
    return [one for code in (*general_languages(), "xx") if (one := model_for(code))]


def full_name(model: str | os.PathLike[str]) -> str:
    """As the user gave it, but for `en`, which is `zoo://en`."""
    return f"{SCHEME}{model}" if model in shipped_names() else os.fspath(model)


def locate(model: str | os.PathLike[str]) -> str:
    """The path or URL that MODEL stands for: a shipped name, `hf://`, an archive or a folder."""
    names = shipped_names()
    if isinstance(model, str) and (name := model.removeprefix(SCHEME)) in names:
        return str(FOLDER / f"{name}.tar.gz")
    if is_auto(model):
        choices = " or ".join(models_of(model))
        raise CorefZooError(f"{AUTO} chooses a model for each text. Here, name one: {choices}.")
    if isinstance(model, str) and model.startswith(HUB):
        return hub_folder(model)
    path = os.path.expanduser(model)
    is_remote = "://" in path and not path.startswith(SCHEME)
    if not is_remote and not os.path.exists(path):
        shipped = "".join(f", {SCHEME}{name}" for name in (*names, "auto"))
        raise CorefZooError(
            f"There is no model {model}. Name an archive{shipped} or a run's folder."
        )
    if os.path.isdir(path) and not Path(path, "config.json").exists():
        if not Path(path, "model.tar.gz").exists():
            raise CorefZooError(f"{model} is not a run's folder: it has no config.json.")
        return os.path.join(path, "model.tar.gz")
    return path


def paths_of(model: str | os.PathLike[str]) -> list[str]:
    """`locate`, for a name that may be `zoo://auto`."""
    return list(map(locate, models_of(model))) if is_auto(model) else [locate(model)]


def portable_name(model: str | os.PathLike[str]) -> str:
    """What MODEL is called in another process, which may have another working folder."""
    if is_auto(model):
        return AUTO
    path = Path(locate(model))
    if str(model).startswith(HUB):
        return f"{str(model).partition('@')[0]}@{path.name}"  # the commit, since a branch moves
    is_named = path.parent == FOLDER or "://" in str(model)
    return str(model) if is_named else os.path.abspath(path)


def stamps(model: str | os.PathLike[str]) -> tuple[tuple[str, int, int], ...]:
    """They change whenever the model's files do."""
    files = []
    for path in map(Path, paths_of(model)):
        files += sorted([*path.glob("*.th"), *path.glob("*.json")]) if path.is_dir() else [path]
    return tuple((f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.exists())
