"""The plain text that is labelled for the English students, as JSON Lines on standard output.

    python -m experiments.student_texts MASC BOOKS > texts.jsonl

MASC is NLTK's `masc_tagged` folder, whose tags are not read. BOOKS is a folder of .txt files.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.text.detokenization import raw_text

# Too broken or too repetitive to teach much.
_LEFT_OUT = {"email", "movie-script", "spam", "telephone", "twitter"}
# These articles are from sections of the Wall Street Journal that OntoNotes holds out.
_HELD_OUT = "written/wsj_"
_GENRE_WORDS = 25_000
_FILE_WORDS = 13_000
_BOOK_CHARACTERS = 26_000


def masc_texts(folder: Path) -> Iterator[str]:
    """The start of each file, until its genre has enough."""
    taken: Counter[str] = Counter()
    for entry in (folder / "categories.txt").read_text("utf-8").splitlines():
        name, genre = entry.split()
        if genre in _LEFT_OUT or name.startswith(_HELD_OUT):
            continue
        room = min(_FILE_WORDS, _GENRE_WORDS - taken[genre])
        lines = []
        for line in (folder / name).read_text("utf-8").splitlines():
            words = [word for tagged in line.split() if (word := tagged.rpartition("_")[0])]
            if words and room > 0:
                lines.append(raw_text(Document.from_words([words])).text or "")
                room -= len(words)
                taken[genre] += len(words)
        if lines:
            yield "\n\n".join(lines)


def book_texts(folder: Path) -> Iterator[str]:
    """Whole paragraphs from the middle of each book, since LitBank has the beginnings."""
    for path in sorted(folder.glob("*.txt")):
        text = path.read_text("utf-8")
        start = text.index("\n\n", len(text) // 2)
        yield text[start : text.index("\n\n", start + _BOOK_CHARACTERS)]


def main() -> None:
    masc, books = map(Path, sys.argv[1:])
    for text in [*masc_texts(masc), *book_texts(books)]:
        print(json.dumps({"document": text}))


if __name__ == "__main__":
    main()
