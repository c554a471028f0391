"""Errors that a user can mend. Commands print them as one message, with no traceback."""

from os import PathLike, environ


def is_debugging() -> bool:
    """Whether the user has asked for tracebacks in place of messages."""
    return bool(environ.get("COREF_ZOO_DEBUG"))


class CorefZooError(Exception):
    """A mistake in the user's input, config or set-up. The message names the cause and the cure."""


class FormatError(CorefZooError):
    """A fault at a known place in a file."""

    def __init__(self, path: str | PathLike[str], line: int | None, problem: str) -> None:
        super().__init__(path, line, problem)
        self.path, self.line, self.problem = path, line, problem

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.problem}"


class BadMentionError(FormatError):
    """A malformed mention, which the user may choose to have left out."""

    def __init__(self, path: str | PathLike[str], line: int | None, fault: str) -> None:
        cure = "--skip-bad-mentions (skip_bad_mentions in a config or in Python)"
        super().__init__(path, line, f"{fault}. Mend it, or leave such mentions out with {cure}.")
        self.args, self.fault = (path, line, fault), fault

    def for_allennlp(self) -> FormatError:
        """AllenNLP's commands have no such flag."""
        cure = "Mend it, or set skip_bad_mentions in the config's dataset_reader"
        return FormatError(self.path, self.line, f"{self.fault}. {cure} to leave such ones out.")
