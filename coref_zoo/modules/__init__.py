"""The registered parts of the Model."""

from coref_zoo.compat.hook import activate

activate()
