"""What a command shows on the terminal: short notes on standard error, and one-line failures."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from coref_zoo.errors import BadMentionError, CorefZooError, is_debugging

# Controls but for tab and line feed, overrides of the writing direction, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """The text with each character that would act, and not show, written as its escape."""
    return _UNSAFE.sub(lambda found: ascii(found.group())[1:-1], text)


class _NoteHandler(logging.Handler):
    """Writes above any progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno == logging.WARNING else ""
        tqdm.write(prefix + visible(record.getMessage()), file=sys.stderr)


def show_notes() -> None:
    """Shows this package's log on standard error. For commands: a library call never does this."""
    logger = logging.getLogger("coref_zoo")
    logger.setLevel(logging.INFO)
    if not any(isinstance(handler, _NoteHandler) for handler in logger.handlers):
        logger.addHandler(_NoteHandler())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def short_errors() -> Iterator[None]:
    """Turns a user's mistake into one message and exit status 1. `COREF_ZOO_DEBUG=1` undoes it."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(1) from None
    except (CorefZooError, OSError) as error:
        if is_debugging():
            raise
        message = str(error.for_allennlp() if isinstance(error, BadMentionError) else error)
        if isinstance(error, OSError) and error.filename and error.strerror:
            message = f"{error.filename}: {error.strerror}."
        print(f"error: {visible(message)}", file=sys.stderr)
        raise SystemExit(1) from None
