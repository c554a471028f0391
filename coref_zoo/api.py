"""`coref_zoo.load` and `coref_zoo.link`."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any

from coref_zoo.errors import CorefZooError
from coref_zoo.version import VERSION

if TYPE_CHECKING:
    from coref_zoo.collection import LinkedEntity
    from coref_zoo.entities.known import Known
    from coref_zoo.inference.linker import Linker
    from coref_zoo.inference.resolver import Resolver
    from coref_zoo.inference.results import Result
    from coref_zoo.inference.router import Router

_MOST_UNPICKLED = 4  # models that a process keeps loaded


def load(
    model: str | os.PathLike[str],
    *,
    device: int | str | None = None,
    language: str | None = None,
    threshold: float = 0.0,
    scheme: str | None = None,
    edit_threshold: float | None = None,
    rules: bool | Sequence[str] = True,
    names: bool = False,
    known: "Known | None" = None,
) -> "Resolver":
    """Loads a shipped model (`"en"`, `"ru"`), `hf://OWNER/NAME`, an archive or a run's folder.

    `"zoo://auto"` gives each text to the shipped model for its language, and loads that when it is
    first needed. `language` is the texts' ISO 639-1 code; by default, each text's own is told.
    `device` is `"cpu"`, `"cuda"` or a GPU's number; by default, the GPU if there is one.
    Links with a probability below `threshold` are cut. `scheme` chooses among the model's
    annotation schemes. `edit_threshold` is the least probability of an edit. `rules=False`
    gives the model's own links, and a list of names applies only those rules. `names=True`
    keeps a proper name that occurs once, as a cluster of one mention. `known` lists people and
    things, each a dict with an `id` and a `name`, that guide the links and give entities their ids.
    """
    from coref_zoo.inference.resolver import Resolver
    from coref_zoo.pretrained import full_name, is_auto

    return Resolver(
        open_router(device) if is_auto(model) else _open_linker(model, device),
        model=full_name(model),
        language=language,
        threshold=threshold,
        scheme=scheme,
        edit_threshold=edit_threshold,
        rules=rules,
        names=names,
        known=known,
    )


def link(
    results: Iterable["Result | Mapping[str, Any]"],
    *,
    extend: "str | os.PathLike[str] | Iterable[LinkedEntity]" = (),
) -> list["LinkedEntity"]:
    """Joins the named entities of many results, or of their JSON, and gives each an id.

    A document is known by its input's `id`, or else as `document-1` and so on. `extend` is an
    earlier list of entities, or the path of a table, whose ids stay.
    """
    from coref_zoo.collection import Collection, read_table
    from coref_zoo.inference.results import Result

    if isinstance(results, str | Mapping | Result):
        raise CorefZooError("`link` takes many results, as in link(resolver.pipe(texts)).")
    earlier = read_table(extend) if isinstance(extend, str | os.PathLike) else extend
    with closing(Collection(earlier)) as collection:
        for number, result in enumerate(results, 1):
            answer = result.to_json() if isinstance(result, Result) else result
            collection.add(answer, number)
        return list(collection.entities())


def open_router(device: int | str | None) -> "Router":
    _import_parts()
    from coref_zoo.encoders.precision import chosen_precision
    from coref_zoo.inference.router import Router
    from coref_zoo.models.loading import choose_device
    from coref_zoo.pretrained import AUTO, stamps

    choose_device(device)  # a wrong one fails now, and not with each text
    edition = VERSION, stamps(AUTO)
    return Router(partial(_unpickled, device=device, precision=chosen_precision(), edition=edition))


def _open_linker(model: str | os.PathLike[str], device: int | str | None) -> "Linker":
    _import_parts()
    from coref_zoo.encoders.precision import chosen_precision
    from coref_zoo.models.linker import ModelLinker
    from coref_zoo.models.linking_model import LinkingModel
    from coref_zoo.models.loading import open_archive
    from coref_zoo.pretrained import portable_name, stamps

    archive = open_archive(model, device, for_prediction=True)
    if not isinstance(archive.model, LinkingModel):
        raise CorefZooError(f"{model} is not a coref_zoo model. Run it with `allennlp predict`.")
    arguments = portable_name(model), device, chosen_precision(), (VERSION, stamps(model))
    return ModelLinker(archive.model, archive.validation_dataset_reader, (_unpickled, arguments))


@lru_cache(maxsize=_MOST_UNPICKLED)
def _unpickled(model: str, device: int | str | None, precision: str, edition: object) -> "Linker":
    """A pool sends the resolver with each task, and a worker loads it once. `edition` is in the
    pickle so that no cache that is keyed by it, here or in `datasets`, outlives the model."""
    from coref_zoo.encoders.precision import using_precision

    with using_precision(precision):
        return _open_linker(model, device)


@cache
def _import_parts() -> None:
    logger_class = logging.getLoggerClass()
    import torch

    import coref_zoo.plugin  # noqa: F401

    logging.setLoggerClass(logger_class)  # importing AllenNLP changes it for the whole program
    if hasattr(os, "register_at_fork"):
        # A forked child hangs as soon as it uses the OpenMP threads that stayed with its parent.
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
