"""Requests wait in lanes by their size. Each lane has a thread, so a book delays only books."""

import math
import threading
from collections import deque

from coref_zoo.integrations._server.jobs import Job, answer_together
from coref_zoo.integrations._server.limits import Limits, Refusal

# A lane's name, the most characters of a request in it, and what divides the limit of its queue.
_LANES = (("short", 2_000, 1), ("medium", 20_000, 8), ("long", math.inf, 32))
_BATCH_CHARACTERS = 20_000  # more would only make the first requests wait for the last


class Lane:
    def __init__(self, name: str, longest: float, places: int) -> None:
        self.name, self.longest, self._places = name, longest, places
        self.is_working = False
        self._waiting: deque[Job] = deque()
        self._changed = threading.Condition()
        self._is_closed = False
        threading.Thread(target=self._work, name=f"{name} lane", daemon=True).start()

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(self, job: Job) -> None:
        with self._changed:
            if len(self._waiting) >= self._places:
                raise Refusal(503, f"The queue of {self.name} requests is full. Try again shortly.")
            self._waiting.append(job)
            self._changed.notify()

    def abandon(self, job: Job) -> None:
        """Frees its place. If it has begun, the document that the model is on is finished."""
        with self._changed:
            job.is_abandoned = True
            if job in self._waiting:
                self._waiting.remove(job)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()

    def _work(self) -> None:
        while batch := self._next_batch():
            answer_together(batch)
            batch.clear()  # an idle lane holds no text

    def _next_batch(self) -> list[Job]:
        """The oldest job, with the next ones for its model. None are waited for."""
        with self._changed:
            self.is_working = False
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            batch: list[Job] = []
            size = 0
            for job in [job for job in self._waiting if job.resolver is self._waiting[0].resolver]:
                size += job.size
                if batch and size > _BATCH_CHARACTERS:
                    break
                batch.append(job)
                self._waiting.remove(job)
            self.is_working = bool(batch)
            return batch


def open_lanes(limits: Limits) -> list[Lane]:
    """From short to long."""
    return [Lane(name, longest, max(limits.queue // part, 1)) for name, longest, part in _LANES]
