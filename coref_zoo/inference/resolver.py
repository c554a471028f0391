"""The one way from inputs to results, which Python, the commands and spaCy all take.

input -> Request -> Linked (many documents share the encoder) -> Result
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, overload

from coref_zoo.corpora.schemes import chosen_scheme
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.inference.addressing import addressed
from coref_zoo.inference.arguments import checked_probability
from coref_zoo.inference.linker import Linked, Linker
from coref_zoo.inference.linking import link
from coref_zoo.inference.requests import Request, request_for
from coref_zoo.inference.results import Result, result_of
from coref_zoo.text.language import guess_language

logger = logging.getLogger(__name__)

Input = str | dict[str, Any] | Document

BATCH_SIZE = 64
_BATCH_TOKENS = 8192  # a batch also ends here, since long documents gain nothing from company
_MOST_WARNINGS = 20


class Resolver:
    """Made by `coref_zoo.load`. Threads may share one.

    An input is a text, a dict with the keys of a line of `allennlp predict`, or a `Document`.

    Args:
        linker: The model.
        threshold: Links with a lower probability are cut, which trades recall for precision.
        scheme: The annotation scheme for inputs that name none.
        details: Whether every result has the candidates of each mention.
        edit_threshold: The least probability of an edit, for inputs that give none.
    """

    def __init__(
        self,
        linker: Linker,
        *,
        threshold: float = 0.0,
        scheme: str | None = None,
        details: bool = False,
        edit_threshold: float | None = None,
    ) -> None:
        self._linker, self._details = linker, details
        self._threshold = checked_probability(threshold, "threshold")
        if edit_threshold is not None:
            edit_threshold = checked_probability(edit_threshold, "edit_threshold")
        self._edit_threshold = edit_threshold
        self._scheme = chosen_scheme(scheme, linker.schemes)
        self._warned: set[str] = set()

    @property
    def language(self) -> str:
        return self._linker.language

    @property
    def schemes(self) -> tuple[str, ...]:
        """The annotation schemes that the model can follow."""
        return self._linker.schemes

    def predict(self, text: Input) -> Result:
        return next(self.pipe([text]))

    @overload
    def pipe(self, texts: Iterable[Input], batch_size: int = ...) -> Iterator[Result]: ...

    @overload
    def pipe(
        self, texts: Iterable[Input | Exception], batch_size: int = ..., *, errors: Literal["yield"]
    ) -> Iterator[Result | Exception]: ...

    def pipe(
        self,
        texts: Iterable[Input | Exception],
        batch_size: int = BATCH_SIZE,
        *,
        errors: str = "raise",
    ) -> Iterator[Result | Exception]:
        """One result for each text, in order. At most `batch_size` texts are read ahead.

        At a bad text it raises, after every earlier result. With `errors="yield"` the error stands
        in that text's place, and the others go on. An error among `texts` counts as a bad text.
        """
        if isinstance(texts, str | dict) or type(batch_size) is not int or batch_size < 1:
            raise CorefZooError("`pipe` takes many texts and a batch_size above 0; see `predict`.")
        if errors not in ("raise", "yield"):
            raise CorefZooError(f'`errors` is {errors!r}. Give "raise" or "yield".')
        batches = _batches(map(self._request, texts), batch_size)
        results = (result for batch in batches for result in self._results(batch))
        return results if errors == "yield" else _raising(results)

    def _request(self, text: Input | Exception) -> Request | Exception:
        if isinstance(text, Exception):
            return text
        try:
            request = request_for(text, self.language, self._linker.needs_mentions)
            scheme = chosen_scheme(request.scheme, self.schemes) or self._scheme
        except Exception as error:  # whatever it is, it is this text's alone
            return error
        self._warn_of_mismatch(request.document)
        if request.edit_threshold is None:
            request = replace(request, edit_threshold=self._edit_threshold)
        return replace(request, scheme=scheme, details=request.details or self._details)

    def _results(self, batch: list[Request | Exception]) -> Iterator[Result | Exception]:
        answers = link(self._linker, [one for one in batch if isinstance(one, Request)])
        for request in batch:
            yield self._result(request, next(answers)) if isinstance(request, Request) else request

    def _result(self, request: Request, linked: Linked | Exception) -> Result | Exception:
        if isinstance(linked, Exception):
            return linked
        try:
            linked = addressed(linked, request)
            probabilities = self._linker.probabilities([one.log_odds for one in linked.decisions])
            return result_of(request, linked, probabilities, self._threshold, self.language)
        except Exception as error:
            return error

    def _warn_of_mismatch(self, document: Document) -> None:
        found = guess_language(document.words[:500])
        if found and found != self.language and self.language != "xx":
            self._warn(f"The text seems to be in {found}, and the model is for {self.language}.")
        if document.genre and not document.format and document.genre not in self._linker.genres:
            genre = quoted(document.genre)
            self._warn(f"The model does not know the genre {genre}: it counts as absent.")

    def _warn(self, message: str) -> None:
        if message not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(message)
            logger.warning(message)


def _batches(
    requests: Iterable[Request | Exception], size: int
) -> Iterator[list[Request | Exception]]:
    batch: list[Request | Exception] = []
    tokens = 0
    try:
        for request in requests:
            batch.append(request)
            tokens += len(request.document.tokens) if isinstance(request, Request) else 0
            if len(batch) == size or tokens >= _BATCH_TOKENS:
                yield batch
                batch, tokens = [], 0
    except Exception:  # the caller's own iterable failed, but what it gave is still answered
        yield batch
        raise
    yield batch


def _raising(results: Iterable[Result | Exception]) -> Iterator[Result]:
    for result in results:
        if isinstance(result, Exception):
            raise result
        yield result
