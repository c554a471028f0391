"""Who speaks the turns that the author does not attribute, by the conventions of dialogue."""

from collections.abc import Sequence
from dataclasses import dataclass

from coref_zoo.discourse.quotations import Turn

_LONGEST_PAUSE = 80  # tokens of narration after which a turn is no longer an answer
_LONGEST_SCENE = 12  # speeches back within which a speaker is still present


@dataclass
class Speech:
    """Turns that one person speaks in a row. People are known by their chains."""

    turns: list[int]
    speaker: int | None
    is_answer: bool  # it follows the speech before as another person's
    addressee: int | None = None


def speeches_of(
    turns: Sequence[Turn], speakers: Sequence[int | None], has_paragraphs: bool
) -> list[Speech]:
    """A paragraph has one speaker unless it names several, and an open quotation goes on."""
    speeches: list[Speech] = []
    for number, (turn, speaker) in enumerate(zip(turns, speakers, strict=True)):
        if not speeches:
            speeches.append(Speech([number], speaker, is_answer=False))
            continue
        last, before = speeches[-1], turns[number - 1]
        pause = turn.pieces[0].start - before.pieces[-1].stop
        has_narration = pause > 2  # more than two quotation marks
        shares_paragraph = has_paragraphs and has_narration and turn.paragraph == before.paragraph
        may_be_same = speaker is None or last.speaker in (None, speaker)
        if may_be_same and (turn.continues or shares_paragraph):
            last.turns.append(number)
            last.speaker = last.speaker if speaker is None else speaker
        else:
            speeches.append(Speech([number], speaker, is_answer=pause <= _LONGEST_PAUSE))
    return speeches


def alternate(speeches: list[Speech]) -> None:
    """Gives an answer to the one who was addressed, or else who spoke the speech before last."""
    for number, speech in enumerate(speeches):
        if speech.speaker is None and speech.is_answer:
            last = speeches[number - 1]
            guesses = [last.addressee, speeches[number - 2].speaker if last.is_answer else None]
            speech.speaker = _other_than(guesses, last.speaker, speech.addressee)
    for number in range(len(speeches) - 3, -1, -1):
        speech, answer, third = speeches[number : number + 3]
        if speech.speaker is None and answer.is_answer and third.is_answer:
            guesses = [answer.addressee, third.speaker]
            speech.speaker = _other_than(guesses, answer.speaker, speech.addressee)
    for number, speech in enumerate(speeches):
        if speech.speaker is None and speech.is_answer and speeches[number - 1].speaker is not None:
            present = [one.speaker for one in speeches[max(number - _LONGEST_SCENE, 0) : number]]
            speech.speaker = _other_than(present[::-1], present[-1], speech.addressee)


def hearer(speeches: Sequence[Speech], number: int) -> int | None:
    """The one whom a speech names or answers, or else who answers it."""
    speech, following = speeches[number], speeches[number + 1 : number + 2]
    guesses = [speech.addressee, speeches[number - 1].speaker if speech.is_answer else None]
    guesses += [one.speaker for one in following if one.is_answer]
    return _other_than(guesses, speech.speaker)


def _other_than(guesses: Sequence[int | None], *excluded: int | None) -> int | None:
    return next((one for one in guesses if one is not None and one not in excluded), None)
