"""OntoNotes' conventions, which CoNLL-2012 files and Lee's JSON Lines share."""

_ESCAPES = {
    "/.": ".",
    "/?": "?",
    "/-": "-",
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "-LAB-": "<",
    "-RAB-": ">",
    "-AMP-": "&",
}


def unescape(word: str) -> tuple[str, str | None]:
    """The word as people write it, and the file's spelling if that differs."""
    return (_ESCAPES[word], word) if word in _ESCAPES else (word, None)


def genre_of(name: str) -> str | None:
    """The first folder of a name such as `nw/wsj/00/wsj_0001`."""
    folder, slash, _ = name.partition("/")
    return folder if slash and folder.isalnum() else None
