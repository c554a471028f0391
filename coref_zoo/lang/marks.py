"""Paired marks around and inside a name, which are copied all or none."""

import re
from itertools import product

_CLOSING = dict(zip("([{<«“„‘‹", ")]}>»”“’›", strict=True))
# An apostrophe or an underscore inside a word is no mark, and nor is a star or `<` among spaces.
_MARK = re.compile(r"[^\W_]['’_]+(?=[^\W_])|\s[*<>]\s|(\*+|`+|_+|~~|[][(){}<>«»“”„‘’‹›\"'])")
_BEFORE = re.compile(r"[^\w\s]*$")
_AFTER = re.compile(r"(?:[^\w\s]|_)*")
_MOST = 4  # marks that are looked for on each side
_PLACEHOLDERS = (("{{", "}}"), ("{", "}"), ("<", ">"), ("`", "`"), ("__", "__"))


def with_marks(name: str, text: str, start: int, stop: int) -> tuple[str, str] | None:
    """What must go before and after a name that was copied from `text[start:stop]`.

    None if its marks cannot be made to pair. A placeholder such as `<PERSON>` keeps its own.
    """
    before, after = text[max(start - _MOST, 0) : start], text[stop : stop + _MOST]
    if is_balanced(name):
        for opening, closing in (*_PLACEHOLDERS, *[("[", "]")] * name.isupper()):
            if before.endswith(opening) and after.startswith(closing) and "(" not in after[:2]:
                return opening, closing
        return "", ""
    before, after = _BEFORE.findall(before)[0], _AFTER.findall(after)[0]
    lefts = [before[len(before) - size :] for size in range(len(before) + 1)]
    # A comma or a stop inside a closing quotation mark is not the name's.
    rights = [after.lstrip(".,")[:size] for size in range(len(after) + 1)]
    pairs = sorted(product(lefts, rights), key=lambda pair: len(pair[0] + pair[1]))
    return next((pair for pair in pairs if is_balanced(pair[0] + name + pair[1])), None)


def is_balanced(name: str) -> bool:
    expected: list[str] = []
    for found in _MARK.finditer(name):
        mark, before = found[1], name[max(found.start() - 1, 0) : found.start()]
        if not mark:
            continue
        if expected and mark == expected[-1]:
            expected.pop()
        elif mark in "'’" and before in ("s", "S"):
            continue  # `the hens' eggs`
        elif mark in _CLOSING:
            expected.append(_CLOSING[mark])
        elif mark in _CLOSING.values():
            return False
        else:
            expected.append(mark)
    return not expected
