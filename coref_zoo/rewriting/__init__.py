"""From entities to edits, each of which puts an entity's name in place of a mention.

Where the right form is unsure the mention stays, and so does every other character.
"""

from coref_zoo.rewriting.edits import Edit, apply
from coref_zoo.rewriting.rewriter import EDIT_THRESHOLD, Options, Rewriter

__all__ = ["EDIT_THRESHOLD", "Edit", "Options", "Rewriter", "apply"]
