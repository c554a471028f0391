"""Several corpora as one DATA: values with commas between, or a config's list."""

import math
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from coref_zoo.corpora import names
from coref_zoo.corpora.catalog import CORPORA
from coref_zoo.corpora.schemes import OWN, Scheme, parse_scheme
from coref_zoo.errors import CorefZooError
from coref_zoo.variants import VARIANTS

EACH_ITS_OWN = "multi"  # as a reader's language: each corpus is read in its own

_KEYS = ("path", "weight", "scheme", "name", "part", "variant", "copies")


@dataclass(frozen=True)
class Ingredient:
    """One corpus of a mixture."""

    path: str  # a file, a folder or CORPUS:SPLIT
    name: str  # the prefix of its metrics
    scheme: Scheme
    weight: float | None = None
    part: str | None = None  # "held_out" for a seeded tenth of the documents, "rest" for the others
    variant: str | None = None  # what stands in for each document: one of `VARIANTS`
    copies: int = 1  # the number of variants of each document


@dataclass(frozen=True)
class TrainingMixture:
    """DATA to train on, less every text that is also in `held_out`."""

    data: Any
    held_out: tuple[Ingredient, ...]

    def is_filtered(self, ingredient: Ingredient) -> bool:
        """Not if the user scores on that very data, as in a test that a model can overfit."""
        is_scored = any(
            (o.path, o.part) == (ingredient.path, ingredient.part) for o in self.held_out
        )
        return bool(self.held_out) and not is_scored


def ingredients_of(data: Any) -> list[Ingredient]:
    """`data` is a path or name, several with commas between, an object of `_KEYS`, or a list."""
    found = _parse(data, {})
    if not found:
        raise CorefZooError("The data names no corpus. Give a path or CORPUS:SPLIT.")
    readings = Counter((one.path, one.part, one.variant) for one in found)
    for (path, *_), count in readings.items():
        if count > 1:
            raise CorefZooError(f"{path} is named twice. Name it once, and give it a `weight`.")
    counts = Counter(one.name for one in found)
    return [
        one if counts[one.name] == 1 else replace(one, name=f"{one.name}_{number}")
        for number, one in enumerate(found, 1)
    ]


def training_mixture(data: Any, scored: list[Any]) -> TrainingMixture:
    """Holds out the data that the run scores, and the dev and test splits of its named corpora.

    A run on one corpus, be it named or the user's own files, is left to that corpus's splits.
    """
    train = ingredients_of(data)
    parsed = [names.parse(one.path) for one in train]
    every = [names.parse(one.path) for one in _parse([data, *scored], {})]
    if len(train) == 1 and len({name and (name.corpus, name.fold) for name in every}) == 1:
        return TrainingMixture(data, ())
    splits = [
        f"{name.corpus}:{split}:{name.fold}" if name.fold else f"{name.corpus}:{split}"
        for name in parsed
        if name and name.split == "train"
        for split in ("dev", "test")
    ]
    held_out = {(one.path, one.part): one for one in _parse([*scored, *splits], {})}
    return TrainingMixture(data, tuple(held_out.values()))


def check_exists(ingredient: Ingredient) -> None:
    path = ingredient.path
    if not names.parse(path) and not _exists(path):
        raise names.not_found(path)


def check_one_language(paths: dict[str, str], language: str | None) -> None:
    """`paths` has a corpus for each language that was found. `language` is the model's, if set."""
    if language in ("xx", EACH_ITS_OWN) or len({*paths, *filter(None, [language])}) < 2:
        return
    found = " and ".join(f"{path} is in {code}" for code, path in paths.items())
    raise CorefZooError(
        f"{found}, but the model is for {language or 'one language'}. Train on corpora of one "
        "language, or set COREF_LANGUAGE=multi with a multilingual encoder."
    )


def _exists(path: str) -> bool:
    return os.path.exists(path) or os.path.exists(os.path.expanduser(path))


def _parse(data: Any, settings: dict[str, Any]) -> list[Ingredient]:
    if isinstance(data, list | tuple):
        return [one for item in data for one in _parse(item, settings)]
    if isinstance(data, Mapping):
        if "path" not in data or set(data) - set(_KEYS):
            raise CorefZooError(
                f"A corpus in the config has the keys {', '.join(sorted(data))}. "
                f"Give it a `path`, and any of {', '.join(_KEYS[1:])}."
            )
        return _parse(data["path"], settings | {key: data[key] for key in data})
    path = str(data)
    if "," in path and not _exists(path):
        return _parse(_split(path), settings)
    return [_ingredient(path, settings)]


def _split(value: str) -> list[str]:
    """At each comma, but for those inside a path that exists."""
    parts, paths = value.split(","), []
    while parts:
        lengths = (n for n in range(len(parts), 1, -1) if _exists(",".join(parts[:n]).strip()))
        length = next(lengths, 1)
        paths.append(",".join(parts[:length]).strip())
        parts = parts[length:]
    return [path for path in paths if path]


def _ingredient(path: str, settings: dict[str, Any]) -> Ingredient:
    corpus = names.parse(path)
    weight, scheme = settings.get("weight"), settings.get("scheme")
    if settings.get("part") not in (None, "held_out", "rest"):
        raise CorefZooError(f"The part of {path} is {settings['part']!r}. Give held_out or rest.")
    if weight is not None and not (type(weight) in (int, float) and 0 < weight < math.inf):
        raise CorefZooError(
            f"The weight of {path} is {weight!r}. Give a number above 0, or leave that corpus out."
        )
    variant, copies = settings.get("variant"), settings.get("copies", 1)
    if variant not in (None, *VARIANTS):
        raise CorefZooError(
            f"The variant of {path} is {variant!r}. Give one of {', '.join(VARIANTS)}."
        )
    if type(copies) is not int or copies < 1 or (copies > 1 and not variant):
        raise CorefZooError(
            f"{path} has {copies!r} copies. Give a whole number above 0, and a `variant`."
        )
    if scheme is not None:
        scheme = parse_scheme(scheme)
    elif corpus:
        scheme = CORPORA[corpus.corpus].scheme
    source = corpus.corpus if corpus else Path(path).stem
    name = settings.get("name") or (f"{source}_{variant}" if variant else source)
    return Ingredient(
        path,
        re.sub(r"\W", "_", str(name)),
        scheme or OWN,
        weight,
        settings.get("part"),
        variant,
        copies,
    )
