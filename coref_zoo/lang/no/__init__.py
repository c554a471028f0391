"""Norwegian, both Bokmål and Nynorsk."""

from collections.abc import Callable
from pathlib import Path

from coref_zoo.lang.listed import ListedLanguage
from coref_zoo.lang.tokens import SpacyTokenizer


class Norwegian(ListedLanguage):
    name = "Norwegian"
    folders = (Path(__file__).parent,)
    short_example = "Nora sa hun vant."

    def tokenizer(self) -> Callable[[str], list[str]]:
        return SpacyTokenizer("nb")
