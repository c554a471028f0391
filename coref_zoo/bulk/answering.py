"""What one process does with a batch of inputs. It loads its model once."""

import hashlib
import json
import threading
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from coref_zoo.api import load
from coref_zoo.bulk.plugins import Plugins
from coref_zoo.bulk.readings import with_reading
from coref_zoo.document import Document
from coref_zoo.encoders.precision import chosen_precision, using_precision
from coref_zoo.entities.known import KnownEntity
from coref_zoo.errors import is_debugging
from coref_zoo.inference.answers import answers
from coref_zoo.inference.resolver import Resolver
from coref_zoo.pretrained import portable_name, stamps
from coref_zoo.version import VERSION

Answer = dict[str, Any]  # a line of `allennlp predict` with its `READING`, or an `error`

_loading = threading.Lock()


@dataclass(frozen=True)
class Job:
    """All that a worker must know. `fingerprint` changes whenever one device's answers might."""

    model: str
    device: str | None
    threshold: float
    scheme: str | None
    edit_threshold: float | None
    rules: bool
    names: bool
    language: str | None
    known: tuple[KnownEntity, ...]
    fingerprint: str
    plugins: Plugins = field(default_factory=Plugins.discover)
    precision: str = field(default_factory=chosen_precision)
    is_debugging: bool = field(default_factory=is_debugging)

    @classmethod
    def of(
        cls,
        model: str,
        device: str | None,
        threshold: float,
        scheme: str | None = None,
        edit_threshold: float | None = None,
        rules: bool = True,
        names: bool = False,
        known: tuple[KnownEntity, ...] = (),
        language: str | None = None,
    ) -> "Job":
        model = portable_name(model)
        settings = threshold, scheme, edit_threshold, rules, names, language
        listed = hashlib.sha256(ascii(known).encode()).hexdigest()
        fingerprint = json.dumps(
            [VERSION, model, stamps(model), *settings, listed, chosen_precision()]
        )
        return cls(model, device, *settings, known, fingerprint)


@lru_cache(maxsize=1)
def _resolver(job: Job) -> Resolver:
    job.plugins.load()
    with using_precision(job.precision):
        return load(
            job.model,
            device=job.device,
            language=job.language,
            threshold=job.threshold,
            scheme=job.scheme,
            edit_threshold=job.edit_threshold,
            rules=job.rules,
            names=job.names,
            known=job.known,
        )


def answer_batch(job: Job, contents: list[dict[str, Any] | Document]) -> list[Answer]:
    """A model that cannot be loaded is an error. A document that fails is an answer."""
    with _loading:
        resolver = _resolver(job)
    return list(answers(resolver, contents, render=with_reading, raises=job.is_debugging))
