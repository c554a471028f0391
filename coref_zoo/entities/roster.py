"""The entities of a running conversation, by id, and the names by which they are found again."""

from dataclasses import replace
from itertools import count

from coref_zoo.entities.directory import Directory
from coref_zoo.entities.entity import Entity
from coref_zoo.entities.known import KnownEntity
from coref_zoo.entities.named_chains import NamedChain
from coref_zoo.lang import Language
from coref_zoo.lang.mention_name import MentionName

Id = str | int


class Roster:
    """New ids are `prefix` and a number, and are none of `taken`, the ids of known entities."""

    def __init__(self, prefix: str, taken: set[Id]) -> None:
        self._prefix, self._taken, self._number = prefix, taken, 0
        self._entities: dict[Id, Entity] = {}
        self._speakers: dict[str, Id] = {}
        self._speaking: set[Id] = set()
        self._fullest: dict[Id, MentionName] = {}  # each one's fullest proper name
        self._known: dict[Id, KnownEntity] = {}
        self._names: dict[tuple[Id, str], None] = {}  # an ordered set
        self._directories: dict[str, Directory] = {}  # by language

    def directory(self, language: Language, known: Directory | None) -> Directory:
        """The user's known entities, and those that the conversation has named."""
        if language.code not in self._directories:
            directory = known.copy() if known else Directory((), language)
            for id, name in self._names:
                directory.add(self._known[id], name)
            self._directories[language.code] = directory
        return self._directories[language.code]

    def id_of(self, speaker: str | None, guess: Id | None) -> Id:
        """A speaker keeps one id, which is no other speaker's."""
        if speaker is None:
            return self._new_id() if guess is None else guess
        if speaker not in self._speakers:
            id = self._new_id() if guess is None or guess in self._speaking else guess
            self._speakers[speaker] = id
            self._speaking.add(id)
        return self._speakers[speaker]

    def update(self, id: Id, entity: Entity, chain: NamedChain, directory: Directory) -> Entity:
        """The entity as the last few turns show it, with what the earlier ones have told."""
        if id not in self._taken:
            self._learn_names(id, entity.type, chain, directory)
        old = self._entities.get(id, entity)
        name = self._fullest[id].shown if id in self._fullest else old.name or entity.name
        aliases = dict.fromkeys([*old.aliases, *entity.aliases])
        self._entities[id] = replace(
            entity,
            id=id,
            name=name,
            aliases=[alias for alias in aliases if alias != name],
            type=entity.type or old.type,
            gender=entity.gender or old.gender,
            number=entity.number or old.number,
        )
        return self._entities[id]

    def _learn_names(
        self, id: Id, kind: str | None, chain: NamedChain, directory: Directory
    ) -> None:
        """Only forms of its first proper name are kept, so that a wrong link does not last."""
        names = [name for name in chain.names if name.is_proper]
        for name in names:
            fullest = self._fullest.setdefault(id, name)
            if name.covers(fullest) and not fullest.covers(name):
                fullest = self._fullest[id] = name
            # `Berg` is left to the directory, which knows how many people it fits.
            fits = {one.id for one in directory.fitting(name)}
            is_short = bool(fits) and (name is not fullest or fits != {id}) and not chain.speaker
            if fullest.covers(name) and not is_short and (id, name.text) not in self._names:
                self._names[id, name.text] = None
                known = self._known.setdefault(id, KnownEntity(id, name.shown, type=kind))
                for one in self._directories.values():
                    one.add(known, name.text)

    def _new_id(self) -> str:
        numbers = count(self._number + 1)
        self._number = next(n for n in numbers if f"{self._prefix}{n}" not in self._taken)
        return f"{self._prefix}{self._number}"
