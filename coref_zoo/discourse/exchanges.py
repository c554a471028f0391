"""Who speaks each quotation of a narrative: by cues, and else by turn-taking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from coref_zoo.discourse.cues import Cues
from coref_zoo.discourse.quotations import Quotation
from coref_zoo.document import Span

_LONGEST_PAUSE = 80  # tokens of narration after which a speech is no longer an answer
_LONGEST_SCENE = 12  # speeches back within which a speaker is still present
_LEAST_DIALOGUE = 0.25  # the share of quotations with "you" or a question; those of news have fewer


@dataclass(frozen=True)
class Person:
    """Two are equal if their mentions are in one chain."""

    chain: int
    mention: Span = field(compare=False)


@dataclass
class Speech:
    """Quotations that one person speaks in a row."""

    is_answer: bool  # it follows the speech before as another person's
    quotations: list[Quotation]
    speaker: Person | None = None
    cue: str = "remark"  # or "action" or "turn": what showed the speaker
    called: Person | None = None  # the one whom it calls by name


def attribute(
    quotations: Sequence[Quotation], cues: Cues, person_at: Callable[[Span | None], Person | None]
) -> list[Speech]:
    """The speaker is the first of these that is found: the subject of a remark, the one who acts
    just before, the one whose turn it is in a dialogue, and the one who acts just after."""
    if not quotations:
        return []
    has_paragraphs = len(quotations[0].paragraph) < cues.length
    addressing = sum(cues.addresses_someone(quotation.words) for quotation in quotations)
    is_dialogue = addressing >= _LEAST_DIALOGUE * len(quotations)

    def add_actors(before: bool) -> None:
        for speech in speeches:
            if speech.speaker is None and has_paragraphs:
                speech.speaker = person_at(cues.actor(speech.quotations[0], before=before))
                speech.cue = "action"

    speakers = [person_at(cues.speaker(quotation)) for quotation in quotations]
    speeches = _speeches(quotations, speakers, has_paragraphs)
    for speech in speeches:
        speech.called = _first([person_at(cues.addressee(one)) for one in speech.quotations[::-1]])
    add_actors(before=True)
    if is_dialogue:
        _alternate(speeches)
    add_actors(before=False)
    return speeches


def _speeches(
    quotations: Sequence[Quotation], speakers: Sequence[Person | None], has_paragraphs: bool
) -> list[Speech]:
    """A paragraph has one speaker unless it names several, and an open quotation goes on."""
    speeches = [Speech(False, [quotations[0]], speakers[0])]
    for quotation, speaker in zip(quotations[1:], speakers[1:], strict=True):
        last = speeches[-1]
        before = last.quotations[-1]
        pause = quotation.pieces[0].start - before.pieces[-1].stop
        has_narration = pause > 2  # more than two quotation marks
        is_beside = has_paragraphs and has_narration and quotation.paragraph == before.paragraph
        may_be_same = speaker is None or last.speaker in (None, speaker)
        if may_be_same and (quotation.continues or is_beside):
            last.quotations.append(quotation)
            last.speaker = _first([speaker, last.speaker])
        else:
            speeches.append(Speech(pause <= _LONGEST_PAUSE, [quotation], speaker))
    return speeches


def _alternate(speeches: list[Speech]) -> None:
    """Gives an answer to the one who was called, or else who spoke the speech before last.

    Then it reasons backwards in the same way, and at last takes the latest other speaker.
    """
    for speech in speeches:
        if speech.speaker is None:
            speech.cue = "turn"
    for number, speech in enumerate(speeches):
        if speech.speaker is None and speech.is_answer:
            last = speeches[number - 1]
            guesses = [last.called, speeches[number - 2].speaker if last.is_answer else None]
            speech.speaker = _first(guesses, but=(last.speaker, speech.called))
    for number in range(len(speeches) - 3, -1, -1):
        speech, answer, third = speeches[number : number + 3]
        if speech.speaker is None and answer.is_answer and third.is_answer:
            guesses = [answer.called, third.speaker]
            speech.speaker = _first(guesses, but=(answer.speaker, speech.called))
    for number, speech in enumerate(speeches):
        if speech.speaker is None and speech.is_answer and speeches[number - 1].speaker is not None:
            present = [one.speaker for one in speeches[max(number - _LONGEST_SCENE, 0) : number]]
            speech.speaker = _first(present[::-1], but=(present[-1], speech.called))


def _first(guesses: Sequence[Person | None], but: Sequence[Person | None] = ()) -> Person | None:
    return next((one for one in guesses if one is not None and one not in but), None)
