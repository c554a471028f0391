"""`nlp.add_pipe("coref_zoo")`. spaCy imports this module by itself, so it must stay light."""

import os
import re
import secrets
import shutil
import struct
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cached_property
from itertools import pairwise, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Optional, Union

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from coref_zoo.api import load
from coref_zoo.document import Document, Sentence, Token
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path
from coref_zoo.pretrained import AUTO, FOLDER, is_auto, locate, model_for

if TYPE_CHECKING:
    from coref_zoo.inference.resolver import Resolver
    from coref_zoo.inference.results import Result

_CHAIN_ID = "coref_chain_"  # how the `id_` of our spans begins

_EXTENSIONS = ("coref_edits", "coref_quotations", "coref_resolved", "coref_language", "coref_model")

for _extension in _EXTENSIONS:
    if not Doc.has_extension(_extension):
        Doc.set_extension(_extension, default=None)


@Language.factory(
    "coref_zoo",
    default_config={
        "model": None,
        "threshold": 0.0,
        "prefix": "coref_clusters",
        "scheme": None,
        "device": None,
        "edit_threshold": None,
        "conversation": None,
        "rules": True,
        "names": False,
        "known": None,
        "language": None,
    },
    assigns=["doc.spans", *(f"doc._.{name}" for name in _EXTENSIONS)],
)
def make_component(
    nlp: Language,
    name: str,
    model: Optional[str],
    threshold: float,
    prefix: str,
    scheme: Optional[str] = None,
    device: Union[int, str, None] = None,
    edit_threshold: Optional[float] = None,
    conversation: Optional[bool] = None,
    rules: Union[bool, list[str]] = True,
    names: bool = False,
    known: Optional[list[dict[str, Any]]] = None,
    language: Optional[str] = None,
) -> "Component":
    """`model` defaults to the shipped model of the pipeline's language, or to `zoo://auto`."""
    if not model:
        model = AUTO if nlp.lang == "xx" else model_for(nlp.lang) or AUTO
    settings = {
        "language": language,
        "threshold": threshold,
        "scheme": scheme,
        "device": device,
        "edit_threshold": edit_threshold,
        "rules": rules,
        "names": names,
        "known": known,
    }
    return Component(model, prefix, settings, conversation)


class Chain(SpanGroup):
    """Spans that keep their characters when the document's tokens are merged or split.

    spaCy's own groups hold token numbers, and go on to point at other words.
    """

    def __iter__(self) -> Iterator[Span]:
        # spaCy refuses to give a span whose old numbers are past the end, but it does save one.
        for packed in srsly.msgpack_loads(super().to_bytes())["spans"]:
            id, kb_id, label, _, _, start, stop = struct.unpack(">QQQllll", packed)
            yield self.doc.char_span(start, stop, label, kb_id, alignment_mode="expand", span_id=id)

    def __getitem__(self, index: int) -> Span:
        return list(self)[index]

    def copy(self, doc: Doc | None = None) -> "Chain":
        plain = super().copy(doc)
        return Chain(plain.doc, name=self.name, attrs=plain.attrs, spans=plain)

    def to_bytes(self) -> bytes:
        return super().copy().to_bytes()


def separate_chains(doc: Doc, prefix: str = "coref_clusters") -> Doc:
    """Gives each chain a group of its own again, after `Doc.from_docs` has joined groups by key."""
    chains: dict[int, list[Span]] = {}
    for span in sorted(_take_chains(doc, prefix), key=lambda span: span.start):
        chains.setdefault(span.id, []).append(span)
    for number, spans in enumerate(chains.values(), 1):
        _add_chain(doc, f"{prefix}_{number}", spans, {})
    return doc


def _take_chains(doc: Doc, prefix: str) -> list[Span]:
    """Removes the groups that a component with this prefix made, and gives their spans."""
    spans = []
    for key, group in list(doc.spans.items()):
        if re.fullmatch(rf"{re.escape(prefix)}_\d+", key) and (
            "probabilities" in group.attrs or any(span.id_.startswith(_CHAIN_ID) for span in group)
        ):
            spans += doc.spans.pop(key)
    return spans


