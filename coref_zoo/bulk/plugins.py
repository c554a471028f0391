"""The user's own parts, found as `allennlp` finds them, in a form that can travel to a worker."""

import importlib
import logging
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from coref_zoo.formats.decoding import decode

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plugins:
    modules: tuple[str, ...] = ()
    folder: str = "."  # where they are looked for, after the installed packages

    @classmethod
    def discover(cls) -> "Plugins":
        lists = (Path(".allennlp_plugins"), Path(os.path.expanduser("~/.allennlp/plugins")))
        texts = (decode(path.read_bytes()) for path in lists if os.path.isfile(path))
        return cls(tuple(name for text in texts for name in text.split()), os.getcwd())

    def load(self) -> None:
        """A module that is missing is only reported, since the model may not need it."""
        if not self.modules:
            return
        importlib.import_module("coref_zoo.plugin")  # first: it repairs AllenNLP
        # A worker on another machine may have the modules in the folder that it was started in.
        sys.path.extend(folder for folder in (self.folder, os.getcwd()) if folder not in sys.path)
        for name in self.modules:
            try:
                importlib.import_module(name)
            except ModuleNotFoundError as error:
                logger.warning("The plugin %s could not be loaded: %s.", name, error)
