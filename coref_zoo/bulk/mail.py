"""Reads an .eml file as a mail program shows it: a few headers, and the plain text."""

import codecs
import email
import email.policy
import json
from typing import cast

from coref_zoo.errors import CorefZooError
from coref_zoo.formats.decoding import decode

_SHOWN = ("From", "To", "Cc", "Date", "Subject")


def mail_text(data: bytes) -> str:
    if json.detect_encoding(data) != "utf-8":  # an editor has saved it again
        data = decode(data).encode()
    message = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
    body = message.get_body(("plain",))
    if body is None:
        raise CorefZooError("The e-mail has no plain text. Save its text as a .txt file.")
    content = cast(bytes, body.get_payload(decode=True))
    charset = body.get_content_charset("us-ascii")
    try:
        is_ascii = codecs.lookup(charset).name == "ascii"  # the default, which UTF-8 includes
        text = content.decode("utf-8" if is_ascii else charset)
    except (LookupError, UnicodeError):
        raise CorefZooError(
            "The e-mail's text is not in the encoding that it declares. Save it as a .txt file."
        ) from None
    headers = "".join(f"{name}: {message[name]}\n" for name in _SHOWN if message[name])
    return (f"{headers}\n{text}" if headers else text).replace("\r\n", "\n")
