"""French."""

import re
from collections.abc import Callable
from pathlib import Path

from coref_zoo.lang.listed import ListedLanguage

# A pronoun after its verb, as in `dit-il`, `a-t-elle` and `donne-le-moi`.
_CLITIC = re.compile(
    r"(?<=\w)(?<!rendez)(-(?:t(?=-)|je|tu|ils?|elles?|on|[nv]ous|[mt]oi|lui|les?|la|leur|ce))"
    r"(?!\w|-(?!ils?\b|elles?\b|on\b|[nv]ous\b|[mt]oi\b|lui\b|leur\b))",
    re.IGNORECASE,
)


class French(ListedLanguage):
    name = "French"
    folders = (Path(__file__).parent,)
    short_example = "Nora et son frère ont gagné."
    has_single_marks = False
    has_spaced_marks = True
    nouns_come_first = True

    def tokenizer(self) -> Callable[[str], list[str]]:
        cut = super().tokenizer()

        def cut_with_clitics(run: str) -> list[str]:
            parts = enumerate(_CLITIC.split(run))
            return [word for n, part in parts for word in ([part] if n % 2 else cut(part))]

        return cut_with_clitics

    def normalized(self, text: str) -> str:
        """The tokenizer leaves the hyphen of `dit-il` on the pronoun."""
        return text.lower().replace("’", "'").removeprefix("-")
