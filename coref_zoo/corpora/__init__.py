"""Corpora by name: `ontogum:dev` wherever a path would do."""

from coref_zoo.corpora.downloading import download
from coref_zoo.corpora.loading import hold_out, language_of, read

__all__ = ["download", "hold_out", "language_of", "read"]
