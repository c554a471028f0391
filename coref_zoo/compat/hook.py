"""The import hook. `coref_zoo.pth` calls `find_spec` for AllenNLP's modules, and for no others."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from coref_zoo.compat import deferred, installer, repairs

PACKAGES = ("allennlp", "allennlp_models")


class _RepairingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        with deferred.imports_of(module):
            super().exec_module(module)
            repairs.apply(module)


def find_spec(
    name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
) -> ModuleSpec | None:
    if name.partition(".")[0] not in PACKAGES:
        return None
    spec = PathFinder.find_spec(name, path)
    if spec is not None and spec.origin and isinstance(spec.loader, SourceFileLoader):
        spec.loader = _RepairingLoader(name, spec.origin)
    return spec


def activate() -> None:
    """Readies `import allennlp` even where `.pth` files are not read. It installs nothing."""
    if installer.is_missing():
        raise ImportError(installer.instruction())
    this = sys.modules[__name__]
    if this not in sys.meta_path:
        sys.meta_path.insert(0, this)
