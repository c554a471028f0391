"""Reads e-mail as a mail program shows it: a few headers, all its text, and what it forwards."""

import codecs
import email
import json
import logging
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from io import BufferedReader, BytesIO, TextIOWrapper
from itertools import chain, pairwise
from typing import cast

import webencodings

from coref_zoo.bulk.mail_html import html_text
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.decoding import decode

logger = logging.getLogger(__name__)

_SHOWN = ("From", "To", "Cc", "Date", "Subject")
_FORWARDED = ("message/rfc822", "message/global")
_DIVIDER = "---------- Forwarded message ----------"
_LONGEST_HEADER = 20_000  # bytes
# The line that opens a message in a mailbox, and the header that must follow it.
MAILBOX = re.compile(r"From (?:\S*|\S.{0,200} \w{3},? .{0,20}\d:\d\d.{0,40})\r?\n[\w-]+:")
_STRAY = re.compile(rb"(?m)^(?![!-9;-~]+:|[ \t]|\Z)")


class _Lenient(Compat32):
    """Takes any header. Its end and a file's name are left out, since reading the parameters of a
    long one takes quadratic time, and a bad name raises."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return re.sub(r";\s*(?:file)?name\*[^;]*", "", value[:_LONGEST_HEADER])


def messages_in(stream: BufferedReader) -> Iterator[bytes]:
    """Those of a mailbox. `mailbox.mbox` would also cut one at a line such as `From now on`."""
    is_plain = json.detect_encoding(stream.peek(4)[:4]) == "utf-8"
    source = stream if is_plain else BytesIO(decode(stream.read()).encode())
    own: list[str] = []
    with TextIOWrapper(source, "latin-1") as lines:  # which keeps each byte, and takes any line end
        for line, following in pairwise(chain(lines, ["", ""])):
            if line and not MAILBOX.match(line + following):
                own.append(line[1:] if re.match(">+From ", line) else line)
            elif message := "".join(own).strip("\n"):
                yield f"{message}\n".encode("latin-1")
                own = []


def mail_text(data: bytes, place: str) -> str:
    if json.detect_encoding(data) != "utf-8":  # an editor has saved it again
        data = decode(data).encode()
    try:
        blocks = list(_blocks(_parse(data), place))
    except (RecursionError, TypeError, ValueError):  # from the standard library's parsers
        raise CorefZooError("The e-mail is damaged. Save its text as a .txt file.") from None
    if not blocks:
        raise CorefZooError("The e-mail has no text.")
    return "".join(block.rstrip("\n") + "\n\n" for block in blocks[:-1]) + blocks[-1]


def _parse(data: bytes) -> Message:
    """A line among the headers that is none would end them, so it gets a name."""
    data = data.lstrip().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    head = data.partition(b"\n\n")[0]
    known = re.match(rb"(?is)[\w-]+:.*\n(?=(?:content-[\w-]+|from|to|cc|date|subject):)", head)
    if known:
        data = _STRAY.sub(b"X-Stray: ", known[0]) + data[known.end() :]
    return email.message_from_bytes(data, policy=_Lenient())


def _blocks(message: Message, place: str) -> Iterator[str]:
    """The headers and the text of each part, and then the same of each forwarded message."""
    headers = [
        f"{name}: {' '.join(_header(value).split())}"
        for name in _SHOWN
        for value in message.get_all(name, [])
        if value.strip()
    ]
    if headers:
        yield "\n".join(headers)
    forwarded: list[Message] = []
    yield from _texts(message, forwarded, place)
    for one in forwarded:
        yield _DIVIDER
        yield from _blocks(one, place)


def _texts(part: Message, forwarded: list[Message], place: str) -> list[str]:
    """The texts within a part. The messages within it are added to `forwarded`."""
    kind = part.get_content_type()
    if kind in _FORWARDED and part.is_multipart():
        inner = cast(Message, part.get_payload(0))
        if not inner.keys():  # it is in base64, which the parser does not expect here
            inner["Content-Transfer-Encoding"] = part.get("Content-Transfer-Encoding", "8bit")
            inner = _parse(cast(bytes, inner.get_payload(decode=True)))
        forwarded.append(inner)
    elif part.is_multipart():
        each = [_texts(one, forwarded, place) for one in cast(list[Message], part.get_payload())]
        if kind == "multipart/alternative":  # the plainest comes first
            return next(filter(None, each), [])
        return [text for texts in each for text in texts]
    elif kind in ("text/plain", "text/html") or kind.startswith("multipart/"):  # with no boundary
        content = cast(bytes, part.get_payload(decode=True))
        try:
            text = _decoded(content, part.get_content_charset(), "strict").replace("\r\n", "\n")
        except UnicodeError:
            problem = "is not in the encoding that it declares"
            if part.get_content_disposition() != "attachment":
                raise CorefZooError(f"The e-mail's text {problem}. Save it as .txt.") from None
            logger.warning(f"{place}: an attached text {problem}, and was left out.")
            return []
        text = html_text(text) if kind == "text/html" else text
        return [text] if text.strip() else []
    elif kind.endswith(("pgp-encrypted", "pkcs7-mime")):
        raise CorefZooError("The e-mail is encrypted or sealed. Save its text as a .txt file.")
    return []


def _header(value: str) -> str:
    raw = value.encode("ascii", "surrogateescape").replace(b"\n", b"")
    try:
        pieces = decode_header(raw.decode("latin-1"))
    except HeaderParseError:
        pieces = [(raw, None)]
    return "".join(
        _decoded(raw if isinstance(piece, str) else piece, charset, "replace")
        for piece, charset in pieces
    )


def _decoded(data: bytes, charset: str | None, errors: str) -> str:
    """A charset means what it does in browsers and mail programs, where Latin-1 is Windows-1252.

    ASCII, which is the default, and an unknown name are read as UTF-8.
    """
    known = None if "ascii" in (charset or "ascii") else webencodings.lookup(charset)
    codec = known.codec_info if known else codecs.lookup("utf-7" if charset == "utf-7" else "utf-8")
    return codec.decode(data, errors)[0]
