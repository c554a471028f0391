"""The interface of a language, which is also the plain base that serves every unknown one."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from coref_zoo.document import Document, Span, Token
from coref_zoo.errors import CorefZooError
from coref_zoo.lang.chained_text import Agreement
from coref_zoo.lang.data_files import patterns, table_rows, word_lists
from coref_zoo.lang.heads import top_of_tree, word_class
from coref_zoo.lang.invented import InventedNames, read_invented_names
from coref_zoo.lang.labels import LabelKind
from coref_zoo.lang.mention_name import NameReader
from coref_zoo.lang.person_name import PersonName, parse_name
from coref_zoo.lang.pronouns import Pronoun, pronoun_table
from coref_zoo.lang.replacing import Replacer
from coref_zoo.lang.sentences import starts_by_punctuation
from coref_zoo.lang.titles import Title, title_table
from coref_zoo.lang.tokens import SpacyTokenizer

_CACHED_WORDS = 20_000
_BEFORE_SPEECH = frozenset({*":\"'“”‘«»›„「『-–—―", "--", "``"})


class Language:
    """The base has spaCy's tokens, ends sentences at punctuation, and knows names by capitals.

    A subclass names the `folders` of its data files, and overrides what it knows better.
    """

    name: str | None = None  # in English
    example: str | None = None  # a short text, for the server's page
    short_example: str | None = None  # a sentence whose first and third words corefer
    folders: tuple[Path, ...] = ()  # with any of pronouns.csv, titles.csv, patterns.toml, words/
    has_tagger = False  # whether `analyse` can supply lemmas and tags
    has_dialogue_dashes = False  # whether a dash inside a paragraph may open speech
    dashes_are_pauses = False  # whether one opens no speech even at the start of a sentence
    has_inward_marks = False  # whether speech may stand in »…«
    has_spaced_marks = False  # whether a space stands before a closing »
    has_single_marks = True  # whether speech may stand in single quotation marks
    capitalises_whole_names = True  # whether the last word of a proper name has a capital too
    vectors: str | None = None  # the default source of word vectors, for configs that use them
    words_to_recognise: int | None = None  # in a text of this length, `recognises` seldom fails
    name_reader: type[NameReader] = NameReader
    replacer: type[Replacer] = Replacer

    def __init__(self, code: str) -> None:
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy reads its data files again, since caches cannot be pickled."""
        return type(self), (self.code,)

    # Words and sentences

    @cached_property
    def words(self) -> SimpleNamespace:
        """The word lists, each a frozenset."""
        return word_lists(*self.folders)

    @cached_property
    def patterns(self) -> SimpleNamespace:
        """The regular expressions, each a string."""
        return patterns(*self.folders)

    def recognises(self, words: Sequence[str]) -> bool:
        """Whether words in lower case show this language so plainly that no library is asked."""
        return False

    def normalized(self, text: str) -> str:
        """The spelling in which words are looked up and compared."""
        return text.lower()

    def tokenizer(self) -> Callable[[str], list[str]]:
        """A function that cuts a run of characters without spaces into words."""
        return SpacyTokenizer(self.code)

    @cached_property
    def cutter(self) -> Callable[[str], tuple[str, ...]]:
        """The tokenizer with a cache. Its words always add up to the run, as offsets need."""
        tokenizer = self.tokenizer()

        @lru_cache(maxsize=_CACHED_WORDS)
        def cut(run: str) -> tuple[str, ...]:
            words = tuple(tokenizer(run))
            return words if "".join(words) == run else (run,)

        return cut

    def sentence_starts(
        self, words: list[str], chars: list[Span], start: int, stop: int
    ) -> Iterable[int]:
        """The words that open a sentence in the paragraph from `start` up to `stop`."""
        return starts_by_punctuation(words, chars, start, stop, self)

    # Grammar

    def analyse(self, document: Document, *, replace: bool = False) -> Document:
        """The document with lemmas and tags. Without a tagger, it must bring its own."""
        bare = sum(token.lemma is None or token.upos is None for token in document.tokens)
        if replace or lacks_features(document) or bare > len(document.tokens) / 2:
            raise CorefZooError(
                f"{document.id}: lemmas and morphology are needed, and there is no tagger "
                f"for {self.code!r}. Give CoNLL-U with LEMMA, UPOS and FEATS "
                "filled in, or use a model without those features."
            )
        return document

    def tagged(self, document: Document) -> Document:
        """The document with lemmas and tags if the language has a tagger, and else as it is."""
        return self.analyse(document) if self.has_tagger else document

    def find_head(self, document: Document, start: int, end: int) -> int:
        """The index of the head of the words `start` to `end`, by the tree if there is one."""
        if start == end:
            return start
        tokens = document.tokens[start : end + 1]
        words = [i for i, token in enumerate(tokens) if any(map(str.isalnum, token.text))]
        if not words:
            return start
        if all(token.parent is not None for token in tokens):
            return top_of_tree(document, [start + i for i in words], start, end)
        return start + self.phrase_head(tokens, words)

    def phrase_head(self, tokens: Sequence[Token], words: list[int]) -> int:
        """The head of a phrase that has no tree. `words` are its tokens that are no punctuation.

        The base takes the first word that is tagged as a noun, or else the first that has a
        capital after the opening word, or else the last word.
        """
        nouns = [i for i in words if word_class(tokens[i]) in ("NOUN", "PROPN")]
        capitalised = [i for i in words[1:] if tokens[i].text[0].isupper()]
        return (nouns or capitalised or words[-1:])[0]

    def number_of_noun(self, word: str) -> str | None:
        """Sing or Plur, by the look of a common noun in lower case."""
        return None

    def gender_of_noun(self, word: str) -> str | None:
        """Masc or Fem, if a common noun in lower case tells a person's gender: `wife`."""
        return _gender(word, self.words.masculine_nouns, self.words.feminine_nouns)

    # Pronouns

    @cached_property
    def pronouns(self) -> dict[str, Pronoun]:
        rows = table_rows(self.folders, "pronouns.csv")
        return pronoun_table(rows, self.words.pronouns_that_are_nouns)

    def pronoun(self, word: str) -> Pronoun | None:
        """What the word is as a pronoun, if it can be one."""
        return None if word in self.words.not_pronouns else self.pronouns.get(self.normalized(word))

    def pronoun_at(
        self, document: Document, index: int, *, as_trained: bool = False
    ) -> Pronoun | None:
        """The pronoun at that place of a document. The `I` of `to Charles I` is none.

        The capital of `Then I` shows no name where it opens a sentence, a quotation or a turn.
        Models were trained with only the first of those, which `as_trained` keeps to.
        """
        words = document.words
        if words[index] == "I" and words[index - 1].istitle() and words[index - 1].isalpha():
            is_inside = index - 1 > document.sentence_starts[document.sentence_of(index)]
            if is_inside and (as_trained or words[index - 2] not in _BEFORE_SPEECH):
                return None
        return self.pronoun(words[index])

    def agreement(self, pronoun: Pronoun) -> Agreement:
        """The number and gender that the pronouns of one entity share."""
        return pronoun.number, pronoun.gender

    # Names

    def common_nouns(self, words: Sequence[str]) -> set[str]:
        """Those of a text's words that have a capital wherever they stand, and are no names."""
        return set()

    def guess_types(
        self, document: Document, spans: Iterable[Span]
    ) -> dict[Span, dict[str, float]]:
        """Votes on the types of mentions in a tagged document, for a model that gives none."""
        return {}

    @cached_property
    def titles(self) -> dict[str, Title]:
        return title_table(table_rows(self.folders, "titles.csv"))

    def title(self, word: str) -> Title | None:
        """What the word is as a title, with or without its capital and its stop."""
        return self.titles.get(self.normalized(word).rstrip("."))

    @cached_property
    def abbreviations(self) -> dict[str, str]:
        """The names of a few things that texts seldom spell out, each with its usual name."""
        return {row["short"]: row["full"] for row in table_rows(self.folders, "abbreviations.csv")}

    @cached_property
    def parse_name(self) -> Callable[[str], PersonName]:
        """Reads a personal name: `Mayor Ida Berg`, `Berg, Ida`, `ida.berg@example.org`."""
        return lru_cache(maxsize=_CACHED_WORDS)(lambda text: parse_name(text, self))

    def surname_place(self, words: list[str]) -> int | None:
        """Which of a name's normalized words is the surname, if any is."""
        return -1

    def name_forms(self, word: str) -> set[str]:
        """The names that a normalized word may be a form of, itself included."""
        return {word}

    def full_names(self, word: str) -> set[str]:
        """The given names that a normalized word may be a nickname of."""
        return set()

    def gender_of_name(self, word: str) -> str | None:
        """Masc or Fem, if a normalized given name tells a gender."""
        return _gender(word, self.words.masculine_names, self.words.feminine_names)

    # Conversations

    def label_kind(self, word: str) -> LabelKind | None:
        """What a word in lower case most likely is before a colon, if the language can tell."""
        return None

    def is_personal_verb(self, word: str) -> bool:
        """Whether the word is a verb in the first or the second person."""
        return False

    # Variants of training documents

    @cached_property
    def invented_names(self) -> InventedNames | None:
        """From the last folder that has an `invented.toml`."""
        paths = [path for folder in self.folders if (path := folder / "invented.toml").exists()]
        return read_invented_names(paths[-1]) if paths else None

    def inflected(self, word: str, replaced: Token, gender: str) -> str:
        """A word of an invented name, in the form that fits the place of `replaced`."""
        return word


def _gender(word: str, masculine: frozenset[str], feminine: frozenset[str]) -> str | None:
    return "Masc" if word in masculine else "Fem" if word in feminine else None


def lacks_features(document: Document) -> bool:
    """Many words have no features, so a document lacks them only if none of its nouns has any."""
    nouns = [token for token in document.tokens if token.upos in ("NOUN", "PROPN")]
    return bool(nouns) and not any(token.feats for token in nouns)
