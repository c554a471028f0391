"""Cuts an e-mail into its messages: the newest, and the earlier ones that it quotes."""

import re
from dataclasses import dataclass, field

from coref_zoo.discourse.conversations.evidence import Talk, kind_of, talk_in
from coref_zoo.discourse.conversations.letters import Named
from coref_zoo.discourse.conversations.vocabulary import PATTERNS
from coref_zoo.document import Span
from coref_zoo.lang.labels import LabelKind
from coref_zoo.text.layout import Line

_QUOTE = re.compile(r"(?:> ?)+")
_HEADER = re.compile(
    rf"(?i)\*{{0,2}}(?:(?P<sender>{PATTERNS.sender_header})|(?P<to>{PATTERNS.recipient_header})"
    rf"|(?P<subject>{PATTERNS.subject_header})|(?P<copy>{PATTERNS.copy_header})"
    rf"|{PATTERNS.other_header}|[a-z]+(?:-\w+)+) *[:：]\**"
)
_DIVIDER = re.compile(
    rf"(?i)[-_=]{{2,}} *(?:{PATTERNS.earlier_message}|{PATTERNS.forwarded}) *[-_=]{{2,}}"
    rf"|[-_=]{{2,}} *[-_=]{{2}}|{PATTERNS.before_forwarded} ?:"
)
_FORWARDED = re.compile(f"(?i){PATTERNS.forwarded}|: {{0,9}}{PATTERNS.forwarded_subject} ?:")
_ON_BEHALF = re.compile(rf"(?i)\b{PATTERNS.on_behalf}\b")
_ADDRESS = r"[\w.+'-]{1,64}@[\w.-]{1,100}"
_NAME_WORD = r"""[^\s<>\[\](),;:"«»„@]{1,64}(?![^\s<>\[\](),;"«»„])"""
_COMMENT = r"(?: ?\([^()@]{0,80}\))?"
_PARTY = re.compile(
    r"(?:(?!mailto)\w[\w -]{0,60}:)?"  # the name of a group
    r"""(?:["'«„]'?(?P<quoted>[^"<>]{1,80}?)'?["'»“”](?!\w)"""
    rf"|(?P<name>(?:[a-z]{{1,3}} ){{0,2}}{_NAME_WORD}, [\w.' -]{{1,30}}?(?= ?[<\[(;])"
    rf"|{_NAME_WORD}(?: {_NAME_WORD}){{0,5}}))?{_COMMENT}"
    rf" {{0,9}}(?P<address>[<(\[ ]{{0,9}}(?:mailto:)?(?P<bare>{_ADDRESS})"
    rf"(?: ?<mailto:{_ADDRESS})?[>)\]]*)?{_COMMENT}"
)
_WROTE = re.compile(rf"(?i),? ?\b{PATTERNS.wrote}(?!\w)")
_CLOCK = r"(?i:\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\b\.?)?)"
_DATE = re.compile(r"\d{4}|\d[./]\d\d?[./]\d")
_ZONE = r"(?:,? \(?(?:UTC|GMT|MSK|[A-Z]{1,2}[SDE]T)\b\)?| ?[+-]\d\d?:?\d{0,2}\)?)"
_WHEN = re.compile(
    rf"[^<@]*(?:(?<!\d){_CLOCK}(?: {PATTERNS.after_hour})?{_ZONE}{{0,3}}"
    rf"|\b\d{{4}}\b{PATTERNS.after_year}?|\d/\d\d\b)(?![\w.+-]*@)"
    rf"[,\s]*(?:{PATTERNS.before_writer} )?"
)
_LONGEST = 300  # characters of a line that introduces a quoted message


@dataclass
class Message:
    sender: Named | None = None
    recipients: list[Named] = field(default_factory=list)
    copied: list[Named] = field(default_factory=list)
    head: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)  # without its blank lines
    quoted_in: "Message | None" = None  # the reply to it


