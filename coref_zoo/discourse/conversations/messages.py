"""Cuts an e-mail into its messages: the newest, and the earlier ones that it quotes."""

import re
from dataclasses import dataclass, field

from coref_zoo.discourse.conversations.evidence import Talk, kind_of, talk_in
from coref_zoo.discourse.conversations.labels import TIME
from coref_zoo.discourse.conversations.letters import Named
from coref_zoo.discourse.conversations.vocabulary import PATTERNS
from coref_zoo.document import Span
from coref_zoo.lang.labels import LabelKind
from coref_zoo.text.layout import Line

_QUOTE = re.compile(r"(?:> ?)+")
_HEADER = re.compile(
    rf"(?i)\*{{0,2}}(?:(?P<sender>{PATTERNS.sender_header})|(?P<to>{PATTERNS.recipient_header})"
    rf"|(?P<subject>{PATTERNS.subject_header})|(?P<copy>{PATTERNS.copy_header})"
    rf"|{PATTERNS.other_header}|[a-z]+(?:-\w+)+) *:\**"
)
_DIVIDER = re.compile(
    rf"(?i)[-_=]{{2,}} *{PATTERNS.earlier_message}? *[-_=]{{2,}}|{PATTERNS.before_forwarded}"
)
_FORWARDED = re.compile(f"(?i){PATTERNS.forwarded}")
_ADDRESS = r"[\w.+'-]{1,64}@[\w.-]{1,100}"
_PARTY = re.compile(
    rf"""[\s,;]*(?:["'](?P<quoted>[^"<>]{{1,80}}?)["'](?!\w)"""
    rf"""|(?P<name>[^\s<>\[\](),;"@]++(?: [^\s<>\[\](),;"@]++(?!@)){{0,5}}+(?!@)"""
    rf"""(?:, [\w.' -]{{1,30}}?(?= *<))?))?"""
    rf"""\s*(?P<address>[<(\[]*(?:mailto:)?(?P<bare>{_ADDRESS})[>)\]]*)?(?:\s*\([^()]*\))?"""
)
_WROTE = re.compile(f"(?i),? *{PATTERNS.wrote} *:$")
_WHEN = re.compile(
    rf"(?:.*(?:{TIME}|\b\d{{4}}\b(?![\w.+-]*@){PATTERNS.after_year}?|\d/\d\d\b))"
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
        if _DIVIDER.fullmatch(line.text[:_LONGEST]):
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
        number = first
        while number < len(self._lines):
            number += self._parts_headers(number)
            line = self._lines[number]
            header = _HEADER.match(line.text)
            if not header and not (line.text and self._is_folded(number)):
                break
            kinds.append(header.lastgroup if header else kinds[-1])
            value = line.after(header.end() if header else 0)
            if kinds[-1] is None:
                hidden.append((line.start, line.stop))
            elif kinds[-1] != "subject":
                parties = _parties(value, hidden)
                if kinds[-1] == "sender":
                    message.sender = message.sender or _one_party(parties)
                else:
                    (message.recipients if kinds[-1] == "to" else message.copied).extend(parties)
            message.head.append(line)
            number += 1
        if not _is_mail(message, set(kinds), self._lines[number : number + 6]):
            self._prose_until = number
            return 0
        self.hidden += hidden
        if not any(_FORWARDED.search(line.text) for line in self._lines[max(first - 2, 0) : first]):
            reply = self._open.get(self._depths[first])
            is_forward = reply and any(_FORWARDED.search(line.text) for line in reply.head)
            message.quoted_in = None if is_forward else reply
        self._begin(message, self._depths[first])
        return number - first

    def _parts_headers(self, number: int) -> bool:
        """Whether this is a blank line before a header, as copying from a page leaves."""
        below = self._lines[number + 1].text if number + 1 < len(self._lines) else ""
        header = _HEADER.match(below)
        is_next = header is not None and header.lastgroup != "sender" and "-" not in header[0]
        return not self._lines[number].text and is_next

    def _is_folded(self, number: int) -> bool:
        """Whether the line goes on with the header above it."""
        above, line = self._lines[number - 1], self._lines[number]
        is_indented = line.start - above.stop > 2 + 2 * self._depths[number]
        return above.text.endswith((",", ";")) or (is_indented and "@" in line.text)

    def _attribution(self, first: int) -> int:
        """The same for `On 3 March, Ida wrote:`, which mailers may wrap."""
        line = self._lines[first]
        for below in self._lines[first : first + 2]:
            gap = " " * (below.start - line.stop)
            whole = line if below is line else Line(line.start, line.text + gap + below.text)
            is_wrapped = below is not line
            if is_wrapped and not (line.text.startswith("On ") and re.search(TIME, line.text[:80])):
                return 0
            if whole.text.endswith(":") and len(whole.text) < _LONGEST:
                break
        else:
            return 0
        after = first + 1 + is_wrapped
        following = range(after, min(after + 3, len(self._lines)))
        depth = next((self._depths[i] for i in following if self._lines[i].text), 0)
        wrote, when = _WROTE.search(whole.text), _WHEN.match(whole.text)
        is_quoted, has_address = depth > self._depths[first], "@" in whole.text
        is_timed = bool(when and re.search(TIME, whole.text))
        if not (wrote and (is_quoted or has_address or is_timed) or when and has_address):
            return 0
        hidden = [whole.span(when)] if when else []
        who = Line(whole.start, whole.text[: wrote.start() if wrote else -1])
        sender = _one_party(_parties(who.after(when.end() if when else 0), hidden))
        if sender is None or not has_address and kind_of(sender.name) < LabelKind.NAME:
            return 0
        self.hidden += hidden
        reply = self._open.get(self._depths[first])
        self._begin(Message(sender, head=[whole], quoted_in=reply), max(depth, self._depths[first]))
        return after - first


def _parties(line: Line, hidden: list[Span]) -> list[Named]:
    """The people in a list of names and addresses. An address beside a name is hidden."""
    parties = []
    for match in _PARTY.finditer(line.text[: 10 * _LONGEST]):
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
    if "subject" in kinds or any("@" in line.text for line in message.head):
        return len(kinds) > 1 or message.sender is not None
    are_people = all(kind_of(party.name) >= LabelKind.NAME for party in parties)
    is_talk = talk_in(" ".join(line.text for line in below)) != Talk.NONE
    return len(kinds) > 1 and message.sender is not None and are_people and is_talk
