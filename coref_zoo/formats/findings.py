"""What the readers of raw text left out or changed, said once for all the files."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from coref_zoo.errors import FormatError

logger = logging.getLogger(__name__)

_MOST_NAMES = 8
_FEW_LINKS = 0.1  # for each mention
_NAME_THEM = "with `--relations NAME,NAME`, or `relations` in a config or in Python"

SPLIT = "split {:,} word(s) in which a mention starts or ends. The first is {!r}."
WIDENED = "widened {:,} mention(s) to whole words. The first starts or ends inside {!r}."
WORDLESS = "left out {:,} span(s) that cover no word, and kept their chains. The first is {!r}."
LABELLED = "linked spans by {:,} shared label(s), such as {!r}."


@dataclass
class Findings:
    links: int = 0  # relations that are coreference
    appositions: int = 0  # among those
    other_relations: Counter[str] = field(default_factory=Counter)
    _changes: dict[str, tuple[int, str]] = field(default_factory=dict)

    def note(self, change: str, example: str) -> None:
        """`change` is one of the messages above."""
        count, first = self._changes.get(change, (0, example[:60]))
        self._changes[change] = count + 1, first

    def report(self, path: Path) -> None:
        if self.other_relations:
            logger.warning(
                f"{path}: left out {self.other_relations.total():,} relation(s) that are not "
                f"coreference: {self._names()}. To choose, name all those that are, {_NAME_THEM}."
            )
        for change, (count, first) in self._changes.items():
            logger.warning(f"{path}: {change.format(count, first)}")

    def check_chains(self, path: Path, documents: int, mentions: int) -> None:
        """Refuses annotation in which no coreference was found."""
        problem = None
        if self.other_relations and not self.links:
            problem = f"no relation is coreference. Seen: {self._names()}. Name them {_NAME_THEM}"
        elif not mentions and not self.other_relations:
            problem = f"none of {documents:,} document(s) marks a mention. Mark and link some"
        if problem:
            raise FormatError(path, None, f"there are no chains: {problem}.")
        if self.links - self.appositions <= _FEW_LINKS * mentions:
            logger.warning(
                f"{path}: {self.links:,} relation(s) link the {mentions:,} span(s), so most stand "
                f"alone. If their labels name the chains, give `labels` {_NAME_THEM}."
            )

    def _names(self) -> str:
        common = self.other_relations.most_common(_MOST_NAMES)
        more = ", and more" if len(self.other_relations) > _MOST_NAMES else ""
        shown = (f"{' '.join(name.split())[:40]} ({count:,})" for name, count in common)
        return ", ".join(shown) + more