class Thread:
    """`messages` begins with the newest."""

    def __init__(self, lines: list[Line]) -> None:
        self.messages = [Message()]
        self.hidden: list[Span] = []
        self._depths: list[int] = []
        self._lines: list[Line] = []
        for line in lines:
            marks = match[0] if (match := _QUOTE.match(line.text)) else ""
            self._depths.append(marks.count(">"))
            self._lines.append(line.after(len(marks)))
            if marks:
                self.hidden.append((line.start, line.start + len(marks)))
        self._open = {0: self.messages[0]}  # the message that goes on at each depth of quoting
        self._prose_until = 0  # no headers begin before this line
        number = 0
        while number < len(lines):
            number += self._headers(number) or self._attribution(number) or self._body(number)

    def _begin(self, message: Message, depth: int) -> None:
        self._open = {level: one for level, one in self._open.items() if level < depth}
        self._open[depth] = message
        self.messages.append(message)

    def _body(self, number: int) -> int:
        line, depth = self._lines[number], self._depths[number]
        if len(line.text) < _LONGEST and _DIVIDER.fullmatch(line.text):
            self.hidden.append((line.start, line.stop))
        elif line.text:
            if depth not in self._open:
                self._begin(Message(), depth)
            self._open[depth].body.append(line)
        return 1

    def _headers(self, first: int) -> int:
        """Begins a message if headers start at this line, and returns how many lines they take."""
        if first < self._prose_until or not _HEADER.match(self._lines[first].text):
            return 0
        message, hidden, kinds = Message(), list[Span](), list[str | None]()
        number, is_spaced = first, not self._text(first + 1)  # a copy from a page is spaced
        while number < len(self._lines):
            number += is_spaced and not self._text(number) and self._is_later_header(number + 1)
            line = self._lines[number]
            header = _HEADER.match(line.text)
            if not header and not (line.text and self._is_folded(number)):
                break
            is_unknown = not header and ": " in line.text
            kinds.append(header.lastgroup if header else "unknown" if is_unknown else kinds[-1])
            value = line.after(header.end() if header else 0)
            if kinds[-1] is None:
                hidden.append((line.start, line.stop))
            elif kinds[-1] not in ("subject", "unknown"):
                parties = _parties(value, hidden)
                if kinds[-1] == "sender":
                    agent = _ON_BEHALF.search(value.text)
                    own = _parties(value.after(agent.end()), hidden) if agent else parties
                    message.sender = message.sender or _one_party(own)
                else:
                    (message.recipients if kinds[-1] == "to" else message.copied).extend(parties)
            message.head.append(line)
            number += 1
        if not _is_mail(message, set(kinds) - {"unknown"}, self._lines[number : number + 6]):
            self._prose_until = number
            return 0
        self.hidden += hidden
        if not any(_FORWARDED.search(line.text) for line in self._lines[max(first - 2, 0) : first]):
            reply = self._open.get(self._depths[first])
            is_forward = reply and any(_FORWARDED.search(line.text) for line in reply.head)
            message.quoted_in = None if is_forward else reply
        self._begin(message, self._depths[first])
        return number - first

    def _text(self, number: int) -> str:
        return self._lines[number].text if number < len(self._lines) else ""

    def _is_later_header(self, number: int) -> bool:
        header = _HEADER.match(self._text(number))
        return header is not None and header.lastgroup != "sender" and "-" not in header[0]

    def _is_folded(self, number: int) -> bool:
        """Whether the line goes on with the header above it, or stands between two."""
        above, line = self._lines[number - 1], self._lines[number]
        is_indented = line.start - above.stop > 2 + 2 * self._depths[number]
        is_cut = above.text.endswith((",", ";", "<")) or (is_indented and "@" in line.text)
        return is_cut or self._is_later_header(number + 1)

    def _attribution(self, first: int) -> int:
        """The same for `On 3 March, Ida wrote:`, which mailers may wrap."""
        whole, below, after = self._lines[first], self._text(first + 1), first + 1
        if not whole.text.endswith((":", "：")):
            if not below.endswith(":") or len(whole.text + below) >= _LONGEST:
                return 0
            if not _DATE.search(whole.text) or _WHEN.match(below) or whole.text[-1] in ".!?":
                return 0
            gap = " " * (self._lines[after].start - whole.stop)
            whole, after = Line(whole.start, whole.text + gap + below), after + 1
        if len(whole.text) >= _LONGEST:
            return 0
        following = range(after, min(after + 3, len(self._lines)))
        depth = next((self._depths[i] for i in following if self._lines[i].text), 0)
        is_quoted = depth > self._depths[first]
        if not (found := _writer(whole, is_quoted, is_wrapped=after > first + 1)):
            return 0
        self.hidden += found[1]
        reply = self._open.get(self._depths[first])
        message = Message(found[0], head=[whole], quoted_in=reply)
        self._begin(message, max(depth, self._depths[first]))
        return after - first


