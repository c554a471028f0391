"""The form in which names are compared, and what one form may be short for."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from coref_zoo.lang import Language

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*[+#]*")
_INNER_STOP = re.compile(r"(?<=\b\w)\.(?=\w\b)")  # `U.S.`
_ACCENT_ON_LATIN = re.compile("(?<=[a-z])[\u0300-\u036f]+")

Words = tuple[str, ...]


class NameForm(NamedTuple):
    """`Mrs. Ida Lund` is ("mrs", ("ida", "lund"), "Fem"). The gender is that of the title.

    An office, and a title that goes with any other, such as `Aunt`, are left out.
    """

    title: str | None
    words: Words
    gender: str | None = None
    suffix: str | None = None  # `Jr.`, `VIII`

    @property
    def is_epithet(self) -> bool:
        """`the Invisible Man` is one word: it has no parts, and holds only within its story."""
        return " " in self.words[0]


def is_personal(name: str, kind: str | None, gender: str | None, language: Language) -> bool:
    """By the entity's type or, if the model gives none, by a gender or a title."""
    if kind:
        return kind == "person"
    person = language.parse_name(name)
    return bool(gender or person.gender or person.title)


@lru_cache(maxsize=50_000)
def form_of(name: str, is_person: bool, language: Language) -> NameForm | None:
    """None for what only looks like a name: `the Doctor`, `Monday`, `Acme's founder`."""
    lists, written = language.words, name.split()
    has_article = written[1:] and written[0].lower() in lists.definite_articles
    if is_person and has_article and _is_epithet(written, language):
        return NameForm(None, (" ".join(written).lower(),))
    if not is_person and (has_article or (written[1:] and written[0] in lists.demonstratives)):
        written = written[1:]
    if not written or not _has_capitals(written, language):
        return None
    title = gender = suffix = None
    if is_person:
        person = language.parse_name(" ".join(written))
        words, suffix = tuple(map(_plain, person.words)), person.suffix
        if person.title:
            title = person.title.standard if person.title.kind == "honorific" else None
            gender = person.title.gender
        if all(_is_role(word, language) for word in words) and not (title or gender):
            return None
    else:
        text = _INNER_STOP.sub("", " ".join(written)).rstrip(".")
        text = _plain(language.normalized(_spelled_out(text, language.abbreviations)))
        words = tuple(word for word in _WORD.findall(text) if word not in lists.and_words)
        while words[1:] and words[-1] in lists.legal_forms:
            words = words[:-1]
        if all(word in lists.weekdays or word in lists.months or word.isdigit() for word in words):
            return None
    return NameForm(title, words, gender, suffix) if words else None


def _is_epithet(written: list[str], language: Language) -> bool:
    has_capitals = all(word.istitle() for word in written[1:])
    return has_capitals and not language.title(written[-1]) and not language.common_nouns(written)


def _spelled_out(name: str, abbreviations: dict[str, str]) -> str:
    """Initials are spelled out in a longer name too: `US Congress`."""
    words = (abbreviations.get(w.rstrip("."), w) if w.isupper() else w for w in name.split())
    return abbreviations.get(name) or " ".join(words)


def _has_capitals(written: list[str], language: Language) -> bool:
    lists, first, last = language.words, written[0], written[-1]
    if first.islower() and last.islower() and len(written) < 3:  # a chat may have no capitals
        return first in lists.masculine_names or first in lists.feminine_names
    opens = first.lower() != first or first in lists.name_particles
    return opens and not (language.capitalises_whole_names and last.islower())


def _is_role(word: str, language: Language) -> bool:
    lists = language.words
    is_title = language.title(word) and word not in lists.titles_that_are_names
    return bool(is_title) or word in lists.unnamed_speakers or word.isdigit() or not word[1:]


def _plain(text: str) -> str:
    """Without the accents of Latin letters, which one writer types and the next does not."""
    bare = _ACCENT_ON_LATIN.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


def is_short(form: NameForm) -> bool:
    """Whether a person's name has too little to tell its bearer from others: `Ida`, `Mr. Lund`."""
    return len(form.words) == 1 and not form.suffix


def initials_of(full: Words, language: Language) -> set[str]:
    """`UN` of `United Nations`. Prepositions and articles may have a letter or none."""
    lists = language.words
    main = [w for w in full if w not in lists.prepositions and w not in lists.determiners]
    return {"".join(word[0] for word in words) for words in (full, main) if words[1:]}


def lacks_middle_names(short: Words, full: Words) -> bool:
    """Whether the two differ only in middle names, which `short` leaves out or has as initials."""
    if short == full or (short[0], short[-1]) != (full[0], full[-1]):
        return False
    return len(short) == 2 or (len(short) == len(full) and all(map(_abbreviates, short, full)))


def has_short_given_name(short: Words, full: Words, language: Language) -> bool:
    """`Bob Lund` or `R. Lund` of `Robert Lund`."""
    is_short_for = _abbreviates(short[0], full[0]) or full[0] in language.full_names(short[0])
    return short != full and short[-1] == full[-1] and is_short_for


def _abbreviates(short: str, full: str) -> bool:
    return short in (full, full[0])
