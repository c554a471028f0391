"""Corpora by name: `ontogum:dev` wherever a path would do."""

from coref_zoo.corpora.downloading import download
from coref_zoo.corpora.loading import hold_out, language_of, read
from coref_zoo.corpora.outputs import check_output

__all__ = ["check_output", "download", "hold_out", "language_of", "read"]