def _writer(line: Line, is_quoted: bool, is_wrapped: bool) -> tuple[Named, list[Span]] | None:
    """Whom a line introduces, with its dates and addresses. The name and the date may each stand
    before the verb or after it. A time and an address are enough where the verb is not known."""
    line = Line(line.start, line.text[:-1].rstrip())
    wrote, has_time = _WROTE.search(line.text), re.search(_CLOCK, line.text)
    has_address = "@" in line.text
    is_dated = has_time and (":" in has_time[0] or len(re.findall(r"\d+", line.text)) > 3)
    is_sure = is_dated and (wrote or has_address and "<" in line.text)
    if not (is_sure or wrote and not is_wrapped and (is_quoted or has_address)):
        return None
    sides = [Line(line.start, line.text[: wrote.start()]), line.after(wrote.end())] if wrote else []
    hidden, parties = list[Span](), list[Named]()
    for side in sides or [line]:
        when = _WHEN.match(side.text)
        rest = side.after(when.end() if when else 0)
        if parties and side.text and (rest.text or not _DATE.search(side.text)):
            return None  # `Ida wrote that it starts at 10:30:`
        hidden += [side.span(when)] if when else []
        parties = parties or _parties(rest, hidden)
    sender = _one_party(parties)
    is_person = sender and (has_address or kind_of(sender.name) >= LabelKind.NAME)
    return (sender, hidden) if sender and is_person else None


def _parties(line: Line, hidden: list[Span]) -> list[Named]:
    """The people in a list of names and addresses. An address beside a name is hidden."""
    parties = []
    # In `Hale, Tom; Lund, Eva`, a comma parts no people.
    for match in _PARTY.finditer(line.text[: 10 * _LONGEST] + ";" * (";" in line.text)):
        group = next((name for name in ("quoted", "name", "bare") if match[name]), None)
        if group:
            parties.append(Named(" ".join(match[group].split()), line.span(match, group)))
        if group != "bare" and match["address"]:
            hidden.append(line.span(match, "address"))
    return parties


def _one_party(parties: list[Named]) -> Named | None:
    """A sender is one person, even as `Berg, Ida`."""
    if len(parties) == 2 and " " not in parties[0].name and "@" not in parties[1].name:
        last, first = parties
        return Named(f"{last.name}, {first.name}", (last.chars[0], first.chars[1]))
    return parties[0] if parties else None


def _is_mail(message: Message, kinds: set[str | None], below: list[Line]) -> bool:
    """A journey has `From` and `To` too."""
    parties = [*filter(None, [message.sender]), *message.recipients]
    if not parties:
        return False
    are_people = all("@" in one.name or kind_of(one.name) >= LabelKind.NAME for one in parties)
    address = "@" if are_people else r"[<\[]\S+@"
    if "subject" in kinds or any(re.search(address, line.text[:_LONGEST]) for line in message.head):
        return len(kinds) > 1 or message.sender is not None
    is_talk = talk_in(" ".join(line.text for line in below)) != Talk.NONE
    return len(kinds) > 1 and message.sender is not None and are_people and is_talk
