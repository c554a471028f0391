"""The head of each mention, for head and partial matching.

A head that the file gives is used (the first, of RuCor's several). Where it gives none:

- in a document that has heads on other mentions, and in any CorefUD key, it is the first word,
  as for corefud-scorer;
- in a response without any, a span that the key has too takes the key's head;
- otherwise it is the mention's highest word in the key's tree, or without a tree its first word.
"""

from collections import Counter
from functools import cached_property

from coref_zoo.document import Document, Mention, Node

Head = int | Node  # a word, or a node


class Heads:
    """Finds the heads of one pair of documents, and counts where missing ones came from."""

    def __init__(self, key: Document, response: Document) -> None:
        self._key, self._response = key, response
        self._key_has_heads, self._response_has_heads = _has_heads(key), _has_heads(response)
        self._first_word_key = key.format == "corefud" and not self._key_has_heads
        self.sources: Counter[str] = Counter()

    def in_key(self, mention: Mention) -> Head:
        if self._key_has_heads or self._first_word_key:
            return _stated(mention)
        return self._from_tree(mention, "key")

    def in_response(self, mention: Mention) -> Head:
        if self._response_has_heads or self._first_word_key:
            return _stated(mention)
        if mention.is_plain and mention.span in self._key_heads:
            self.sources["response from key"] += 1
            return self._key_heads[mention.span]
        return self._from_tree(mention, "response")

    def _from_tree(self, mention: Mention, side: str) -> Head:
        words: range | list[int] = range(mention.start, mention.end + 1)
        if mention.nodes:
            starts = (self._key if side == "key" else self._response).sentence_starts
            words = [starts[n.sentence] + n.word - 1 for n in mention.nodes if not n.sub]
        if len(words) < 2 or not self._depths or words[-1] >= len(self._depths):
            if len(words) > 1:
                self.sources[f"{side} from first word"] += 1
            return words[0] if words else _stated(mention)
        self.sources[f"{side} from key"] += 1
        return min(words, key=self._depths.__getitem__)

    @cached_property
    def _key_heads(self) -> dict[tuple[int, int], Head]:
        if not self._key_has_heads:
            return {}
        return {m.span: _stated(m) for chain in self._key.chains for m in chain if m.is_plain}

    @cached_property
    def _depths(self) -> list[int]:
        """Each word's distance from its root, or nothing if the key has no tree."""
        tokens = self._key.tokens
        if not any(token.parent for token in tokens):
            return []
        depths = [0] * len(tokens)
        for sentence in self._key.sentences:
            children: dict[int, list[int]] = {}
            for word in range(sentence.start, sentence.stop):
                depths[word] = len(tokens)  # stays so in a cycle, or without a parent
                if (parent := tokens[word].parent) is not None:
                    children.setdefault(parent, []).append(word)
            waiting = [(word, 0) for word in children.get(0, ())]
            while waiting:
                word, depth = waiting.pop()
                depths[word] = depth
                below = children.get(word - sentence.start + 1, ())
                waiting += [(child, depth + 1) for child in below]
        return depths


def _has_heads(document: Document) -> bool:
    return any(m.heads or m.zero_head for chain in document.chains for m in chain)


def _stated(mention: Mention) -> Head:
    if mention.zero_head is not None:
        return mention.zero_head
    if mention.heads:
        return mention.heads[0]
    return mention.nodes[0] if mention.nodes else mention.start
