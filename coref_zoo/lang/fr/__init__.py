"""French."""

from pathlib import Path

from coref_zoo.lang.listed import ListedLanguage


class French(ListedLanguage):
    name = "French"
    folders = (Path(__file__).parent,)
    short_example = "Nora et son frère ont gagné."
    has_single_marks = False
    nouns_come_first = True

    def normalized(self, text: str) -> str:
        """The tokenizer leaves the hyphen of `dit-il` on the pronoun."""
        return text.lower().replace("’", "'").removeprefix("-")
