"""Recognises transcripts, chats and e-mails in raw text."""

from coref_zoo.discourse.conversations.mail import mail_layout
from coref_zoo.discourse.conversations.transcripts import transcript_layout
from coref_zoo.text.layout import Layout, lines_of

__all__ = ["conversation_layout"]


def conversation_layout(text: str, is_known: bool = False) -> Layout:
    """Who says what. It is empty for prose, unless the text `is_known` to be a conversation."""
    lines = list(lines_of(text))
    return (
        mail_layout(lines, needs_opening=True)
        or transcript_layout(lines, is_known)
        or mail_layout(lines, needs_opening=False)
        or Layout()
    )
