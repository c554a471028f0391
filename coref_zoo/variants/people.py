"""Finds the people whose names can be changed safely, and every place where they are named."""

from collections.abc import Iterator
from typing import NamedTuple

from coref_zoo.document import Document
from coref_zoo.lang import Language

_STEM = 3  # letters. A word that begins like a name may be a form of it that we do not know.


class Naming(NamedTuple):
    """The words `start` to `stop`, with `stop` excluded."""

    start: int
    stop: int
    shape: str  # "full", "given" or "surname"


class Person(NamedTuple):
    gender: str
    namings: list[Naming]


def people_of(document: Document, language: Language) -> list[Person]:
    """Those who are called by a given name and a surname at the end of a mention, and who share
    neither with anybody else. Anyone with a doubtful use of their name is left out."""
    words, starts = document.words, set(document.sentence_starts)
    capitalised = {i: language.normalized(w) for i, w in enumerate(words) if w[0].isupper()}
    people: dict[int, Person] = {}  # by the place of their first naming

    def is_other_name(index: int) -> bool:
        return index in capitalised and index not in starts and not language.title(words[index])

    for place, gender in _full_names(document, language):
        given, surname = (_uses(capitalised, place + offset, language) for offset in (0, 1))
        if given is None or surname is None or given & surname:
            continue
        full = {index for index in given if index + 1 in surname and index + 1 not in starts}
        namings = [
            *(Naming(index, index + 2, "full") for index in full),
            *(Naming(index, index + 1, "given") for index in given - full),
            *(Naming(index, index + 1, "surname") for index in surname if index - 1 not in full),
        ]
        if not any(
            is_other_name(one.stop) or (one.shape != "full" and is_other_name(one.start - 1))
            for one in namings
        ):
            people.setdefault(min(namings).start, Person(gender, sorted(namings)))
    edges = {edge for chain in document.chains for m in chain for edge in (m.start, m.end + 1)}
    return [
        person
        for person in people.values()
        if not any(one.shape == "full" and one.start + 1 in edges for one in person.namings)
    ]


def _full_names(document: Document, language: Language) -> Iterator[tuple[int, str]]:
    """The place and the gender of each given name that a surname follows."""
    words = document.words
    for chain in document.clusters():
        pronouns = (language.pronoun(words[start]) for start, end in chain if start == end)
        genders = {pronoun.gender for pronoun in pronouns if pronoun and pronoun.gender}
        for start, end in chain:
            if start < end and words[end - 1].istitle() and words[end].istitle():
                gender = language.gender_of_name(language.normalized(words[end - 1]))
                is_surname = len(words[end]) >= _STEM and words[end].isalpha()
                if gender and is_surname and genders <= {gender}:  # not `Victoria Station`, an `it`
                    yield end - 1, gender


def _uses(capitalised: dict[int, str], place: int, language: Language) -> set[int] | None:
    """The places of all forms of the name at `place`. None if some word only may be one."""
    name = capitalised[place]
    similar = {i: word for i, word in capitalised.items() if word[:_STEM] == name[:_STEM]}
    forms = language.name_forms(name)
    if all(forms & language.name_forms(word) for word in similar.values()):
        return set(similar)
    return None
