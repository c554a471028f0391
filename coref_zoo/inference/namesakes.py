"""Two titles of one surname in one clause are two people: `Dr. Okoye thanked Mrs. Okoye`.

Elsewhere in a text they may well be one, so the model's entity scorer leaves that open.
"""

from collections import defaultdict
from itertools import pairwise

from coref_zoo.document import Document, Span
from coref_zoo.entities.words import TITLES
from coref_zoo.inference.chains import SURE, Chains
from coref_zoo.inference.linker import Linked

# With one of these between them, the second may be another name for the first.
_EQUATING = frozenset(
    "is was be been became become becomes as called named known or now then later "  # noqa: SIM905
    "стал стала был была или как это теперь".split()
)
_FARTHEST = 3  # words between them. Further on, news may call `President Lund` `Mr. Lund`.
_SPELLINGS = {"doctor": "dr", "professor": "prof", "mister": "mr", "ms": "mrs"}


def part_namesakes(document: Document, linked: Linked) -> Linked:
    words = document.words
    spans = (decision.span for decision in linked.decisions)
    titles = {index: title for index, span in enumerate(spans) if (title := _title(words, span))}
    if len(set(titles.values())) < 2:
        return linked
    chains = Chains(linked)
    titled: defaultdict[int, list[int]] = defaultdict(list)
    for index in titles:
        titled[chains.chain_of[index]].append(index)
    moves: dict[int, int] = {}
    for mentions in titled.values():
        for first, second in pairwise(mentions):
            between = words[chains.spans[first][1] + 1 : chains.spans[second][0]]
            if titles[first] != titles[second] and _sets_apart(between):
                bearers = (index for index in mentions if titles[index] == titles[second])
                moves |= dict.fromkeys(bearers, chains.new_chain())
                break
    chains.move_with_followers(moves, lambda index: index in titles, SURE)
    return chains.relinked()


def _title(words: list[str], span: Span) -> str | None:
    """That of a mention such as `Dr. Okoye`."""
    start, end = span
    title = words[start].lower().rstrip(".")
    is_titled = start < end and title in TITLES and words[end].istitle()
    return _SPELLINGS.get(title, title) if is_titled else None


def _sets_apart(between: list[str]) -> bool:
    """A mark between them may end the clause, or open an apposition."""
    is_near = 0 < len(between) <= _FARTHEST
    return is_near and all(word.isalpha() and word not in _EQUATING for word in between)
