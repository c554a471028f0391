"""From `Document`s to AllenNLP's `Instance`s."""

from coref_zoo.compat.hook import activate

activate()
