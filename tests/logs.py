import logging
import sys
from contextlib import contextmanager


@contextmanager
def logging_restored():
    """Training takes over the process's logging, as a command may."""
    loggers = [logging.getLogger(name) for name in ("", "coref_zoo", "tqdm")]
    states, hook = [(logger.level, list(logger.handlers)) for logger in loggers], sys.excepthook
    try:
        yield
    finally:
        sys.excepthook = hook
        for logger, (level, handlers) in zip(loggers, states, strict=True):
            logger.setLevel(level)
            logger.handlers[:] = handlers
