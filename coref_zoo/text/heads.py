"""The head word of a span: from the tree if there is one, else from tags, else from the words.

Without a tree, only the words before the first preposition, conjunction, verb or comma that
follows a noun count. English puts the head last among them, and Russian puts it first.
"""

import re

from coref_zoo.document import Document, Token
from coref_zoo.text.pronouns import pronoun

_CYRILLIC = re.compile("[\u0400-\u04ff]")
_ADJECTIVE = re.compile(
    r"(\w{2,}(ый|ой|ая|ое|ые|ого|ому|ым|ых|ыми|ую|[кгхжчшщн](ий|их|им|ими|его|ему)|[кгхжчшщ]ие"
    r"|[жчшщ](ее|ей)|[сц]ком|[нв]ном|яя|юю)|эт(от|а|о|и|ой|ом|у|их|им|ими|ого|ому)|т(от|а|о|е|ой|ом"
    r"|у|ех|ем|ого)|вс(е|я|ю|ей|ех|ем|его|еми)|весь|од(ин|на|но|ном)|дв(а|е|ух)|тр(и|ех)|\d+)",
    re.IGNORECASE,
)
_STOPS = re.compile(
    r"of|in|on|at|for|with|from|to|by|about|as|between|into|over|under|near|like|that|who|whom|which"
    r"|whose|where|when|and|or|but|is|are|was|were|has|have|had|[,;:(\[—–]|--"
)
_PENN = {"NN": "NOUN", "NNS": "NOUN", "NNP": "PROPN", "NNPS": "PROPN", "PRP": "PRON", "CD": "NUM"}


def word_class(token: Token) -> str | None:
    """The word's universal class, with Penn Treebank tags as a stand-in. None if it has no tag."""
    if token.upos:
        return token.upos
    return _PENN.get(token.xpos, "X") if token.xpos and token.xpos.isupper() else None


def find_head(document: Document, start: int, end: int) -> int:
    """The index of the head of the words `start` to `end`."""
    if start == end:
        return start
    tokens = document.tokens[start : end + 1]
    words = [i for i, token in enumerate(tokens) if any(map(str.isalnum, token.text))]
    if not words:
        return start
    if all(token.parent is not None for token in tokens):
        return _top_of_tree(document, [start + i for i in words], start, end)
    if any(_CYRILLIC.search(tokens[i].text) for i in words):
        return start + _russian_head(tokens, words)
    return start + _english_head(tokens, words)


def _top_of_tree(document: Document, words: list[int], start: int, end: int) -> int:
    """The word nearest to the root, among those of the span's first sentence."""
    sentence = document.sentences[document.sentence_of(words[0])]

    def above(word: int) -> int:
        return sentence.start + (document.tokens[word].parent or 0) - 1

    def depth(word: int) -> int:
        found = document.depths[word]
        return len(document.tokens) if found is None else found

    inside = range(max(start, sentence.start), end + 1)
    tops = [word for word in words if word < sentence.stop and above(word) not in inside]
    return tops[0] if len(tops) == 1 else min(tops or words[:1], key=depth)


def _russian_head(tokens: tuple[Token, ...], words: list[int]) -> int:
    # `его` and `своей` open a phrase more often than they head it.
    content = [i for i in words if not pronoun(tokens[i].text)] or words
    if tokens[words[0]].text.lower() in ("я", "ты", "он", "она", "оно", "мы", "вы", "они"):
        return words[0]
    nouns = [i for i in content if tokens[i].upos in ("NOUN", "PROPN")]
    if nouns:
        # Skip a phrase inside an attribute: `стоявший у окна стол`.
        prepositions = [i for i in range(1, nouns[0]) if tokens[i].upos == "ADP"]
        if prepositions and len(nouns) > 1 and tokens[prepositions[0] - 1].upos in ("VERB", "ADJ"):
            return nouns[1]
        return _name_after_title(tokens, nouns)
    others = (i for i in content if len(tokens[i].text) > 1)
    return next((i for i in others if not _ADJECTIVE.fullmatch(tokens[i].text)), content[-1])


def _name_after_title(tokens: tuple[Token, ...], nouns: list[int]) -> int:
    """The first noun, but `Сало` in `губернатор Сало`, where the name shares its title's case."""

    def person(index: int) -> list[str]:
        return re.findall(r"Animacy=Anim|Case=\w+", tokens[index].feats or "")

    first = nouns[0]
    if tokens[first].upos == "NOUN" and "Animacy=Anim" in person(first):
        for index in nouns[1:]:
            if any(token.text == "," or token.upos == "ADP" for token in tokens[first:index]):
                break
            if tokens[index].upos == "PROPN" and person(index) == person(first):
                return index
    return first


def _english_head(tokens: tuple[Token, ...], words: list[int]) -> int:
    is_word = set(words)
    head = None
    for i, token in enumerate(tokens):
        kind = word_class(token)
        if head is not None:
            hyphenated = "-" in (tokens[i - 1].text, tokens[min(i + 1, len(tokens) - 1)].text)
            closes = _STOPS.fullmatch(token.text) or kind in ("ADP", "VERB", "AUX", "SCONJ")
            if closes and not hyphenated:
                break
        if i in is_word and token.text not in ("'s", "’s") and kind in (None, "NOUN", "PROPN"):
            head = i
    if head is None:
        return next((i for i in words if word_class(tokens[i]) in ("PRON", "NUM")), words[-1])
    return head
