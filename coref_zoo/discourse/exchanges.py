"""Who speaks each quotation of a narrative: by cues, and in a dialogue also by turn-taking."""

from collections.abc import Sequence

from coref_zoo.discourse.cues import Cues
from coref_zoo.discourse.quotations import Quotation
from coref_zoo.discourse.speeches import People, Person, Speech
from coref_zoo.discourse.turn_taking import choose_speakers

_LEAST_DIALOGUE = 0.25  # the share of quotations with "you" or a question; those of news have fewer


def attribute(quotations: Sequence[Quotation], cues: Cues, people: People) -> list[Speech]:
    """Outside a dialogue, the speaker is a remark's subject, or else the one who acts nearby."""
    if not quotations:
        return []
    has_paragraphs = len(quotations[0].paragraph) < cues.length
    subjects = [people.at(cues.speaker(quotation)) for quotation in quotations]
    # A name that occurs once is no mention for most models.
    people.named.update(one.chain for one in subjects if one and one.is_plain)
    speeches = _speeches(quotations, subjects, has_paragraphs)
    for speech in speeches:
        calls = (people.at(cues.addressee(one)) for one in speech.quotations[::-1])
        speech.called = next(filter(None, calls), None)
        if has_paragraphs:
            first = speech.quotations[0]
            speech.before = people.at(cues.actor(first, before=True))
            speech.after = people.at(cues.actor(first, before=False))
            speech.lead = people.at(cues.lead(first))
    addressing = sum(cues.addresses_someone(quotation.words) for quotation in quotations)
    if addressing >= _LEAST_DIALOGUE * len(quotations):
        choose_speakers(speeches, people)
    else:
        for speech in speeches:
            speech.speaker = speech.subject or speech.before or speech.after
    return speeches


def _speeches(
    quotations: Sequence[Quotation], subjects: Sequence[Person | None], has_paragraphs: bool
) -> list[Speech]:
    """A paragraph has one speaker unless it names several, and an open quotation goes on."""
    speeches = [Speech([quotations[0]], subjects[0])]
    for quotation, subject in zip(quotations[1:], subjects[1:], strict=True):
        last = speeches[-1]
        before = last.quotations[-1]
        pause = quotation.pieces[0].start - before.pieces[-1].stop
        has_narration = pause > 2  # more than two quotation marks
        is_beside = has_paragraphs and has_narration and quotation.paragraph == before.paragraph
        may_be_same = subject is None or last.subject in (None, subject)
        if may_be_same and (quotation.continues or is_beside):
            last.quotations.append(quotation)
            last.subject = subject or last.subject
        else:
            is_next = quotation.follows(before) if has_paragraphs else not has_narration
            speeches.append(Speech([quotation], subject, pause, is_next))
    return speeches
