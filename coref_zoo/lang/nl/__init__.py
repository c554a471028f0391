"""Dutch, with the forms of older books."""

from pathlib import Path

from coref_zoo.lang.listed import ListedLanguage


class Dutch(ListedLanguage):
    name = "Dutch"
    folders = (Path(__file__).parent,)
    short_example = "Nora en haar broer wonnen."

    def normalized(self, text: str) -> str:
        return text.lower().replace("’", "'")
