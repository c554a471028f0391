"""A shipped model's card: its page `NAME.md`, then its corpora's licences and credits."""

import json
import tarfile
from typing import Any

from coref_zoo.corpora.catalog import CORPORA
from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.pretrained import FOLDER, SCHEME, locate


def card(name: str) -> str:
    rows = [
        f"| `{corpus}` | {CORPORA[corpus].licence} | {CORPORA[corpus].citation} |\n"
        for corpus in training_corpora(SCHEME + name)
    ]
    table = "| Learned from | Licence, which the model inherits | Credit |\n|---|---|---|\n"
    return f"{(FOLDER / f'{name}.md').read_text(encoding='utf-8')}\n{table}{''.join(rows)}"


def training_corpora(model: str) -> list[str]:
    """Those of a shipped model's own run, and of the models that it started from."""
    config = _config(model)
    found = [one.path.partition(":")[0] for one in ingredients_of(config["train_data_path"])]
    for _, initializer in config["model"].get("initializer", {}).get("regexes", []):
        found += training_corpora(initializer["model"])
    return list(dict.fromkeys(found))


def _config(model: str) -> dict[str, Any]:
    with tarfile.open(locate(model)) as archive:
        stream = archive.extractfile(next(item for item in archive if item.name == "config.json"))
        assert stream is not None
        return json.load(stream)
