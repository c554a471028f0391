"""A running conversation's cost and score: `python -m benchmarks.running_chat MODEL`.

The cost is the processor time of a turn, with its JSON. The same 50 turns of OntoGUM's dev talks
come again and again, and each names a new person, so that the chat's entities keep growing.

The score is CoNLL F1 on those talks, turn by turn and all at once. A mention counts as its own turn
gave it, though only a later turn may show that `a bike` begins a chain.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import cycle, groupby, islice, product
from statistics import median
from typing import NamedTuple

from benchmarks.rule_data import dev_sets
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Document, Span
from coref_zoo.inference.resolver import Resolver
from coref_zoo.scoring import Counts, score_document

_ROUND, _NEAR = 50, 10  # turns that are repeated, and those on either side of a timed one


class Turn(NamedTuple):
    speaker: str | None
    text: str
    start: int  # in the key's text


Found = Iterator[tuple[Span, Hashable]]  # each mention's characters in the key, and its entity


def turns_of(key: Document) -> Iterator[Turn]:
    for speaker, tokens in groupby(key.tokens, lambda token: token.speaker):
        places = [token.chars or (0, 0) for token in tokens]
        yield Turn(speaker, (key.text or "")[places[0][0] : places[-1][1]], places[0][0])


def turn_by_turn(resolver: Resolver, turns: list[Turn]) -> Found:
    chat = resolver.conversation()
    for speaker, text, start in turns:
        result = chat.add(speaker, text)
        for one in result.mentions:
            yield (start + one.chars[0], start + one.chars[1]), result.entities[one.cluster].id


def all_at_once(resolver: Resolver, turns: list[Turn]) -> Found:
    result = resolver.predict({"turns": [{"speaker": t.speaker, "text": t.text} for t in turns]})
    stop = -1
    for speaker, text, start in turns:
        first = stop + 1 + (len(f"{speaker}: ") if speaker else 0)
        stop = first + len(text)
        for one in result.mentions:
            if first <= one.chars[0] < stop:
                yield (one.chars[0] - first + start, one.chars[1] - first + start), one.cluster


def counts_of(key: Document, found: Found) -> Counts:
    """A mention is taken for the key's tokens that it overlaps."""
    token_at = {at: n for n, one in enumerate(key.tokens) for at in range(*one.chars or (0, 0))}
    entity_at = {(token_at[a], token_at[b - 1]): entity for (a, b), entity in found}
    clusters = defaultdict(list)
    for span, entity in entity_at.items():
        clusters[entity].append(span)
    return score_document(key, key.with_clusters(list(clusters.values())), singletons="drop")


def seconds_of_turns(resolver: Resolver, turns: list[Turn], count: int) -> Iterator[float]:
    syllables = ["ber", "dal", "fen", "gor", "hul", "kam", "lis", "mon", "nor", "rup", "tev"]
    names = ("".join(parts).title() for parts in product(syllables, repeat=3))
    chat = resolver.conversation()
    for turn, name in islice(zip(cycle(turns), names), count):
        start = time.process_time()
        chat.add(turn.speaker, f"{turn.text} Ask Anna {name}.").to_json()
        yield time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    resolver = load(parser.parse_args().model)
    keys = next(dev.keys for dev in dev_sets() if dev.name == "OntoGUM with speakers")
    talks = [(key, list(turns_of(key))) for key in keys]
    longest = max((turns for _, turns in talks), key=len)
    seconds = list(seconds_of_turns(resolver, longest[:_ROUND], 1000 + _NEAR))
    for number in (50, 500, 1000):
        near = seconds[number - _NEAR : number + _NEAR]
        print(f"Turn {number:,}: {1000 * median(near):.0f} ms", flush=True)
    for name, way in (("Turn by turn", turn_by_turn), ("All at once", all_at_once)):
        counts = sum((counts_of(key, way(resolver, turns)) for key, turns in talks), Counts())
        print(f"{name}: CoNLL F1 {100 * counts.scores()['conll']:.1f}", flush=True)


if __name__ == "__main__":
    with short_errors():
        main()
