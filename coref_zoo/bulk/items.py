"""One document on its way through a job."""

from dataclasses import dataclass, field
from typing import Any

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError


@dataclass(frozen=True)
class Item:
    """One input document, or why there is none.

    `place` names it in messages. `passed` holds the `id` and `meta` that its answer must have,
    where `content` is not an input object that carries them itself.
    """

    place: str
    content: dict[str, Any] | Document | CorefZooError
    passed: dict[str, Any] = field(default_factory=dict)
