"""A personal name in its parts, and whether two names may be one person's."""

import re
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING

from coref_zoo.lang.titles import Title

if TYPE_CHECKING:
    from coref_zoo.lang.language import Language

_WORD = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*")
_NICKNAME = re.compile(r"(?<=\s)[\"“«‘'(]([^\W\d_][\w -]*)[\"”»’')](?=\s)")


@dataclass(frozen=True)
class PersonName:
    """Made by `Language.parse_name`. All words are in lower case.

    A lone word is a given name, unless its title or the language's dictionary says otherwise.
    """

    title: Title | None = None
    given: tuple[str, ...] = ()
    particle: str | None = None  # `van der`
    surname: str | None = None
    nickname: str | None = None  # `Bobby` of `Robert "Bobby" Kincaid`
    suffix: str | None = None  # `Jr.`, `VIII`
    gender: str | None = None  # from the title, or else from the first given name
    forms: tuple[frozenset[str], ...] = ()  # for each of `words`, the names that it may be
    short_for: frozenset[str] = frozenset()  # what the first given name may be a nickname of

    @property
    def words(self) -> tuple[str, ...]:
        """The given names and the surname."""
        return (*self.given, self.surname) if self.surname else self.given

    def is_within(self, other: "PersonName") -> bool:
        """Whether each of this name's words is in the other, in any order: `Ida` in `Berg, Ida`.

        A nickname is within the given name that it is short for. An initial is within a word that
        begins with it, if a whole word is shared too.
        """
        known = frozenset(filter(None, [other.nickname])).union(*other.forms)
        missing = [w for w, forms in zip(self.words, self.forms, strict=True) if not forms & known]
        if self.short_for.intersection(other.given):
            missing = [word for word in missing if word != self.given[0]]
        initials = {word[0] for word in other.words}
        return len(missing) < len(self.words) and initials.issuperset(missing)

    def may_be_one_person(self, other: "PersonName") -> bool:
        """Whether one name is within the other, and neither gender nor suffix parts them."""
        if differ(self.sure_gender, other.sure_gender) or differ(self.suffix, other.suffix):
            return False
        return self.is_within(other) or other.is_within(self)

    @property
    def sure_gender(self) -> str | None:
        """None for a lone word, since `Martin` may be the surname of a woman."""
        return self.gender if self.title or len(self.words) > 1 else None


def differ(one: str | None, other: str | None) -> bool:
    """Whether both are known, and are not the same."""
    return bool(one and other and one != other)


def split_off_nickname(text: str) -> tuple[str, str | None]:
    """`Robert "Bobby" Kincaid` is `Robert Kincaid`, and `Bobby`."""
    found = _NICKNAME.search(text)
    return (text[: found.start()] + text[found.end() + 1 :], found[1]) if found else (text, None)


def parse_name(text: str, language: "Language") -> PersonName:
    text = unicodedata.normalize("NFC", text).lstrip("@").partition("@")[0]
    text, nickname = split_off_nickname(text)
    nickname = nickname and language.normalized(nickname)
    words = _in_spoken_order(language.normalized(text), language)
    suffix = words.pop() if words[1:] and words[-1] in language.words.name_suffixes else None
    title, words = _split_off_title(words, language)
    # A first word is a given name even if it could be a particle: `Al Lund`, `Van Morrison`.
    inner = words[0 if title else 1 : -1]
    particles = [word for word in inner if word in language.words.name_particles]
    words = [word for word in words if word not in particles] or words

    is_only_given = bool(suffix) or title is None or title.kind == "kin"
    place = None if len(words) < 2 and is_only_given else language.surname_place(words)
    surname = None if place is None else words.pop(place)
    gender = title.gender if title else None
    return PersonName(
        title,
        tuple(words),
        " ".join(particles) or None,
        surname,
        nickname,
        suffix,
        gender or (language.gender_of_name(words[0]) if words else None),
        tuple(_forms(word, language) for word in [*words, surname] if word),
        frozenset(language.full_names(words[0]) if words else ()),
    )


def _in_spoken_order(text: str, language: "Language") -> list[str]:
    """`Berg, Ida` is `Ida Berg`, but the comma of `Tom Berg, Jr.` changes nothing."""
    before, after = (_WORD.findall(part) for part in text.partition(",")[::2])
    return before + after if language.words.name_suffixes.issuperset(after) else after + before


def _split_off_title(words: list[str], language: "Language") -> tuple[Title | None, list[str]]:
    """The title, and the words after it. What precedes an office goes with it: `Trade Minister`."""
    titles: list[Title] = []
    start = 0
    for place, word in enumerate(words[:-1]):  # a last word is a name: `Mr. King`
        is_name = place > start and word in language.words.titles_that_are_names
        if not is_name and (title := language.title(word)):
            titles.append(title)
            start = place + 1
    return max(reversed(titles), key=lambda title: bool(title.gender), default=None), words[start:]


def _forms(word: str, language: "Language") -> frozenset[str]:
    """Either half of `Smith-Jones` may stand for it."""
    parts = {word.replace("’", "'"), *word.split("-")}
    return frozenset(form for part in parts for form in language.name_forms(part))
