"""What users are told of a chain."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entity:
    """What a cluster stands for. None is what cannot be told.

    Attributes:
        type: person, organization, place or other.
        count: The number of its mentions.
        name: The proper name that accounts for the most of them, else its speaker's label, else a
            short description.
        aliases: Its other proper names, the commonest first.
        gender: masculine, feminine or neuter.
        number: singular or plural.
        id: That of the known entity that it is, or the one that it has in a running conversation.
    """

    cluster: int
    type: str | None
    count: int
    name: str | None = None
    aliases: list[str] = field(default_factory=list, hash=False)
    gender: str | None = None
    number: str | None = None
    id: str | int | None = None
