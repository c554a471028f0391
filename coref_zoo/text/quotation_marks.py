"""Pairs quotation marks. Everything that looks for quotations starts from these pairs."""

from collections import Counter

from coref_zoo.document import Document

DOUBLE, SINGLE = frozenset('"“”'), frozenset("'‘’")
_CLOSING = frozenset({"»", "”", "''"})
PAIRED = _CLOSING | {"«", "„", "``", '"', "“"}  # single marks are paired only once they are curled


def paired_marks(words: list[str], longest: int) -> list[tuple[int, int]]:
    """The places of each outermost pair. A mark that stays open for more words is a stray one."""
    pairs: list[tuple[int, int]] = []
    opened: list[int] = []
    for index, word in enumerate(words):
        if word not in PAIRED:
            continue
        if opened and index - opened[-1] > longest:
            opened.clear()
        partner = words[opened[-1]] if opened else ""
        if word == '"':
            after = "".join(words[index + 1 : index + 2])
            closes = (partner == word and words[index - 1] != ":") or after in (",", ".", "")
        else:
            closes = word in _CLOSING or (word, partner) == ("“", "„")
        if not closes:
            opened.append(index)
        elif opened and index - (start := opened.pop()) <= longest:
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, index))
    return pairs


def with_usual_marks(document: Document) -> list[str]:
    """The words, with English marks for `「…」`, and for `»…«` or `”…”` if the text quotes so."""
    words, usual = document.words, dict(zip("「」『』", "“”‘’", strict=True))
    opening = Counter(
        word
        for index, word in enumerate(words)
        if word in "«»›“”" and _opens(document, index) and _around(document, index)[1].isalpha()
    )
    if opening["»"] + opening["›"] > opening["«"]:
        usual |= dict(zip("»«›‹", '"”‘’', strict=True))
    if opening["”"] > opening["“"]:
        usual["”"] = '"'
    return [usual.get(word, word) for word in words]


def curled(document: Document, words: list[str], tokens: range, marks: frozenset[str]) -> list[str]:
    """Those `words`, with “ and ” for the `marks` that the spacing shows to open and to close.

    If `marks` are the single ones, then double marks become apostrophes, which are not paired.
    """
    words = words[tokens.start : tokens.stop]
    if "„" in words:  # “ closes such a quotation
        return words
    for offset, word in enumerate(words):
        if word in marks:
            words[offset] = _facing(document, tokens[offset], word) or word.replace("’", "'")
        elif word in DOUBLE:
            words[offset] = "'"
    if '"' not in words[1:-1]:  # at either end, a mark faces inwards whatever its spacing
        words[:1] = ["“" if word == '"' else word for word in words[:1]]
        words[-1:] = ["”" if word == '"' else word for word in words[-1:]]
    return words


def is_left_open(words: list[str]) -> bool:
    """Whether curled words end inside a quotation."""
    return words.count("“") > words.count("”") + words.count("„")


def _facing(document: Document, index: int, mark: str) -> str | None:
    """“ or ”, by what touches the mark. None if that does not tell, as in `the boys' room`."""
    if mark in "“‘”":
        return "”" if mark == "”" else "“"
    if _opens(document, index):
        return None if mark == "’" else "“"
    before, after = _around(document, index)
    return None if not before or (mark in SINGLE and (before in "sn" or after.isalpha())) else "”"


def _opens(document: Document, index: int) -> bool:
    before, after = _around(document, index)
    return bool(after) and (not before or (before in "-—([:" and after.isalpha()))


def _around(document: Document, index: int) -> tuple[str, str]:
    """The characters that touch a token."""
    text, (start, stop) = document.text or "", document.tokens[index].chars or (0, 0)
    return text[start - 1 : start].strip(), text[stop : stop + 1].strip()
