"""Postpones the libraries that AllenNLP imports at the top of its modules and we seldom use.

They would be most of every command's start-up time, some need not be installed at all
(torchvision, fairscale, wandb), and some have dropped names that AllenNLP imports (`HfFolder`,
`Repository`). While one of AllenNLP's modules loads, importing one of them gives a `Deferred`,
which imports the real thing when it is first used. Only AllenNLP's modules see this:
`sys.modules` never holds a stand-in, so no other library can mistake one for the real package.
"""

import builtins
import pkgutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

LIBRARIES = frozenset(
    {
        *("cached_path", "dill", "fairscale", "h5py", "huggingface_hub", "lmdb", "nltk", "scipy"),
        *("sklearn", "spacy", "tensorboardX", "torchvision", "transformers", "wandb"),
    }
)
# Names that a library has dropped, and what serves in their place.
MOVED = {"transformers.AdamW": "coref_zoo.compat.adamw.AdamW"}

_state = threading.local()


def _is_loading() -> bool:
    return getattr(_state, "depth", 0) > 0


class Deferred:
    """A module, class, function or table of a library that may not be imported yet."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _resolve(self) -> Any:
        try:
            return pkgutil.resolve_name(MOVED.get(self._name, self._name))
        except (ImportError, AttributeError) as error:
            raise ImportError(
                f"This part of AllenNLP needs {self._name}, which is not available ({error}). "
                f"coref_zoo does not use it. To use it, install the library that provides it."
            ) from error

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__version__":
            raise AttributeError(name)
        child = Deferred(f"{self._name}.{name}")
        return child if _is_loading() else child._resolve()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._resolve()(*args, **kwargs)

    def __getitem__(self, key: Any) -> Any:
        return self._resolve()[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._resolve())

    def __instancecheck__(self, instance: Any) -> bool:
        return self._name.partition(".")[0] in sys.modules and isinstance(instance, self._resolve())

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type]:
        """As a base class: the real base joins when the first instance is made."""
        resolve = self._resolve

        class LateBase:
            def __new__(cls, *args: Any, **kwargs: Any) -> Any:
                return object.__new__(type(cls.__name__, (cls, resolve()), {}))

        return (LateBase,)


def _import(name: str, *scopes_and_names: Any, **keywords: Any) -> Any:
    library = name.partition(".")[0]
    if library in LIBRARIES and _is_loading() and len(scopes_and_names) == 4:
        _, _, names, level = scopes_and_names
        if level == 0:
            return Deferred(name if names else library)
    return builtins.__import__(name, *scopes_and_names, **keywords)


@contextmanager
def imports_of(module: ModuleType) -> Iterator[None]:
    """Defers the imports that `module` runs inside this block."""
    vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
    _state.depth = getattr(_state, "depth", 0) + 1
    try:
        yield
    finally:
        _state.depth -= 1
