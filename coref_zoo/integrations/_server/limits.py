"""What the server takes, and how it says no. docs/server.md states each limit."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    body: int = 5 * MEGABYTE  # bytes in a request
    queue: int = 256  # short requests that may wait; the lanes of longer ones hold fewer
    items: int = 1_000  # inputs in a list
    uploads: int = 16  # all bodies that are still arriving may hold this many times `body`
    upload_seconds: float = 60


class Refusal(Exception):
    """A request that gets this status and message, and no answer."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
