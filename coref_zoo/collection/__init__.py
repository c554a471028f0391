"""Joins the named entities of many documents, or of the parts of a book."""

from coref_zoo.collection.collection import Collection
from coref_zoo.collection.table import LinkedEntity, read_table

__all__ = ["Collection", "LinkedEntity", "read_table"]
