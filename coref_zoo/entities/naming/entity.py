"""What users are told of a chain."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from coref_zoo.document import Document
from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.text.pronouns import pronoun

_GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"}
_NUMBERS = {"Sing": "singular", "Plur": "plural"}


@dataclass(frozen=True)
class Entity:
    """What a cluster stands for. None is what cannot be told.

    Attributes:
        type: person, organization, place or other.
        count: The number of its mentions.
        name: Its fullest proper name, else its speaker's name, else a short description.
        aliases: Its other proper names, the commonest first.
        gender: masculine, feminine or neuter.
        number: singular or plural.
    """

    cluster: int
    type: str | None
    count: int
    name: str | None = None
    aliases: list[str] = field(default_factory=list, hash=False)
    gender: str | None = None
    number: str | None = None


def entities_of(document: Document, language: str, types: Sequence[str | None]) -> list[Entity]:
    """One for each chain of a document that has its text."""
    chained, entities = ChainedText(document), []
    for chain, spans in enumerate(chained.chains):
        texts = (chained.text[chained.chars[a][0] : chained.chars[b][1]] for a, b in spans)
        name = next((text for text in texts if not pronoun(text)), None)
        number, gender = chained.usual.get(chain, (None, None))
        traits = _GENDERS.get(gender or ""), _NUMBERS.get(number or "")
        entities.append(Entity(chain, types[chain], len(spans), name, [], *traits))
    return entities
