"""Who writes each message of an e-mail, and to whom."""

from dataclasses import dataclass
from functools import lru_cache

from coref_zoo.discourse.conversations.evidence import Talk, talk_in
from coref_zoo.discourse.conversations.letters import Greeting, Named, greeting_in, signature_in
from coref_zoo.discourse.conversations.messages import Message, Thread
from coref_zoo.lang import by_alphabet
from coref_zoo.text.layout import Label, Layout, Line, Turn

_LONGEST_NOTE = 2_000  # characters of a text that only its signature shows to be a message
_MOST_PEOPLE = 100  # that a name is compared with


@dataclass
class _Letter:
    message: Message
    greeting: Greeting | None
    signature: Named | None
    sender: str | None = None
    addressee: str | None = None

    @classmethod
    def of(cls, message: Message, is_in_thread: bool) -> "_Letter":
        greeting = greeting_in(message.body)
        is_greeted = is_in_thread or greeting is not None
        return cls(message, greeting, signature_in(message.body, is_greeted))


def mail_layout(lines: list[Line], needs_opening: bool) -> Layout | None:
    """None if the text is no e-mail. Without `needs_opening`, a signature can show that it is."""
    thread = Thread(lines)
    has_heads = any(message.head for message in thread.messages)
    letters = [_Letter.of(one, has_heads) for one in thread.messages if one.head or one.body]
    if not letters or not _is_mail(letters, needs_opening):
        return None
    layout, people = Layout(hidden=thread.hidden), _People(letters)
    for letter in letters:
        layout.labels += _identify(letter, people)
    if not layout.labels:
        return None
    letter_of = {id(letter.message): letter for letter in letters}
    for letter in letters:
        if reply := letter_of.get(id(letter.message.quoted_in)):
            _complete(reply, letter)
    for letter in letters:
        layout.breaks += [at for line in letter.message.head for at in (line.start, line.stop)]
        layout.turns += [
            Turn(line.start, line.stop, letter.sender, letter.addressee)
            for line in letter.message.head + letter.message.body
        ]
        if letter.signature:
            layout.breaks.append(letter.signature.chars[1])
    return layout


def _is_mail(letters: list[_Letter], needs_opening: bool) -> bool:
    first = letters[0]
    if first.greeting and (first.greeting.is_sure or first.signature):
        return True
    body = first.message.body
    if any(letter.message.head for letter in letters):
        return True
    if needs_opening or not first.signature or body[-1].stop > _LONGEST_NOTE:
        return False
    return talk_in(" ".join(line.text for line in body)) != Talk.NONE


def _is_within(short: str, full: str) -> bool:
    """Whether the first spelling can stand for the second: `Ida` for `Berg, Ida`."""
    one, other = map(by_alphabet(short + full).parse_name, (short, full))
    return one.is_within(other) and one.may_be_one_person(other)


class _People:
    """Gives each spelling of a name the fullest one, if only one person can have it."""

    def __init__(self, letters: list[_Letter]) -> None:
        named = (
            one
            for letter in letters
            for one in (letter.message.sender, *letter.message.recipients, letter.signature)
        )
        names = list(dict.fromkeys(one.name for one in named if one))[:_MOST_PEOPLE]
        self._people: list[str] = []
        for name in sorted(names, key=lambda name: ("@" in name, -len(name.split()))):
            if not any(_is_within(name, known) for known in self._people):
                self._people.append(name)
        self.called = lru_cache(maxsize=None)(self._called)

    def _called(self, name: str) -> str:
        found = [known for known in self._people if _is_within(name, known)]
        return found[0] if len(found) == 1 else name


def _identify(letter: _Letter, people: _People) -> list[Label]:
    """Sets the letter's sender and addressee, and gives the places that name somebody."""
    message, greeting, signature = letter.message, letter.greeting, letter.signature
    greeted = greeting.named if greeting else None
    others = [*message.recipients, *message.copied]
    if signature and any(_is_within(signature.name, one.name) for one in [*others, greeted] if one):
        is_own = message.sender is not None and _is_within(signature.name, message.sender.name)
        signature = letter.signature = signature if is_own else None  # `Thanks, Tom`
    writer = message.sender or signature
    if writer and signature and "@" in writer.name and people.called(writer.name) == writer.name:
        writer = signature
    letter.sender = people.called(writer.name) if writer else None

    readers = [one for one in others if greeted and _is_within(greeted.name, one.name)]
    if not readers and not (greeting and greeting.is_to_many):
        readers = message.recipients or ([greeted] if greeted else [])
    if len(readers) > 1 or readers and greeted and "@" in people.called(readers[0].name):
        readers = [greeted] if greeted else []
    if readers and people.called(readers[0].name) != letter.sender:
        letter.addressee = people.called(readers[0].name)

    is_sole = len(message.recipients) == 1 and not (greeted and message.copied)
    pairs = [
        *((one, letter.sender) for one in (message.sender, signature)),
        (greeted, letter.addressee),
        *(
            (one, is_sole and letter.addressee or people.called(one.name))
            for one in message.recipients
        ),
        *((one, people.called(one.name)) for one in message.copied),
    ]
    return [Label(*named.chars, person) for named, person in pairs if named and person]


def _complete(reply: _Letter, earlier: _Letter) -> None:
    """A reply goes to the one who wrote, and comes from the one who was written to."""
    if reply.sender is not None and reply.sender == earlier.sender:
        return
    if not reply.greeting or not reply.greeting.is_to_many and not reply.greeting.named:
        reply.addressee = reply.addressee or (None if reply.message.recipients else earlier.sender)
    if not (earlier.greeting and earlier.greeting.is_to_many):
        earlier.addressee = earlier.addressee or reply.sender
    has_one_reader = len(earlier.message.recipients) + len(earlier.message.copied) < 2
    if has_one_reader and reply.addressee == earlier.sender:
        reply.sender = reply.sender or earlier.addressee
