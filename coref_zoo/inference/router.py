"""`zoo://auto`: the shipped models, of which each is loaded when a text first needs it."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from threading import Lock
from typing import Any

from coref_zoo.errors import CorefZooError
from coref_zoo.inference.linker import Linked, Linker
from coref_zoo.inference.requests import Request
from coref_zoo.pretrained import AUTO, model_for, models_of
from coref_zoo.pretrained.saved import read_saved

_RETRY_SECONDS = 60  # so that a failed download is not tried again for every text


class Router:
    """It stands in a `Linker`'s place. `open_model` loads a model by its name."""

    language, needs_mentions = "xx", False
    genres: Collection[str] = ()

    def __init__(self, open_model: Callable[[str], Linker]) -> None:
        self._open_model = open_model
        self._locks = {model: Lock() for model in models_of(AUTO)}
        self._loaded: dict[str, Linker] = {}
        self._failures: dict[str, tuple[float, str]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._open_model,)

    @cached_property
    def schemes(self) -> tuple[str, ...]:
        """Those of any of the models."""
        saved = map(read_saved, models_of(AUTO))
        return tuple(dict.fromkeys(scheme.name for model in saved for scheme in model.schemes))

    def link(self, requests: Sequence[Request]) -> Iterator[Linked | Exception]:
        """Each model gets all its requests together. One that cannot be loaded fails only those."""
        answers: dict[str | None, Iterator[Linked | Exception]] = {}
        for request in requests:
            if request.model not in answers:
                own = [one for one in requests if one.model == request.model]
                try:
                    linker = self.linker_for(request.analysis.language.code)
                    answers[request.model] = linker.link(own)
                except CorefZooError as error:
                    answers[request.model] = iter([error] * len(own))
            yield next(answers[request.model])

    def linker_for(self, language: str) -> Linker:
        model = str(model_for(language))
        with self._locks[model]:
            if model not in self._loaded:
                self._loaded[model] = self._load(model)
        return self._loaded[model]

    def _load(self, model: str) -> Linker:
        until, message = self._failures.get(model, (0.0, ""))
        if time.monotonic() < until:
            raise CorefZooError(message)
        try:
            return self._open_model(model)
        except CorefZooError as error:
            self._failures[model] = time.monotonic() + _RETRY_SECONDS, str(error)
            raise