def _add_chain(doc: Doc, key: str, spans: list[Span], attrs: dict[str, Any]) -> None:
    if key in doc.spans:
        raise CorefZooError(f"doc.spans has a {key} of yours. Set another `prefix`.")
    doc.spans[key] = Chain(doc, name=key, spans=spans, attrs=attrs)


class Component:
    """Puts each chain in `doc.spans`, as `PREFIX_1`, `PREFIX_2` and so on.

    It reads the pipeline's own tokens, and its sentences if it has any. A span group's
    `attrs["probabilities"]` and `attrs["sources"]` hold those of each mention, and its other
    `attrs` are the keys of its entity. `doc._.coref_edits` and the other extensions are the
    result's keys of those names. `settings` are those of `load`.
    """

    def __init__(
        self, model: str, prefix: str, settings: dict[str, Any], conversation: bool | None = None
    ) -> None:
        self._model, self._prefix, self._settings = model, prefix, settings
        self._conversation = conversation

    @cached_property
    def _resolver(self) -> "Resolver":
        return load(self._model, **self._settings)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_resolver"}

    def __call__(self, doc: Doc) -> Doc:
        return self._annotate(doc, self._resolver.predict(self._document(doc)))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        originals, copies = tee(docs)
        results = self._resolver.pipe(map(self._document, copies), batch_size)
        for result, doc in zip(results, originals, strict=True):
            yield self._annotate(doc, result)

    def _annotate(self, doc: Doc, result: "Result") -> Doc:
        _take_chains(doc, self._prefix)
        mention_at = {mention.span: mention for mention in result.mentions}
        for number, cluster in enumerate(result.clusters, 1):
            mentions, id = [mention_at[span] for span in cluster], _CHAIN_ID + secrets.token_hex(8)
            spans = [doc.char_span(*m.chars, alignment_mode="expand", span_id=id) for m in mentions]
            attrs = {
                "probabilities": [mention.probability for mention in mentions],
                "sources": [mention.source for mention in mentions],
            }
            attrs |= asdict(result.entities[number - 1])
            _add_chain(doc, f"{self._prefix}_{number}", spans, attrs)
        doc._.coref_edits = [asdict(edit) | {"chars": list(edit.chars)} for edit in result.edits]
        doc._.coref_quotations = [asdict(q) | {"chars": list(q.chars)} for q in result.quotations]
        doc._.coref_resolved = result.resolved
        doc._.coref_language, doc._.coref_model = result.language, result.model
        return doc

    def _document(self, doc: Doc) -> Document:
        from coref_zoo.discourse.reading import layout_of, with_layout
        from coref_zoo.text.sentences import find_sentences

        layout = layout_of(doc.text, conversation=self._conversation)
        prose = layout.prose(doc.text)
        words = [token for token in doc if prose[token.idx : token.idx + len(token)].strip()]
        texts, chars = [w.text for w in words], [(w.idx, w.idx + len(w)) for w in words]
        if doc.has_annotation("SENT_START"):
            firsts = sorted({bisect_left(chars, (sentence.start_char,)) for sentence in doc.sents})
            bounds = pairwise([*(first for first in firsts if first < len(words)), len(words)])
            sentences = tuple(Sentence(*pair) for pair in bounds)
        else:
            sentences = find_sentences(prose, texts, chars, self._resolver.language_of(prose))
        tokens = tuple(Token(text, chars=span) for text, span in zip(texts, chars, strict=True))
        return with_layout(Document("document", tokens, sentences, text=doc.text), layout)

    def to_disk(self, path: str | os.PathLike[str], *, exclude: Any = ()) -> None:
        """A model of the user's own is copied, so that the saved pipeline can be moved."""
        if is_auto(self._model):
            return
        source = Path(locate(self._model))
        if (source / "model.tar.gz").exists():
            source /= "model.tar.gz"
        target = Path(path, "model" if source.is_dir() else "model.tar.gz")
        if source.parent == FOLDER or source.resolve() == target.resolve():
            return
        shutil.rmtree(path, ignore_errors=True)
        with atomic_path(target) as partial:
            (shutil.copytree if source.is_dir() else shutil.copyfile)(source, partial)

    def from_disk(self, path: str | os.PathLike[str], *, exclude: Any = ()) -> "Component":
        for copy in Path(path).glob("model*"):
            self._model = str(copy.resolve())
            vars(self).pop("_resolver", None)
        return self
