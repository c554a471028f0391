"""What the readers of annotation tools' files left out or changed, said once for all the files."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from coref_zoo.errors import FormatError

logger = logging.getLogger(__name__)

_MOST_NAMES = 8
_NAME_THEM = (
    "with `coref-zoo convert --relations NAME,NAME`, or `relations` in a config or in Python"
)


@dataclass
class Findings:
    links: int = 0  # relations that are coreference
    other_relations: Counter[str] = field(default_factory=Counter)
    split_words: list[str] = field(default_factory=list)

    def report(self, path: Path) -> None:
        if self.other_relations:
            logger.warning(
                f"{path}: left out {self.other_relations.total():,} relation(s) that are not "
                f"coreference: {self._names()}. To choose, name all those that are, {_NAME_THEM}."
            )
        if self.split_words:
            logger.warning(
                f"{path}: split {len(self.split_words):,} word(s) in which a mention starts or "
                f"ends. The first is {self.split_words[0][:60]!r}."
            )

    def check_chains(self, path: Path, documents: int, mentions: int) -> None:
        """Refuses annotation in which no coreference was found."""
        if not mentions and not self.other_relations:
            raise FormatError(
                path,
                None,
                f"there are no chains: {documents:,} document(s) were read, and none marks a "
                "mention. Mark mentions and link them, and export the annotation again.",
            )
        if self.other_relations and not self.links:
            raise FormatError(
                path,
                None,
                f"there are no chains: no relation is coreference. Seen: {self._names()}. "
                f"Name those that are, {_NAME_THEM}.",
            )
        if not self.links:
            logger.warning(
                f"{path}: no relation links the {mentions:,} span(s), so each is a chain of one "
                "mention. A label that spans share does not link them."
            )

    def _names(self) -> str:
        common = self.other_relations.most_common(_MOST_NAMES)
        more = ", and more" if len(self.other_relations) > _MOST_NAMES else ""
        return ", ".join(f"{name[:40]} ({count:,})" for name, count in common) + more
