"""Results as JSON objects, with an `error` in the place of each input that fails."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import Any

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.inputs import NOT_AN_OBJECT, passed_keys
from coref_zoo.inference.resolver import BATCH_SIZE, Resolver
from coref_zoo.inference.results import Result

Answer = dict[str, Any]
Render = Callable[[Result], Answer]


def answers(
    resolver: Resolver,
    inputs: Iterable[Any],
    batch_size: int = BATCH_SIZE,
    render: Render = Result.to_json,
) -> Iterator[Answer]:
    """`inputs` are parsed JSON, `Document`s, and the errors that kept an input from being read."""
    originals, copies = tee(inputs)
    checked = (
        one if isinstance(one, dict | Document | Exception) else CorefZooError(NOT_AN_OBJECT)
        for one in copies
    )
    results = resolver.pipe(checked, batch_size, errors="yield")
    for result, original in zip(results, originals, strict=True):
        yield _answer(original, result, render)


def failure(original: Any, error: Exception) -> Answer:
    kind = "" if isinstance(error, CorefZooError) else f"{type(error).__name__}: "
    return {"id": None} | passed_keys(original) | {"error": f"{kind}{error}"}


def _answer(original: Any, result: Result | Exception, render: Render) -> Answer:
    """Whatever goes wrong with one document, running out of memory included, the others go on."""
    try:
        if isinstance(result, Exception):
            raise result
        return render(result)
    except Exception as error:
        if os.environ.get("COREF_ZOO_DEBUG"):
            raise
        return failure(original, error)
