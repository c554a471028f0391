"""A released import path. The code is in `coref_zoo.entities.rewriting`."""

from coref_zoo.entities.rewriting import rewrite as resolve

__all__ = ["resolve"]
