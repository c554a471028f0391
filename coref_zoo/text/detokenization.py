"""Gives a tokenised document a text, and each token its place in it.

CoNLL-U records the spacing (`SpaceAfter=No`, multiword tokens, `# newpar`). Other documents are
spaced by the usual rules of punctuation.
"""

import re
from dataclasses import replace

from coref_zoo.document import Document, Token
from coref_zoo.lang import by_alphabet

_LEANS_LEFT = re.compile(r"(?i)[.,;:!?…)\]}»”’%]+|''|n['’]t|['’](s|m|d|re|ve|ll)")
_LEANS_RIGHT = re.compile(r"[(\[{«„‘$£€#]|``")


def raw_text(document: Document) -> Document:
    """The document with `text` and `Token.chars`. One that has them is returned as it is."""
    if document.text is not None and all(token.chars for token in document.tokens):
        return document
    gaps = _recorded_gaps(document) or _usual_gaps(document)
    for sentence in document.sentences[1:]:
        if any(re.match(r"#?\s*newpar(\s|$)", comment) for comment in sentence.comments):
            gaps[sentence.start] = "\n\n"
    pieces, tokens, length = [], [], 0
    for gap, token in zip(gaps, document.tokens, strict=True):
        pieces += [gap, token.text]
        length += len(gap) + len(token.text)
        tokens.append(replace(token, chars=(length - len(token.text), length)))
    return replace(document, tokens=tuple(tokens), text="".join(pieces))


def _has_no_space_after(token: Token) -> bool:
    return "SpaceAfter=No" in (token.misc or "").split("|")


def _recorded_gaps(document: Document) -> list[str] | None:
    """What precedes each word, if the document says."""
    glued = {i + 1 for i, token in enumerate(document.tokens) if _has_no_space_after(token)}
    is_recorded = bool(glued)
    for sentence in document.sentences:
        for first, last, token in sentence.multiwords:
            start, stop = sentence.start + first - 1, sentence.start + last
            # The words of `del` are `de` and `el`: only spelled apart do they have places.
            if "".join(document.words[start:stop]) == token.text:
                glued.update(range(start + 1, stop))
            if _has_no_space_after(token):
                glued.add(stop)
                is_recorded = True
    if not is_recorded:
        return None
    return ["" if i == 0 or i in glued else " " for i in range(len(document.tokens))]


def _usual_gaps(document: Document) -> list[str]:
    words = document.words
    glued = {0}
    is_open = {'"': False, "'": False, "„": False}
    for index, word in enumerate(words):
        before, after = words[index - 1] if index else "", "".join(words[index + 1 : index + 2])
        if word == "'" and before.endswith("s") and not is_open[word]:
            glued.add(index)
        elif word in ('"', "'"):
            is_open[word] = not is_open[word] and after not in (".", ",", "")
            glued.add(index + is_open[word])
        elif word == "“":  # it closes a Russian quotation, and opens an English one
            glued.add(index + (not is_open["„"]))
            is_open["„"] = False
        elif word == "-" and before[-1:].isalnum() and after[:1].isalnum():
            # Russian corpora write a dash with the same character, and dashes are commoner.
            lists = by_alphabet(before + after).words
            is_listed = after in lists.after_hyphen or before.lower() in lists.before_hyphen
            if before.isascii() or is_listed:
                glued.update((index, index + 1))
        elif word == before == "-" or _LEANS_LEFT.fullmatch(word):
            glued.add(index)
        elif _LEANS_RIGHT.fullmatch(word):
            is_open["„"] |= word == "„"
            glued.add(index + 1)
    return ["" if index in glued else " " for index in range(len(words))]
