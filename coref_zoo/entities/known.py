"""The people and things that a user already knows, as the input's `known` lists them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from typing import Any

from coref_zoo.entities.types import TYPES
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.lang import Language, PersonName

GENDERS = {"masculine": "Masc", "feminine": "Fem", "neuter": "Neut"}
_SHAPE = 'Give [{"id": "e17", "name": "Ida Berg"}, ...].'
_OF_TABLES = ("count", "clusters", "language")  # `coref-zoo link` writes these too


@dataclass(frozen=True)
class KnownEntity:
    id: str | int
    name: str
    aliases: tuple[str, ...] = ()
    type: str | None = None
    gender: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    def as_person(self, name: str, language: Language) -> PersonName:
        """One of its names in its parts, with the gender that the user gave."""
        person = language.parse_name(name)
        return replace(person, gender=GENDERS.get(self.gender or "", person.gender))


KEYS = tuple(key.name for key in fields(KnownEntity))
Known = Iterable[Mapping[str, Any] | KnownEntity]


def checked_known(known: Any) -> tuple[KnownEntity, ...]:
    if isinstance(known, str | bytes | Mapping) or not isinstance(known, Iterable):
        raise CorefZooError(f"`known` is {quoted(known)}, not a list. {_SHAPE}")
    return checked_entities((f"Known entity {number}", one) for number, one in enumerate(known, 1))


def checked_entities(placed: Iterable[tuple[str, Any]]) -> tuple[KnownEntity, ...]:
    """Each value comes with the words that name its place in a message."""
    by_id: dict[str, KnownEntity] = {}
    for place, value in placed:
        try:
            entity = _checked(value)
        except CorefZooError as error:
            raise CorefZooError(f"{place}: {error}") from None
        if earlier := by_id.get(str(entity.id)):
            raise CorefZooError(
                f"{place}: the id {quoted(entity.id)} is already that of {quoted(earlier.name)}. "
                "Give each entity once, with its other names as `aliases`."
            )
        by_id[str(entity.id)] = entity
    return tuple(by_id.values())


def _checked(value: Any) -> KnownEntity:
    given = vars(value) if isinstance(value, KnownEntity) else value
    if not isinstance(given, Mapping):
        raise CorefZooError(f"{quoted(value)} is not an object. {_SHAPE}")
    for key in (key for key in given if key not in KEYS + _OF_TABLES):
        nearest = get_close_matches(str(key).lower(), KEYS, n=1)
        hint = f"The nearest is `{nearest[0]}`" if nearest else f"Those are {', '.join(KEYS)}"
        raise CorefZooError(f"{quoted(key)} is not a key of an entity. {hint}.")
    id, name, aliases = given.get("id"), given.get("name"), given.get("aliases")
    if type(id) is not int and not (isinstance(id, str) and id.strip()):
        raise _wrong("id", id, "a string or a whole number")
    if not _is_name(name):
        raise _wrong("name", name, 'a name, such as "Ida Berg"')
    aliases = () if aliases is None else aliases
    if not isinstance(aliases, list | tuple) or not all(map(_is_name, aliases)):
        raise _wrong("aliases", aliases, 'a list of names, such as ["Ida", "the CFO"]')
    kind, gender = _choice(given, "type", TYPES), _choice(given, "gender", tuple(GENDERS))
    name, *aliases = (" ".join(str(one).split()) for one in (name, *aliases))
    return KnownEntity(id, name, tuple(aliases), kind, gender)


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and any(map(str.isalnum, value))


def _choice(given: Mapping[str, Any], key: str, choices: tuple[str, ...]) -> str | None:
    value = given.get(key)
    choice = value.strip().lower() if isinstance(value, str) else value
    if choice not in (None, "", *choices):
        raise _wrong(key, value, f"one of {', '.join(choices)}, or none")
    return choice or None


def _wrong(key: str, value: Any, expected: str) -> CorefZooError:
    return CorefZooError(
        f"`{key}` is {'missing' if value is None else quoted(value)}. Give {expected}."
    )
