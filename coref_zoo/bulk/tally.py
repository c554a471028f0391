"""Counts a job's documents, and reports each one that fails."""

import logging
from dataclasses import dataclass

from coref_zoo.bulk.items import Item
from coref_zoo.console import visible
from coref_zoo.errors import FormatError

logger = logging.getLogger(__name__)


@dataclass
class Tally:
    documents: int = 0
    failed: int = 0
    done_before: int = 0

    def fail(self, item: Item, problem: str) -> None:
        self.failed += 1
        names_its_place = isinstance(item.content, FormatError) or problem.startswith(item.place)
        message = problem if names_its_place else f"{item.place}: {problem}"
        logger.warning("%s", visible(message))
