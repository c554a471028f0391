"""`nlp.add_pipe("coref_zoo")`. spaCy imports this module by itself, so it must stay light."""

import os
import shutil
from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Optional

from spacy.language import Language
from spacy.tokens import Doc

from coref_zoo import load
from coref_zoo.document import Document, Sentence, Token
from coref_zoo.files import atomic_path
from coref_zoo.pretrained import FOLDER, locate


@Language.factory(
    "coref_zoo",
    default_config={"model": None, "threshold": 0.0, "prefix": "coref_clusters", "scheme": None},
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    model: Optional[str],
    threshold: float,
    prefix: str,
    scheme: Optional[str] = None,
) -> "Component":
    """`model` defaults to the shipped model of the pipeline's language."""
    return Component(model or f"zoo://{nlp.lang}", threshold, prefix, scheme)


class Component:
    """Puts each chain in `doc.spans`, as `PREFIX_1`, `PREFIX_2` and so on.

    It reads the pipeline's own tokens, and its sentences if it has any. A span group's
    `attrs["probabilities"]` holds each mention's probability.
    """

    def __init__(
        self, model: str, threshold: float, prefix: str, scheme: str | None = None
    ) -> None:
        self._model, self._threshold, self._prefix = model, threshold, prefix
        self._scheme = scheme

    @cached_property
    def _resolver(self) -> Any:
        return load(self._model, threshold=self._threshold, scheme=self._scheme)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_resolver"}

    def __call__(self, doc: Doc) -> Doc:
        words = [token for token in doc if not token.is_space]
        result = self._resolver.predict(self._document(doc, words))
        for key in [key for key in doc.spans if key.rpartition("_")[0] == self._prefix]:
            del doc.spans[key]
        probabilities = {mention.span: mention.probability for mention in result.mentions}
        for number, cluster in enumerate(result.clusters, 1):
            key = f"{self._prefix}_{number}"
            doc.spans[key] = [doc[words[start].i : words[end].i + 1] for start, end in cluster]
            doc.spans[key].attrs["probabilities"] = [probabilities[span] for span in cluster]
        return doc

    def _document(self, doc: Doc, words: list[Any]) -> Document:
        from coref_zoo.text.sentences import find_sentences

        texts, chars = [w.text for w in words], [(w.idx, w.idx + len(w)) for w in words]
        if doc.has_annotation("SENT_START"):
            firsts = sorted({bisect_left(chars, (sentence.start_char,)) for sentence in doc.sents})
            bounds = pairwise([*(first for first in firsts if first < len(words)), len(words)])
            sentences = tuple(Sentence(*pair) for pair in bounds)
        else:
            sentences = find_sentences(doc.text, texts, chars, self._resolver.language)
        tokens = tuple(Token(text, chars=span) for text, span in zip(texts, chars, strict=True))
        return Document("document", tokens, sentences, text=doc.text)

    def to_disk(self, path: str | os.PathLike[str], *, exclude: Any = ()) -> None:
        """A model of the user's own is copied, so that the saved pipeline can be moved."""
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
