"""Spanish."""

from pathlib import Path

from coref_zoo.lang.listed import ListedLanguage


class Spanish(ListedLanguage):
    name = "Spanish"
    folders = (Path(__file__).parent,)
    short_example = "Nora y su hermano ganaron."
    nouns_come_first = True

    def number_of_noun(self, word: str) -> str | None:
        if word.endswith(("os", "as", "es")):
            return "Plur"
        return None if word.endswith("s") else "Sing"
