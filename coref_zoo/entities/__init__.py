"""From a chain to its entity: its name, aliases, type, gender and number."""

from coref_zoo.entities.entity import Entity
from coref_zoo.entities.named_chains import NamedChains

__all__ = ["Entity", "NamedChains"]
