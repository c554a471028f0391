"""What users are told of a chain."""

from dataclasses import dataclass, field

from coref_zoo.entities.naming.cast import Cast, Member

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


def entities_of(cast: Cast) -> list[Entity]:
    """One for each chain."""
    return [
        Entity(
            cluster=chain,
            type=cast.types[chain],
            count=len(cast.chained.chains[chain]),
            name=_name(member),
            aliases=[alias.removeprefix("the ") for alias in member.aliases],
            gender=_GENDERS.get(member.gender or ""),
            number=_NUMBERS.get(member.number or ""),
        )
        for chain, member in enumerate(cast.members)
    ]


def _name(member: Member) -> str | None:
    """A label such as `SPEAKER_01` gives way to a proper name, but not to a description."""
    if member.names and member.names[0].is_proper:
        return member.names[0].text.removeprefix("the ")
    return member.speaker or next((name.text for name in member.names), None)
