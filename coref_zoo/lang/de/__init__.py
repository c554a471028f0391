"""German, in which a capital shows a noun, and not yet a name."""

import re
from collections.abc import Sequence
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.lang.listed import ListedLanguage
from coref_zoo.lang.pronouns import Pronoun

_NOUN = re.compile(r"\w{2,}(ung|heit|keit|schaft|tion|tät|nis)(en|se)?")
_ADJECTIVE = re.compile(r"[a-zäöüß]{3,}e[mnrs]?")


class German(ListedLanguage):
    name = "German"
    short_example = "Nora und ihr Bruder gewannen."
    folders = (Path(__file__).parent,)
    has_inward_marks = True
    dashes_are_pauses = True

    def pronoun_at(
        self, document: Document, index: int, *, as_trained: bool = False
    ) -> Pronoun | None:
        """The capital of `Sie` shows a form of address, unless punctuation explains it."""
        word, before = document.words[index], document.words[index - 1] if index else "."
        is_polite = word in self.pronouns and (before.isalpha() or before == ",")
        return self.pronouns[word] if is_polite else self.pronoun(word)

    def common_nouns(self, words: Sequence[str]) -> set[str]:
        """Those with a noun's ending, and those that mostly follow an article or an adjective."""
        articles, votes = self.words.determiners, dict.fromkeys(words, 0)
        for index, word in enumerate(words):
            if word.istitle():
                before = ["", "", *words[max(index - 2, 0) : index]]
                is_described = _ADJECTIVE.fullmatch(before[-1]) and (
                    before[-2].lower() in articles or before[-2] in self.words.prepositions
                )
                is_noun = before[-1].lower() in articles or is_described or _NOUN.fullmatch(word)
                votes[word] += 3 if is_noun else -1
        return {word for word, vote in votes.items() if vote > 0}
