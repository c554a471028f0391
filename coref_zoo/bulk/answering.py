"""What one process does with a batch of inputs. It loads its model once."""

import json
import os
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from coref_zoo.api import load
from coref_zoo.bulk.plugins import Plugins
from coref_zoo.bulk.readings import with_reading
from coref_zoo.document import Document
from coref_zoo.encoders.precision import chosen_precision
from coref_zoo.inference.answers import answers
from coref_zoo.inference.resolver import Resolver
from coref_zoo.pretrained import FOLDER, locate
from coref_zoo.version import VERSION

Answer = dict[str, Any]  # a line of `allennlp predict` with its `READING`, or an `error`

_loading = threading.Lock()


@dataclass(frozen=True)
class Job:
    """`fingerprint` changes whenever the answers on one device might."""

    model: str
    device: str | None
    threshold: float
    fingerprint: str
    scheme: str | None = None
    plugins: Plugins = Plugins()
    edit_threshold: float | None = None
    rules: bool = True

    @classmethod
    def of(
        cls,
        model: str,
        device: str | None,
        threshold: float,
        scheme: str | None = None,
        edit_threshold: float | None = None,
        rules: bool = True,
    ) -> "Job":
        path = Path(locate(model))
        files = sorted([*path.glob("*.th"), *path.glob("*.json")]) if path.is_dir() else [path]
        stamps = [(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.exists()]
        if path.exists() and path.parent != FOLDER:  # a worker has shipped models of its own
            model = os.path.abspath(path)
        settings = [threshold, scheme, edit_threshold, rules, chosen_precision()]
        fingerprint = json.dumps([VERSION, model, stamps, *settings])
        return cls(
            model, device, threshold, fingerprint, scheme, Plugins.discover(), edit_threshold, rules
        )


@lru_cache(maxsize=1)
def _resolver(job: Job) -> Resolver:
    job.plugins.load()
    return load(
        job.model,
        device=job.device,
        threshold=job.threshold,
        scheme=job.scheme,
        edit_threshold=job.edit_threshold,
        rules=job.rules,
    )


def answer_batch(job: Job, contents: list[dict[str, Any] | Document]) -> list[Answer]:
    """A model that cannot be loaded is an error. A document that fails is an answer."""
    with _loading:
        resolver = _resolver(job)
    return list(answers(resolver, contents, render=with_reading))
