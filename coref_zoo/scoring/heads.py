"""The head of each mention, for head and partial matching.

A head that the file gives is used (the first, of RuCor's several). Where it gives none:

- in a document that has heads on other mentions, and in any CorefUD key, it is the first word,
  as for corefud-scorer;
- in a response without any, it is the first word too if that is so for the whole CorefUD key;
  a span that the key gives with a head takes that head;
- otherwise it is the mention's highest word in the key's tree, or without a tree its first word.
"""

from enum import Enum
from functools import cached_property

from coref_zoo.document import Document, Mention, Node

Head = int | Node  # a word, or a node


class StandIn(Enum):
    """Where a missing head came from. The values are warnings."""

    COREFUD_DEFAULT = (
        "{key} gives no heads. For {match} matching, a mention's first word stands in for a "
        "missing head, as in corefud-scorer."
    )
    KEY_TREE = "{key} gives no heads. For {match} matching they come from its dependency tree."
    KEY_FIRST_WORD = (
        "{key} has neither heads nor a dependency tree. For {match} matching, a mention's first "
        "word stands in for its head."
    )
    RESPONSE_TREE = (
        "{response} gives no heads. For {match} matching they come from the key: from its mention "
        "of the same words, or else from its dependency tree."
    )
    RESPONSE_FIRST_WORD = (
        "{response} gives no heads, and the key has no dependency tree to take them from. For "
        "{match} matching, the first word stands in for the head of a mention that the key lacks."
    )


class Heads:
    """Finds the heads of one pair of documents, and notes where missing ones came from."""

    def __init__(self, key: Document, response: Document) -> None:
        self._key, self._response = key, response
        self._key_has_heads, self._response_has_heads = _has_heads(key), _has_heads(response)
        self._first_word_key = key.format == "corefud" and not self._key_has_heads
        self.stand_ins: set[StandIn] = set()

    def in_key(self, mention: Mention) -> Head:
        if self._first_word_key and mention.start < mention.end:
            self.stand_ins.add(StandIn.COREFUD_DEFAULT)
        if self._key_has_heads or self._first_word_key or _is_one_node(mention):
            return stated_head(mention)
        head = self._highest(self._key, mention)
        self.stand_ins.add(StandIn.KEY_FIRST_WORD if head is None else StandIn.KEY_TREE)
        return stated_head(mention) if head is None else head

    def in_response(self, mention: Mention) -> Head:
        if self._response_has_heads or self._first_word_key or _is_one_node(mention):
            return stated_head(mention)
        head = self._key_heads.get(mention.span) if mention.is_plain else None
        if head is None:
            head = self._highest(self._response, mention)
        self.stand_ins.add(StandIn.RESPONSE_FIRST_WORD if head is None else StandIn.RESPONSE_TREE)
        return stated_head(mention) if head is None else head

    def _highest(self, document: Document, mention: Mention) -> int | None:
        """The first of the mention's words that are nearest to a root of the key's tree."""
        if mention.end >= len(self._depths):
            return None
        if not mention.nodes:
            depths = self._depths[mention.start : mention.end + 1]
            return mention.start + depths.index(min(depths))
        starts = document.sentence_starts
        words = (starts[node.sentence] + node.word - 1 for node in mention.nodes if not node.sub)
        return min(words, key=self._depths.__getitem__, default=None)

    @cached_property
    def _key_heads(self) -> dict[tuple[int, int], Head]:
        if not self._key_has_heads:
            return {}
        return {m.span: stated_head(m) for chain in self._key.chains for m in chain if m.is_plain}

    @cached_property
    def _depths(self) -> list[int]:
        """Each word's distance from its root, or nothing if the key has no tree."""
        tokens = self._key.tokens
        if not any(token.parent for token in tokens):
            return []
        return [len(tokens) if depth is None else depth for depth in self._key.depths]


def _has_heads(document: Document) -> bool:
    return any(m.heads or m.zero_head for chain in document.chains for m in chain)


def _is_one_node(mention: Mention) -> bool:
    return len(mention.nodes) == 1 if mention.nodes else mention.start == mention.end


def stated_head(mention: Mention) -> Head:
    """The head that the file gives, or else the first word."""
    if mention.zero_head is not None:
        return mention.zero_head
    if mention.heads:
        return mention.heads[0]
    return mention.nodes[0] if mention.nodes else mention.start
