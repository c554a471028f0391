"""A declarative model zoo for coreference resolution in English and Russian."""

__version__ = "0.1.0"
