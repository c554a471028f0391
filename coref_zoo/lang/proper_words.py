"""The words of a text whose capitals show them to be names, and the runs that they make."""

from itertools import groupby, pairwise

from coref_zoo.document import Document, Span
from coref_zoo.lang.language import Language
from coref_zoo.lang.titles import is_trained


class ProperWords:
    """What one pass over a text tells of its names.

    Attributes:
        titles: Its words that a mention's traits set apart from a name.
        words: Those that have a capital where only a name would.
        runs: The longest runs of such words, titles and initials within a sentence.
    """

    def __init__(self, document: Document, language: Language) -> None:
        words = document.words
        self.titles = {word for word in set(words) if is_trained(language.title(word))}
        self.words = {
            word
            for before, word in pairwise(words)
            if word[0].isupper() and not word.isupper() and not language.pronoun(word)
            if before.islower() or before == "," or before in self.titles or before.istitle()
        } - {word.title() for word in language.words.determiners}
        self.words -= language.common_nouns(words)
        self.runs: list[Span] = []
        for sentence in document.sentences:
            places = range(sentence.start, sentence.stop)
            for is_name, group in groupby(places, lambda index: self._belongs(words[index])):
                if is_name:
                    run = list(group)
                    self.runs.append((run[0], run[-1]))

    def _belongs(self, word: str) -> bool:
        is_initial = len(word) == 2 and word[1] == "."
        return word in self.words or (word[0].isupper() and (is_initial or word in self.titles))
