"""Fetches a model that `coref-zoo package` made from the Hugging Face hub."""

import json
import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from coref_zoo.errors import CorefZooError

HUB = "hf://"
_NAME = re.compile(r"hf://([\w.-]+/[\w.-]+)(?:@(\S+))?")
_NEVER_BUILT = ("trainer", "include_in_archive")  # from a saved model


@cache
def hub_folder(model: str) -> str:
    """The model's folder in the hub's cache. Without a network, the copy that is there serves."""
    import huggingface_hub as hub

    if not (name := _NAME.fullmatch(model)):
        raise CorefZooError(f"{model} names no model. Write hf://OWNER/NAME[@REVISION].")
    repository, revision = name.groups()
    try:
        config = Path(hub.hf_hub_download(repository, "config.json", revision=revision))
        _check_config(config, model)  # before another kind of model's gigabytes are fetched
        return hub.snapshot_download(repository, revision=config.parent.name)
    except CorefZooError:
        raise
    except Exception as error:  # the hub's errors share no base class with its HTTP client's
        reason = next(iter(str(error).strip().splitlines()), repr(error))
        raise CorefZooError(
            f"{model} could not be downloaded ({reason}). Check the name and the network. For a "
            "private or gated model, run `hf auth login` or set HF_TOKEN."
        ) from None


def _check_config(path: Path, model: str) -> None:
    """AllenNLP would evaluate Jsonnet, and call any class that a config names by its module."""
    try:
        config = json.loads(path.read_bytes())
        is_ours = config["model"]["type"].startswith("coref_zoo")
    except (ValueError, LookupError, TypeError, AttributeError):
        is_ours = False
    if not is_ours:
        raise CorefZooError(f"{model} is not a model that `coref-zoo package` made.")
    built = {key: value for key, value in config.items() if key not in _NEVER_BUILT}
    if named := next(filter(_names_code, strings_in(built)), None):
        raise CorefZooError(
            f"{model} names the Python code {named!r}, and a model from the hub may use only "
            "registered parts. If you trust it, download it and give its folder."
        )


def _names_code(setting: str) -> bool:
    """Any string may, since a part can be given by its name alone."""
    package, dot, _ = setting.partition(".")
    return bool(dot and package and (package in sys.modules or find_spec(package)))


def strings_in(setting: Any) -> list[str]:
    """Every string value in a config's setting, at any depth."""
    if isinstance(setting, dict | list):
        items = setting.values() if isinstance(setting, dict) else setting
        return [one for item in items for one in strings_in(item)]
    return [setting] if isinstance(setting, str) else []
