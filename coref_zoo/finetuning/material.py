"""The documents to learn from and to judge by, and the scheme that they follow."""

import logging
import os
from dataclasses import dataclass
from typing import Any

from coref_zoo import corpora
from coref_zoo.corpora import names
from coref_zoo.corpora.mixture import Ingredient, check_exists, ingredients_of
from coref_zoo.corpora.overlap import Texts
from coref_zoo.corpora.schemes import OWN, Scheme
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError

logger = logging.getLogger(__name__)

# Of all chains. Corpora that mark singletons have mostly those; others have a few by mistake.
_LEAST_SINGLETONS = 0.1
_LEAST_NESTED = 0.01  # of the mentions. AnCora has 0.05, and the other corpora under 0.005.


@dataclass(frozen=True)
class Reading:
    """Settings that `corpora.read` and the dataset reader share."""

    relations: tuple[str, ...] = ()
    skip_bad_mentions: bool = False


@dataclass(frozen=True)
class Split:
    paths: list[str]  # absolute, or the names of corpora
    part: str | None  # as in `Ingredient`
    documents: list[Document]

    @property
    def words(self) -> int:
        return sum(len(document.tokens) for document in self.documents)

    def __str__(self) -> str:
        noun = "document" if len(self.documents) == 1 else "documents"
        return f"{len(self.documents):,} {noun}, {self.words:,} words"


@dataclass(frozen=True)
class Material:
    train: Split
    dev: Split
    scheme: Scheme
    reading: Reading

    def data_setting(self, split: Split) -> list[dict[str, Any]]:
        """A config's `train_data_path` or `validation_data_path`."""
        settings: dict[str, Any] = {"scheme": vars(self.scheme)}
        if split.part:
            settings["part"] = split.part
        return [{"path": path, **settings} for path in split.paths]

    def nests_mentions(self) -> bool:
        """Whether the mentions of a chain often start or end together."""
        chains = [chain for document in self.train.documents for chain in document.clusters()]
        shared_edges = 0
        for chain in chains:
            starts, ends = {start for start, _ in chain}, {end for _, end in chain}
            shared_edges += 2 * len(chain) - len(starts) - len(ends)
        return shared_edges >= _LEAST_NESTED * sum(map(len, chains))


def read_material(data: str, dev: str | None, reading: Reading | None = None) -> Material:
    """With no `dev`, the tenth of `data` that training will hold out."""
    reading = reading or Reading()
    ingredients = ingredients_of(data)
    found = _read(ingredients, reading)
    if dev is None:
        train, held_out = _hold_out(found)
    else:
        train, held_out = _whole(found), _whole(_read(ingredients_of(dev), reading))
    _check_apart(train, held_out)
    scheme = _scheme_of(ingredients, train.documents)
    return Material(train, held_out, scheme, reading)


def _read(ingredients: list[Ingredient], reading: Reading) -> dict[str, list[Document]]:
    found = {}
    for ingredient in ingredients:
        check_exists(ingredient)
        path = ingredient.path
        every = list(corpora.read(path, **vars(reading)))
        documents = [document for document in every if document.tokens]
        if empty := [document.id for document in every if not document.tokens]:
            logger.warning(
                "%s: passed over %d document(s) without words, such as %r.",
                *(path, len(empty), empty[0]),
            )
        if any(document.pairs for document in documents):
            raise CorefZooError(f"{path} labels only pairs. Fine-tuning needs whole chains.")
        if not _has_links(documents):
            raise CorefZooError(f"{path} has no chains. Name data in which mentions are linked.")
        found[path if names.parse(path) else os.path.abspath(os.path.expanduser(path))] = documents
    return found


def _has_links(documents: list[Document]) -> bool:
    return any(len(cluster) > 1 for document in documents for cluster in document.clusters())


def _whole(found: dict[str, list[Document]]) -> Split:
    return Split(list(found), None, [one for documents in found.values() for one in documents])


def _hold_out(found: dict[str, list[Document]]) -> tuple[Split, Split]:
    train, dev = Split(list(found), "rest", []), Split(list(found), "held_out", [])
    for path, documents in found.items():
        if len(documents) < 2:
            raise CorefZooError(
                f"{path} is one document, so none can be held out to judge by. "
                "Name a file or folder with more, or name others with --dev."
            )
        for split, part in zip((train, dev), corpora.hold_out(documents), strict=True):
            if not _has_links(part):
                raise CorefZooError(
                    f"{path}: with a tenth held out, one side has no chains ({part[0].id!r} is "
                    "there). Remove the documents that are not annotated, or give --dev."
                )
            split.documents.extend(part)
    return train, dev


def _check_apart(train: Split, dev: Split) -> None:
    texts = Texts(train.documents)
    shared = [document.id for document in dev.documents if document in texts]
    if not shared:
        return
    problem = f"The dev text {shared[0]!r} is also in the training data"
    if dev.part is None:
        raise CorefZooError(f"{problem}. Keep the two apart, or leave out --dev.")
    logger.warning("%s, so dev will overstate the gain. Remove one copy, or give --dev.", problem)


def _scheme_of(ingredients: list[Ingredient], documents: list[Document]) -> Scheme:
    schemes = list(dict.fromkeys(one.scheme for one in ingredients if one.scheme != OWN))
    if len(schemes) > 1:
        raise CorefZooError(
            f"The data has the schemes {schemes[0].name} and {schemes[1].name}, and fine-tuning "
            "follows one. Mix them in a config for `allennlp train`."
        )
    if schemes:
        return schemes[0]
    sizes = [len(chain) for document in documents for chain in document.chains]
    return Scheme(OWN.name, singletons=sizes.count(1) >= _LEAST_SINGLETONS * len(sizes))
