"""The one way from inputs to results, which Python, the commands and spaCy all take.

input -> Analysis -> links (many documents share the encoder) -> rules -> Result
"""

import logging
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from os import PathLike
from types import MappingProxyType
from typing import Any, Literal, overload

from coref_zoo.analysis import Analysis
from coref_zoo.corpora.schemes import chosen_scheme
from coref_zoo.document import Document
from coref_zoo.entities.directory import Directory
from coref_zoo.entities.known import Known, checked_known
from coref_zoo.entities.roster import Roster
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.inference.arguments import checked_probability
from coref_zoo.inference.conversation import Conversation
from coref_zoo.inference.details import details_of
from coref_zoo.inference.documents import document_of, given_mentions, prose_of
from coref_zoo.inference.inputs import Input, parse_input, passed_keys, row_as_input
from coref_zoo.inference.known_names import with_known_names
from coref_zoo.inference.languages import Repertoire
from coref_zoo.inference.linker import Linked, Linker, links_of
from coref_zoo.inference.lone_names import with_lone_names
from coref_zoo.inference.parts import link_in_parts, parts_of
from coref_zoo.inference.phrases import without_fragments
from coref_zoo.inference.requests import Request
from coref_zoo.inference.results import Result, result_of
from coref_zoo.inference.router import Router
from coref_zoo.lang import get_language
from coref_zoo.pretrained import model_for
from coref_zoo.rules import Link, RuleChoice, apply_rules, chosen_rules
from coref_zoo.rules.registry import KNOWN

logger = logging.getLogger(__name__)

Text = str | Mapping[str, Any] | Document

BATCH_SIZE = 64
_BATCH_TOKENS = 8192  # a batch also ends here, since long documents gain nothing from company
_MOST_WARNINGS = 20


