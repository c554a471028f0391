"""The public surface as JSON, for fixtures/released/surface.json: `python -m scripts.surface`."""

import argparse
import dataclasses
import inspect
import json
import pkgutil
import sys
from typing import Any

import typer
from allennlp.commands import parse_args

from coref_zoo import corpora, load
from coref_zoo.cli.main import app
from coref_zoo.corpora.statistics import describe
from coref_zoo.scoring import score_corpus
from scripts.registry import registered_parts

_ARCHIVE = "fixtures/archives/format_1/biaffine.tar.gz"
_NAMES = {
    "coref_zoo": "load CorefZooError",
    "coref_zoo.corpora": "read download hold_out language_of",
    "coref_zoo.document": "Document Mention Sentence Token",
    "coref_zoo.formats": "read detect write Writer",
    "coref_zoo.pretrained": "locate",
    "coref_zoo.report": "chains_ansi chains_html write_page",
    "coref_zoo.scoring": "score_corpus score_document paired_bootstrap Counts",
    "coref_zoo.text.analysis": "analyse",
    "coref_zoo.text.resolution": "resolve",
    "coref_zoo.text.tokenization": "tokenize raw_text",
    "coref_zoo.dataset_readers.passage": "Passage",
    "coref_zoo.modules.antecedent_scorers.base": "AntecedentScorer",
    "coref_zoo.modules.candidate_selectors": "CandidateSelector",
    "coref_zoo.modules.decoders": "Decision Decoder",
    "coref_zoo.modules.mention_embedders.base": "MentionEmbedder",
    "coref_zoo.modules.mention_proposers": "MentionProposer",
    "coref_zoo.modules.objectives": "Objective",
    "coref_zoo.modules.pair_embedders.base": "CategoricalPairEmbedder PairEmbedder PairFeatures",
    "coref_zoo.modules.structures": "Candidates Context Links Mentions Proposals Targets",
}
_DEAD = {"PairEmbedder.needs", "Document.nodes_of"}  # never documented

Parameters = list[list[Any]]  # of each: its name, its kind, and its default or None


def surface() -> dict[str, Any]:
    return {"python": _python(), "parts": _parts(), "flags": _flags(), "json": _json_keys()}


def _parameters(function: Any) -> Parameters:
    return [
        [name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for name, p in inspect.signature(function).parameters.items()
    ]


def _members(cls: type) -> dict[str, Parameters | None]:
    """Each public method's parameters, and None for each other public attribute."""
    found: dict[str, Parameters | None] = {}
    if dataclasses.is_dataclass(cls):
        found |= dict.fromkeys(field.name for field in dataclasses.fields(cls))
    for owner in reversed(cls.__mro__):
        if owner.__module__.startswith("coref_zoo"):
            for name, value in vars(owner).items():
                is_public = not name.startswith("_") or name == "__call__"
                if is_public and f"{owner.__name__}.{name}" not in _DEAD:
                    found[name] = _parameters(value) if inspect.isfunction(value) else None
    return found


def _python() -> dict[str, Parameters | None]:
    from allennlp.predictors import Predictor

    found: dict[str, Parameters | None] = {}
    classes = {}
    for module, names in _NAMES.items():
        for name in names.split():
            value = pkgutil.resolve_name(f"{module}:{name}")
            is_error = inspect.isclass(value) and issubclass(value, Exception)
            found[f"{module}.{name}"] = None if is_error else _parameters(value)
            if inspect.isclass(value):
                classes[f"{module}.{name}"] = value
    # Users get these without importing their classes.
    resolver = load(_ARCHIVE)
    result = resolver.predict({"sentences": [["Rain"]], "mentions": [[0, 0]]})
    classes |= {"resolver": type(resolver), "result": type(result)}
    classes |= {"mention": type(result.mentions[0]), "predictor": Predictor.by_name("coref_zoo")}
    for name, cls in classes.items():
        found |= {f"{name}.{member}": value for member, value in _members(cls).items()}
    return found


def _parts() -> dict[str, dict[str, str | None]]:
    return {
        f"{part.base.__name__} {part.name}": {
            key: None if p.default is p.empty else repr(p.default) for key, p in part.keys.items()
        }
        for part in registered_parts()
    }


def _flags() -> dict[str, list[str]]:
    group: Any = typer.main.get_command(app)
    found = {
        f"coref-zoo {name}": [flag for parameter in command.params for flag in parameter.opts]
        for name, command in group.commands.items()
    }
    arguments, sys.argv = sys.argv, ["allennlp"]
    try:
        parser, _ = parse_args()
    finally:
        sys.argv = arguments
    (commands,) = (a for a in parser._actions if isinstance(a, argparse._SubParsersAction))  # noqa: SLF001
    for name in ("train", "evaluate", "predict"):
        actions = commands.choices[name]._actions
        found[f"allennlp {name}"] = [flag for action in actions for flag in action.option_strings]
    return found


def _json_keys() -> dict[str, list[str]]:
    from allennlp.predictors import Predictor

    inputs = {"id": 1, "sentences": [["Rain"]], "mentions": [[0, 0]], "details": True}
    answer = Predictor.from_path(_ARCHIVE).predict_json(inputs)
    documents = list(corpora.read("fixtures/corpora/english.conll"))
    return {
        "answer": sorted(answer),
        "mention": sorted(answer["mentions"][0]),
        "scores": sorted(score_corpus(documents, documents).scores()),
        "stats": sorted(describe(documents)),
    }


if __name__ == "__main__":
    entries = (
        f' "{kind}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in rows.items())
        + "\n }"
        for kind, rows in surface().items()
    )
    print("{\n" + ",\n".join(entries) + "\n}")
