"""A chat that is resolved one turn at a time.

The model reads a turn after the last few, so its cost does not grow with the chat. The names of all
earlier turns take part as known entities.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from coref_zoo.document import Span
from coref_zoo.entities import Entity
from coref_zoo.entities.directory import Directory
from coref_zoo.entities.roster import Id, Roster
from coref_zoo.inference.requests import Request
from coref_zoo.inference.results import Result
from coref_zoo.inference.turn_result import turn_result
from coref_zoo.inference.turns import checked_turn

CONTEXT = 1000  # characters of earlier turns that are read again
_LEAST_LINE = 25  # characters that even the shortest turn counts as


class Conversation:
    """Made by `Resolver.conversation`. Only one thread at a time may add to it."""

    def __init__(
        self,
        request_of: Callable[[dict[str, Any]], Request],
        answer: Callable[[Request], Result],
        roster: Roster,
        markup: str | None,
    ) -> None:
        self._request_of, self._answer = request_of, answer
        self._roster, self._markup = roster, markup
        self._added = 0
        self._turns: list[tuple[str | None, str]] = []  # those that are read again
        self._end = 0  # where their transcript ends, in that of the whole chat
        self._ids: dict[Span, Id] = {}  # of their mentions, by characters of the whole chat

    def add(self, speaker: str | int | None, text: str) -> Result:
        """The result for this text alone. If it raises, the conversation is as it was."""
        name, text = checked_turn({"speaker": speaker, "text": text}, self._added + 1)
        turns = [*self._turns, (name, text)]
        lines = [{"speaker": who, "text": words} for who, words in turns]
        request = self._request_of({"turns": lines, "markup": self._markup, "names": True})
        directory = self._roster.directory(request.analysis.language, request.known)
        context = self._answer(replace(request, known=directory))

        line = _length(name, text)
        self._added, self._end = self._added + 1, self._end + line
        entities = self._identify(context, len(context.text) - line, directory)
        self._turns = _last_turns(turns)
        return turn_result(context, len(context.text) - len(text), entities)

    def _identify(self, context: Result, start: int, directory: Directory) -> dict[int, Entity]:
        """The entity of each cluster that has a mention from the character `start` on."""
        shift = self._end - len(context.text)
        places: list[list[Span]] = [[] for _ in context.clusters]
        for mention in context.mentions:
            places[mention.cluster].append((mention.chars[0] + shift, mention.chars[1] + shift))
        self._ids = {place: id for place, id in self._ids.items() if place[0] >= shift}
        entities = {}
        for entity, chain, own in zip(context.entities, context.named.chains, places, strict=True):
            if own[-1][0] >= start + shift:
                earlier = (self._ids[place] for place in reversed(own) if place in self._ids)
                guess = next(earlier, None) if entity.id is None else entity.id
                id = self._roster.id_of(chain.speaker, guess)
                self._ids = dict.fromkeys(own, id) | self._ids
                entities[entity.cluster] = self._roster.update(id, entity, chain, directory)
        return entities


def _length(speaker: str | None, text: str) -> int:
    """Of a turn's line in a transcript, with the line break before it."""
    return 1 + len(text) + (0 if speaker is None else len(f"{speaker}: "))


def _last_turns(turns: list[tuple[str | None, str]]) -> list[tuple[str | None, str]]:
    """As many as fit into the context. The earliest may lose its first words."""
    kept, room = [], CONTEXT
    for speaker, text in reversed(turns):
        end = text if len(text) <= room else "".join(text[-room:].split(maxsplit=1)[1:])
        kept.append((speaker, end))
        room -= max(_length(speaker, text), _LEAST_LINE)
        if room <= 0:
            break
    return kept[::-1]
