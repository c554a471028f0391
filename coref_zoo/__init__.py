"""A declarative model zoo for coreference resolution in English and Russian."""

from coref_zoo.api import load
from coref_zoo.errors import CorefZooError

__all__ = ["CorefZooError", "load"]
__version__ = "0.1.0"
