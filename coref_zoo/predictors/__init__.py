"""From JSON input to JSON output."""

from coref_zoo.compat.hook import activate

activate()
