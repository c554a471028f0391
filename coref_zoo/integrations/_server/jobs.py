"""A request's inputs on their way through a model."""

import logging
import traceback
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coref_zoo.errors import CorefZooError
from coref_zoo.formats.json_text import dump_line
from coref_zoo.inference.answers import Render, failure
from coref_zoo.inference.inputs import json_input
from coref_zoo.inference.resolver import Resolver
from coref_zoo.inference.results import Result

logger = logging.getLogger(__name__)


class Reply(NamedTuple):
    """To one input. The status is the one that it gets when it comes alone."""

    status: int
    json: str


@dataclass(eq=False)
class Job:
    resolver: Resolver
    inputs: list[Any]
    size: int  # characters
    render: Render
    replies: Future[list[Reply]] = field(default_factory=Future)
    is_abandoned: bool = False


def answer_together(jobs: list[Job]) -> None:
    """The jobs share a model, and so its encoder's passes. Each is answered once it is done."""
    try:
        inputs = (json_input(one) for job in jobs for one in job.inputs)
        results = jobs[0].resolver.pipe(inputs, errors="yield")
        for job in jobs:
            job.replies.set_result(list(_replies(job, results, jobs)))
    except Exception as error:  # the model failed as a whole; the next batch may do better
        failed = _failure(None, error)
        for job in jobs:
            if not job.replies.done():
                job.replies.set_result([failed] * len(job.inputs))


def _replies(job: Job, results: Iterator[Result | Exception], batch: list[Job]) -> Iterator[Reply]:
    for original in job.inputs:
        if all(one.is_abandoned or one.replies.done() for one in batch):
            return  # nobody waits for the rest
        result = next(results)
        try:
            if isinstance(result, Exception):
                yield _failure(original, result)
            else:
                yield Reply(200, dump_line(job.render(result)))
        except Exception as error:
            yield _failure(original, error)


def _failure(original: Any, error: Exception) -> Reply:
    is_ours = not isinstance(error, CorefZooError)
    if is_ours:  # its message may quote the text, so the log gets only its kind and place
        where = "".join(f" in {f.name}" for f in traceback.extract_tb(error.__traceback__)[-1:])
        logger.error("An input failed with %s%s.", type(error).__name__, where)
    return Reply(500 if is_ours else 422, dump_line(failure(original, error)))
