"""A declarative model zoo for coreference resolution."""

from coref_zoo.api import link, load
from coref_zoo.errors import CorefZooError
from coref_zoo.version import VERSION as __version__

__all__ = ["CorefZooError", "__version__", "link", "load"]
