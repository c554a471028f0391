"""Results as JSON objects, with an `error` in the place of each input that fails."""

from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import Any

from coref_zoo.errors import CorefZooError, is_debugging
from coref_zoo.inference.inputs import json_input, passed_keys
from coref_zoo.inference.resolver import BATCH_SIZE, Resolver
from coref_zoo.inference.results import Result

Answer = dict[str, Any]
Render = Callable[[Result], Answer]


def answers(
    resolver: Resolver,
    inputs: Iterable[Any],
    batch_size: int = BATCH_SIZE,
    render: Render = Result.to_json,
    raises: bool = False,
) -> Iterator[Answer]:
    """`inputs` are parsed JSON, `Document`s, and the errors that kept an input from being read."""
    originals, copies = tee(inputs)
    results = resolver.pipe(map(json_input, copies), batch_size, errors="yield")
    for result, original in zip(results, originals, strict=True):
        try:
            if isinstance(result, Exception):
                raise result
            answer = render(result)
        except Exception as error:  # running out of memory included: the other documents go on
            if raises or is_debugging():
                raise
            answer = failure(original, error)
        yield answer


def failure(original: Any, error: Exception) -> Answer:
    kind = "" if isinstance(error, CorefZooError) else f"{type(error).__name__}: "
    return {"id": None} | passed_keys(original) | {"error": f"{kind}{error}"}
