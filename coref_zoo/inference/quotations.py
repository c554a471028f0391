"""A result's quotations, each with the cluster of its speaker."""

from collections.abc import Iterator
from dataclasses import dataclass

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.quotations import Quotation, piece_chars
from coref_zoo.document import Span
from coref_zoo.entities import Entity
from coref_zoo.rules import Link
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.quotations import first_persons, speeches_of

# The share of right speakers for each cue, from `python -m benchmarks.quotations`. The last three
# are measured together.
PRECISIONS = {"remark": 0.74, "action": 0.61, "turn": 0.61, "pronoun": 0.61}


@dataclass(frozen=True)
class FoundQuotation:
    """Direct speech that no words of the author interrupt.

    Attributes:
        chars: With its quotation marks, but without a dash that opens it.
        cluster: The speaker's. None if the speaker is unknown, or is mentioned only once.
        speaker: That entity's name, or else the words that stand for the speaker.
        probability: That the speaker is right. It is 0 if none was found.
        cue: What showed the speaker: one of `PRECISIONS`.
    """

    chars: Span
    text: str
    cluster: int | None = None
    speaker: str | None = None
    probability: float = 0.0
    cue: str | None = None


def quotations_of(
    analysis: Analysis, links: list[Link], clusters: list[list[Span]], entities: list[Entity]
) -> list[FoundQuotation]:
    """In text order."""
    document = analysis.with_text
    text = document.text or ""
    entity_at = {span: entities[number] for number, spans in enumerate(clusters) for span in spans}
    found = []
    for quotation, mention, cue in _speakers(analysis, links):
        for piece in quotation.pieces:
            chars = piece_chars(document, piece, quotation.paragraph)
            words = text[slice(*chars)]
            if mention is None:
                found.append(FoundQuotation(chars, words))
                continue
            entity = entity_at.get(mention)
            cluster, name = (entity.cluster, entity.name) if entity else (None, None)
            if name is None and cue != "pronoun":
                (start, _), (_, stop) = (document.tokens[i].chars or (0, 0) for i in mention)
                name = " ".join(text[start:stop].split())
            found.append(FoundQuotation(chars, words, cluster, name, PRECISIONS[cue], cue))
    return sorted(found, key=lambda one: one.chars)


def _speakers(
    analysis: Analysis, links: list[Link]
) -> Iterator[tuple[Quotation, Span | None, str]]:
    """A mention of each quotation's speaker, with its cue. With no other, it is a linked "I"."""
    chains = Chains(links)
    for speech in speeches_of(analysis, chains):
        selves = (span for one in speech.quotations for span in first_persons(analysis, one))
        own_i = next((span for span in selves if span in chains.reported), None)
        mention = speech.speaker.mention if speech.speaker else own_i
        for quotation in speech.quotations:
            yield quotation, mention, speech.cue if speech.speaker else "pronoun"
