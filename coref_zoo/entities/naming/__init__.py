"""Who or what each chain is: its name, aliases, gender and number."""

from coref_zoo.entities.naming.entity import Entity, entities_of

__all__ = ["Entity", "entities_of"]
