"""Finds the mentions that name a known entity."""

from collections import defaultdict
from collections.abc import Iterator

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.entities.directory import Directory
from coref_zoo.entities.known import KnownEntity
from coref_zoo.entities.speaker_names import label_name, speaker_of_i
from coref_zoo.inference.decisions import clusters_of
from coref_zoo.inference.lone_names import places_of
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.rules import Link
from coref_zoo.rules.names import read_names
from coref_zoo.rules.registry import KNOWN


def with_known_names(
    analysis: Analysis, links: list[Link], directory: Directory, *, keep_spans: bool = False
) -> list[Link]:
    """Sets `known` on those links. Without `keep_spans`, a name that the model missed is added."""
    link_of = {link.span: link for link in links}
    labels = dict(analysis.document.labels)
    missed = [] if keep_spans else [*labels, *directory.occurrences(analysis.document.words)]
    offered = {span: Link(span, None, KNOWN.precision, source=KNOWN.name) for span in missed}
    offered |= link_of
    names = read_names(analysis, list(offered.values()))
    called = {span: directory.called(name) for span, name in names.items()}
    reported = {span for cluster in clusters_of(links) for span in cluster} | labels.keys()

    def precedence(span: Span) -> tuple[bool, int, bool, int]:
        """Of the many spans around one name, the tightest that has all of it is kept."""
        return (
            span not in reported,
            -len(places_of(names[span])),
            not called[span],
            span[1] - span[0],
        )

    capitalised = ChainedText(analysis.with_text, [], analysis.language).capitalised
    kept, taken = [], set[int]()
    for span in sorted(names, key=precedence):
        head = analysis.language.find_head(analysis.tagged, *span)
        name, places = names[span], places_of(names[span])
        is_whole = head in places and _is_whole(analysis, capitalised, places[0], places[-1])
        if head not in taken and (span in reported or is_whole):
            kept.append(name)
            taken.update([head, *places] if name.is_proper else [head])
    found = dict(_identified([one for one in kept if one.mention not in labels], called, directory))
    speakers = _known_speakers(analysis, directory)
    for span in offered if speakers else ():
        is_word = span[0] == span[1]
        speaker = labels.get(span) or (speaker_of_i(analysis, span[0]) if is_word else None)
        if speaker in speakers:
            found[span] = speakers[speaker]
    link_of |= {span: offered[span]._replace(known=entity) for span, entity in found.items()}
    return sorted(link_of.values(), key=lambda link: link.span)


def _known_speakers(analysis: Analysis, directory: Directory) -> dict[str | None, KnownEntity]:
    """Two speakers are never one entity. Of `Ida` and `Ida Berg`, only the second is Ida Berg."""
    claims: defaultdict[KnownEntity, list[tuple[bool, str]]] = defaultdict(list)
    for speaker in analysis.speakers.people:
        name = label_name(speaker, analysis.language)
        called = directory.called(name)
        if len(entities := called or directory.fitting(name)) == 1:
            claims[entities.pop()].append((bool(called), speaker))
    return {max(speakers)[1]: entity for entity, speakers in claims.items()}


def _identified(
    names: list[MentionName], called: dict[Span, set[KnownEntity]], directory: Directory
) -> Iterator[tuple[Span, KnownEntity]]:
    """A name that may be two people's is left to the model, even if only one of them is known."""
    fitting = {name.mention: called[name.mention] or directory.fitting(name) for name in names}
    present = {entity for name in names for entity in called[name.mention]}
    strangers = {name.person for name in names if name.person and not fitting[name.mention]}
    for name in names:
        entities = fitting[name.mention] & present or fitting[name.mention]
        if len(entities) == 1 and (
            called[name.mention]
            or not (name.person and any(map(name.person.may_be_one_person, strangers)))
        ):
            yield name.mention, next(iter(entities))


def _is_whole(analysis: Analysis, capitalised: set[str], start: int, end: int) -> bool:
    """`Berg` is no whole name in `Tom Berg`, nor `Acme` in `Acme Foods`."""
    document, words = analysis.document, analysis.document.words
    sentence = document.sentences[document.sentence_of(start)]
    after = words[end + 1] if end + 1 < sentence.stop else ""
    before = words[start - 1] if start == end and start > sentence.start else ""
    goes_on = after[:1].isupper() and not analysis.language.pronoun(after)
    return not goes_on and before not in capitalised
