"""Chooses the speakers of a dialogue all together, so that each speech bears on its neighbours.

A remark with a name settles its speech. Any other cue is evidence with a weight, and so is the
model's link for the "he" of "he said". A beam search finds the speakers with the highest sum.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import accumulate
from math import log1p
from typing import NamedTuple

from coref_zoo.discourse.speeches import People, Person, Speech
from coref_zoo.discourse.traits import Role

# What speaks for one person as the speaker of one speech.
WEIGHTS = {
    "linked": 2.0,  # the remark's pronoun or description is linked to that person
    "nameless": -1.5,  # the person has no name, and the remark does not describe them
    "acts before": 2.5,
    "acts after": 1.5,
    "leads in": 1.0,
    "calls itself": -8.0,
    "names itself": -2.0,
    "was called": 1.5,
    "was asked": 1.5,  # in addition, if the speech that called ends in a question
    "is called back": 1.0,
    "never speaks": -1.0,  # no remark of the whole text has that person as its subject
    "absence": -0.75,  # for the logarithm of the speeches between this one and the person's name
}
_NOBODY = -2.0
# With no narration since the speech before, with a little, and with much:
_SAME = (-3.0, -0.5, 0.5)  # the speaker of the speech before
_OTHER = (2.0, 1.5, 0.5)  # the last other speaker
_TELLER = 2.0  # a long speech by the speaker of the last long one

_LONG_SPEECH = 100  # tokens
_LONGEST_PAUSE = 80  # tokens of narration after which a speech is no longer an answer
_TOKENS_PER_SPEECH = 30  # of narration, that count as one speech of absence
_SCENE = 12  # speeches before and after, whose speakers may be present
_NEAR = 4  # names before a speech, which may be its speaker's
_BEAM = 8


class _Path(NamedTuple):
    """One choice of speakers up to a speech."""

    score: float = 0.0
    speaker: Person | None = None
    other: Person | None = None
    teller: Person | None = None
    earlier: "_Path | None" = None

    def then(self, speech: Speech, person: Person | None, score: float) -> "_Path":
        narration = 0 if speech.is_next else 1 if speech.pause <= _LONGEST_PAUSE else 2
        other, is_long = self.speaker or self.other, len(speech.words) > _LONG_SPEECH
        if person and person == self.speaker:
            score, other = score + _SAME[narration], self.other
        elif person and person == self.other:
            score += _OTHER[narration]
        if is_long and person and person == self.teller:
            score += _TELLER
        return _Path(self.score + score, person, other, person if is_long else self.teller, self)


def choose_speakers(speeches: list[Speech], people: People) -> None:
    """Sets each speech's `speaker`."""
    scenes, paths = _Scenes(speeches, people), [_Path()]
    for number, speech in enumerate(speeches):
        going_on = [one for path in paths for one in (path.speaker, path.other, path.teller)]
        scores = list(scenes.scores(number, going_on))
        longer = (path.then(speech, person, score) for person, score in scores for path in paths)
        best = {(one.speaker, one.other): one for one in sorted(longer, key=_score)}
        paths = nlargest(_BEAM, best.values(), key=_score)
    path = paths[0]
    for speech in reversed(speeches):
        speech.speaker, path = path.speaker, path.earlier or path


def _score(path: _Path) -> float:
    return path.score


class _Scenes:
    """Who is about at each speech, and what speaks for each of them."""

    def __init__(self, speeches: list[Speech], people: People) -> None:
        self._speeches, self._people = speeches, people
        self._speaking = {speech.subject for speech in speeches}
        self._named_in = [set(map(people.spoken_of.get, speech.words)) for speech in speeches]
        self._places = [person.mention[0] for person in people.sightings]
        # Time passes with each speech, however long it is, and with the narration.
        self._times = list(accumulate(1 + one.pause / _TOKENS_PER_SPEECH for one in speeches))
        self._seen: defaultdict[Person | None, list[float]] = defaultdict(list)
        starts = [speech.words[0] for speech in speeches]
        for person in people.sightings:
            number = min(bisect_left(starts, person.mention[0]), len(speeches) - 1)
            ahead = (starts[number] - person.mention[0]) / _TOKENS_PER_SPEECH
            self._seen[person].append(self._times[number] - ahead)
        for time, speech in zip(self._times, speeches, strict=True):
            self._seen[speech.called].append(time)
        for times in self._seen.values():
            times.sort()

    def scores(
        self, number: int, going_on: list[Person | None]
    ) -> Iterator[tuple[Person | None, float]]:
        """Only somebody with a name can take the place of a remark's subject."""
        speeches, people = self._speeches, self._people
        speech, subject = speeches[number], speeches[number].subject
        if subject and subject.is_plain:
            yield subject, 0.0
            return
        if subject is None or not people.may_be(subject, subject):
            yield subject, _NOBODY
        place = bisect_left(self._places, speech.words[0])
        about = [
            *(subject, speech.before, speech.after, speech.lead),
            *people.sightings[max(place - _NEAR, 0) : place],
            *(one.subject for one in speeches[max(number - _SCENE, 0) : number + _SCENE]),
            *(one.called for one in speeches[max(number - 1, 0) : number + 2]),
            *going_on,
        ]
        for person in dict.fromkeys(filter(None, about)):
            may_stand = person == subject or person.chain in people.named
            if subject is None or (may_stand and people.may_be(subject, person)):
                yield person, sum(WEIGHTS[name] * n for name, n in self._evidence(number, person))

    def _evidence(self, number: int, person: Person) -> Iterator[tuple[str, float]]:
        speech = self._speeches[number]
        subject = speech.subject if person == speech.subject else None
        is_described = subject is not None and subject.traits.role != Role.PRONOUN
        yield "linked", subject is not None
        yield "nameless", person.chain not in self._people.named and not is_described
        yield "acts before", person == speech.before
        yield "acts after", person == speech.after
        yield "leads in", person == speech.lead
        yield "calls itself", person == speech.called
        yield "names itself", person in self._named_in[number]
        last = self._speeches[number - 1]
        if number and speech.pause <= _LONGEST_PAUSE and person == last.called:
            yield "was called", 1
            yield "was asked", self._people.words[last.words[-1]] == "?"
        for answer in self._speeches[number + 1 : number + 2]:
            yield "is called back", person == answer.called and answer.is_next
        yield "never speaks", person not in self._speaking
        times, now = self._seen[person], self._times[number]
        at = bisect_left(times, now)
        nearest = (log1p(abs(now - time)) for time in times[max(at - 1, 0) : at + 1])
        yield "absence", min(nearest, default=1)