class Resolver:
    """Made by `coref_zoo.load`. Threads may share one, and it pickles as its name and options.

    An input is a text, a dict with the keys of a line of `allennlp predict`, or a `Document`.
    Any other mapping is a table's row, whose other columns become `meta`.

    Args:
        linker: The model, or a choice among several.
        model: Its name, for results and messages.
        language: The code of the language, for inputs that give none. By default it is told.
        threshold: Links with a lower probability are cut, which trades recall for precision.
        scheme: The annotation scheme for inputs that name none.
        details: Whether every result has the candidates of each mention.
        edit_threshold: The least probability of an edit, for inputs that give none.
        rules: Whether to apply the rules, or the names of some, for inputs that do not say.
        names: Whether to keep a proper name that occurs once, for inputs that do not say.
        known: The entities that the user knows, for inputs that list none.
    """

    def __init__(
        self,
        linker: Linker | Router,
        *,
        model: str | None = None,
        language: str | None = None,
        threshold: float = 0.0,
        scheme: str | None = None,
        details: bool = False,
        edit_threshold: float | None = None,
        rules: RuleChoice = True,
        names: bool = False,
        known: Known | None = None,
    ) -> None:
        self.linker, self._details = linker, details
        self.repertoire = _repertoire_of(linker, model)
        self._language = self.repertoire.given(language)
        self._threshold = checked_probability(threshold, "threshold")
        if edit_threshold is not None:
            edit_threshold = checked_probability(edit_threshold, "edit_threshold")
        self._edit_threshold = edit_threshold
        self._scheme = None if scheme is None else chosen_scheme(scheme, linker.schemes)
        chosen_rules(rules)  # a wrong name fails now, and not with each text
        self._rules = rules
        if not isinstance(names, bool):
            raise CorefZooError(f"`names` is {quoted(names)}. Give true or false.")
        self._names = names
        self._known = () if known is None else checked_known(known)
        self._directories: dict[str, Directory] = {}  # of those, by language
        self._warned: set[str] = set()

    def __getstate__(self) -> dict[str, Any]:
        """Use does not change the pickle, by which `datasets` finds its cached results."""
        return vars(self) | {"_warned": set(), "_directories": {}}

    @property
    def language(self) -> str:
        """The model's, or `xx` if it has several."""
        return self.linker.language

    @property
    def schemes(self) -> tuple[str, ...]:
        """The annotation schemes that the model can follow."""
        return self.linker.schemes

    def language_of(self, text: str, given: str | None = None) -> str:
        """The language in which a text is read. One that the model clearly cannot read fails."""
        named = self.repertoire.given(given) or self._language
        return named or self.repertoire.tell(text, self._warn)

    def linker_for(self, language: str) -> Linker:
        return self.linker.linker_for(language) if isinstance(self.linker, Router) else self.linker

    def predict(self, text: Text) -> Result:
        return next(self.pipe([text]))

    @overload
    def pipe(
        self, texts: Iterable[Text | Exception], batch_size: int = ...
    ) -> Iterator[Result]: ...

    @overload
    def pipe(
        self, texts: Iterable[Text | Exception], batch_size: int = ..., *, errors: Literal["yield"]
    ) -> Iterator[Result | Exception]: ...

    def pipe(
        self,
        texts: Iterable[Text | Exception],
        batch_size: int = BATCH_SIZE,
        *,
        errors: str = "raise",
    ) -> Iterator[Result | Exception]:
        """One result for each text, in order. At most `batch_size` texts are read ahead.

        At a bad text it raises, after every earlier result. With `errors="yield"` the error stands
        in that text's place, and the others go on. An error among `texts` counts as a bad text.
        """
        if hasattr(texts, "columns"):  # pandas, Polars or Arrow, none of which iterates over rows
            raise CorefZooError('`pipe` got a table. Give its texts, as in table["text"].')
        if isinstance(texts, Mapping):  # one input, a batch's columns or a dataset's splits
            raise CorefZooError(
                "`pipe` takes many texts, and got a mapping. Give one of its values, as in "
                'batch["text"], or use `predict`.'
            )
        if hasattr(texts, "column_names"):  # a `Dataset`
            texts = map(MappingProxyType, texts)  # type: ignore[arg-type]
        is_one = isinstance(texts, str | bytes | PathLike | Document)
        if is_one or type(batch_size) is not int or batch_size < 1:
            raise CorefZooError("`pipe` takes many texts and a batch_size above 0; see `predict`.")
        if errors not in ("raise", "yield"):
            raise CorefZooError(f'`errors` is {errors!r}. Give "raise" or "yield".')
        batches = _batches(map(self._request_or_error, texts), batch_size)
        results = (result for batch in batches for result in self._results(batch))
        return results if errors == "yield" else _raising(results)

    def conversation(self, *, markup: str | None = None, prefix: str = "c") -> Conversation:
        """A chat whose turns are added one at a time. Its ids are `prefix` and a number."""
        self._request({"turns": [], "markup": markup})  # a wrong value fails now
        roster = Roster(prefix, {entity.id for entity in self._known})
        return Conversation(self._request, self._answer, roster, markup)

    def _answer(self, request: Request) -> Result:
        return next(_raising(self._results([request])))

    def _request_or_error(self, text: Text | Exception) -> Request | Exception:
        try:
            return text if isinstance(text, Exception) else self._request(text)
        except Exception as error:  # whatever it is, it is this text's alone
            return error

    def _request(self, text: Text) -> Request:
        if isinstance(text, Mapping) and not isinstance(text, dict):
            text = row_as_input(text)
        if isinstance(text, Document):
            inputs, document = Input(), text
            language = self.language_of(prose_of(document))
            # A document's own chains serve only a model that needs mentions.
            has_mentions = self.linker.needs_mentions and (text.chains or text.format)
            given = text.bare_mentions() if has_mentions else None
        else:
            inputs = parse_input(text)
            tell = partial(self.language_of, given=inputs.language)
            document, language = document_of(inputs, tell)
            given = given_mentions(inputs.mentions, len(document.tokens))
        self._warn_of_genre(document)
        parts = parts_of(document) if given is None else ()
        return Request(
            Analysis(document, get_language(language), parts),
            given,
            chosen_scheme(inputs.scheme, self.schemes) if inputs.scheme else self._scheme,
            chosen_rules(self._rules if inputs.rules is None else inputs.rules),
            passed_keys(text),
            inputs.details is True or self._details,
            self._edit_threshold if inputs.edit_threshold is None else float(inputs.edit_threshold),
            self._names if inputs.names is None else inputs.names,
            self._directory(inputs.known, language),
            model=model_for(language) if isinstance(self.linker, Router) else self.repertoire.model,
        )

    def _directory(self, known: Known | None, language: str) -> Directory | None:
        """Of an input's own known entities, or else of the resolver's."""
        if known is not None:
            return Directory(checked_known(known), get_language(language))
        if self._known and language not in self._directories:
            self._directories[language] = Directory(self._known, get_language(language))
        return self._directories.get(language)

    def _results(self, batch: list[Request | Exception]) -> Iterator[Result | Exception]:
        requests = (one for one in batch if isinstance(one, Request))
        answers = self.linker.link([one for one in requests if not one.analysis.parts])
        for request in batch:
            yield self._result(request, answers) if isinstance(request, Request) else request

    def _result(
        self, request: Request, answers: Iterator[Linked | Exception]
    ) -> Result | Exception:
        """The next of `answers` is this request's, unless it is read in parts."""
        analysis = request.analysis
        try:
            linked = None if analysis.parts else next(answers)
            if isinstance(linked, Exception):
                return linked
            linker = self.linker_for(analysis.language.code)
            linked = linked or link_in_parts(linker, request)
            links = links_of(linked, linker)
            keep_spans = request.given is not None
            if request.rules and not keep_spans:
                links = without_fragments(analysis, links)
            if request.known:
                links = with_known_names(analysis, links, request.known, keep_spans=keep_spans)
            links = apply_rules(request.rules, analysis, links, keep_spans=keep_spans)
            links = [_cut(link, self._threshold) for link in links]
            if request.known and self._threshold and KNOWN in request.rules:
                links = apply_rules([KNOWN], analysis, links)  # no threshold parts a known entity
            if request.names and not keep_spans:
                links = with_lone_names(analysis, links)
            zeros = linked.zeros and [z for z in linked.zeros if z.probability >= self._threshold]
            details = details_of(links, linked) if request.details else {}
            return result_of(request, links, details, zeros)
        except Exception as error:  # whatever it is, it is this text's alone
            return error

    def _warn_of_genre(self, document: Document) -> None:
        if document.genre and not document.format and document.genre not in self.linker.genres:
            genre = quoted(document.genre)
            self._warn(f"The model does not know the genre {genre}: it counts as absent.")

    def _warn(self, message: str) -> None:
        if message not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(message)
            logger.warning(message)


def _repertoire_of(linker: Linker | Router, model: str | None) -> Repertoire:
    if isinstance(linker, Router):
        return Repertoire.of_router()
    return Repertoire.of(model, linker.languages if linker.language == "xx" else (linker.language,))


def _cut(link: Link, threshold: float) -> Link:
    """A link that is less likely than `threshold` gives way to "no antecedent"."""
    if link.antecedent is None or link.probability >= threshold:
        return link
    return link._replace(antecedent=None, probability=1 - link.probability)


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
