"""The Model, and how archives of it are opened."""

from coref_zoo.compat.hook import activate

activate()
