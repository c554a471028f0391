"""Recognises transcripts, chats and e-mails in raw text."""

from coref_zoo.discourse.conversations.mail import mail_layout
from coref_zoo.discourse.conversations.subtitles import cut_at_voices, subtitle_layout
from coref_zoo.discourse.conversations.transcripts import times_in, transcript_layout
from coref_zoo.text.layout import Layout, lines_of

__all__ = ["conversation_layout"]


def conversation_layout(text: str, is_known: bool = False) -> Layout:
    """Who says what. It is empty for prose, unless the text `is_known` to be a conversation."""
    lines = list(lines_of(text))
    if layout := subtitle_layout(lines):
        lines = list(cut_at_voices(lines_of(layout.prose(text))))
        layout.add(transcript_layout(text, lines, is_known) or Layout(hidden=times_in(lines)))
        return layout
    return (
        mail_layout(lines, needs_opening=True)
        or transcript_layout(text, lines, is_known)
        or mail_layout(lines, needs_opening=False)
        or Layout()
    )
