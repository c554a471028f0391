"""Every part that coref_zoo registers with AllenNLP, and its config keys."""

import inspect
from collections.abc import Iterator
from typing import NamedTuple

from allennlp.common import Registrable

import coref_zoo.plugin  # noqa: F401

# Arguments that the Model or AllenNLP supplies, so that no config has them.
_SUPPLIED = {
    *("self", "cls", "args", "vocab", "serialization_dir", "embedders", "reader", "data_path"),
    *("embedding_dim", "state_dim", "mention_dim", "feature_dim", "model", "optimizer"),
    *("data_loader", "validation_data_loader", "dataset_reader", "local_rank", "world_size"),
    *("distributed", "training_text"),
}


class Part(NamedTuple):
    base: type
    name: str
    cls: type
    keys: dict[str, inspect.Parameter]


def registered_parts() -> Iterator[Part]:
    """Our own, in the order of their base classes' names and then of theirs."""
    registry = Registrable._registry  # noqa: SLF001 (AllenNLP cannot list its base classes)
    for base in sorted(registry, key=lambda base: base.__name__):
        for name, (cls, _) in sorted(registry[base].items()):
            if cls.__module__.startswith("coref_zoo") and base.__name__ != "Subcommand":
                yield Part(base, name, cls, config_keys(cls))


def config_keys(cls: type) -> dict[str, inspect.Parameter]:
    """A constructor's arguments, and those that it passes on to a base class of ours."""
    keys: dict[str, inspect.Parameter] = {}
    for owner in cls.__mro__:
        if "__init__" in vars(owner) and owner.__module__.startswith("coref_zoo"):
            parameters = inspect.signature(vars(owner)["__init__"]).parameters.values()
            named = [p for p in parameters if p.kind != p.VAR_KEYWORD and not _is_supplied(p)]
            keys |= {p.name: p for p in named if p.name not in keys}
            if all(p.kind != p.VAR_KEYWORD for p in parameters):
                break
    return keys


def _is_supplied(parameter: inspect.Parameter) -> bool:
    """`from_model` has a key `model`, and `character_cnn` an `embedding_dim`, of their own."""
    is_own_model = parameter.name == "model" and parameter.annotation is str
    is_own_size = parameter.name == "embedding_dim" and parameter.default is not parameter.empty
    return parameter.name in _SUPPLIED and not is_own_model and not is_own_size
