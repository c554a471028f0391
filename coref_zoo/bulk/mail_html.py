"""The text of an e-mail's HTML part, laid out as a plain part would have it."""

import re
from html.parser import HTMLParser

_UNSHOWN = ("style", "script", "title", "xml")
_PARAGRAPH = re.compile("p|h[1-6]|[uod]l|table|blockquote|pre|hr")
_LINE = re.compile("div|li|tr|d[td]")
_DEEPEST = 20  # levels of quotation that get a mark


def html_text(source: str) -> str:
    parser = _Lines()
    parser.feed(f"{source}<div>")  # unlike `close`, this takes linear time for any markup
    return "\n".join(parser.lines).strip() + "\n"


class _Lines(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._pieces: list[str] = []  # of the line that has not ended
        self._open = dict.fromkeys((*_UNSHOWN, "blockquote", "pre"), 0)

    def handle_starttag(self, tag: str, attrs: object, step: int = 1) -> None:
        if _PARAGRAPH.fullmatch(tag) or _LINE.fullmatch(tag) or (tag, step) == ("br", 1):
            self._end_line(may_be_blank=tag == "br")
        if _PARAGRAPH.fullmatch(tag):
            self._end_line(may_be_blank=True)
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        if tag in self._open:
            self._open[tag] = max(self._open[tag] + step, 0)

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag, None, step=-1)

    def handle_data(self, data: str) -> None:
        if not any(self._open[tag] for tag in _UNSHOWN):
            for number, piece in enumerate(data.split("\n") if self._open["pre"] else [data]):
                if number:
                    self._end_line(may_be_blank=True)
                self._pieces.append(piece)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Outlook's `<![if !vml]>` is a comment to a browser, and so is any other `<![`."""
        return self.rawdata.find(">", i) + 1

    def _end_line(self, may_be_blank: bool) -> None:
        words, self._pieces = "".join(self._pieces).split(), []
        if words:
            self.lines.append("> " * min(self._open["blockquote"], _DEEPEST) + " ".join(words))
        elif may_be_blank and self.lines and self.lines[-1]:
            self.lines.append("")
