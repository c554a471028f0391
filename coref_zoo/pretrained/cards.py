"""A model's card, in Markdown: what it is, then the licences and credits of its data.

A shipped model has a page of its own, `NAME.md`. Any other is described from its files.
"""

import json

from coref_zoo.console import visible
from coref_zoo.corpora.catalog import CORPORA, SPLITS
from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.errors import CorefZooError
from coref_zoo.pretrained import FOLDER, SCHEME, shipped_names
from coref_zoo.pretrained.lineage import ancestors_of
from coref_zoo.pretrained.saved import SavedModel, as_settings, read_saved

_METRICS = {
    "conll_f1": "CoNLL F1",
    "muc_f1": "MUC",
    "bcub_f1": "B³",
    "ceafe_f1": "CEAF-e",
    "pair_f1": "pair F1",
}
_NOT_RECORDED = "Not recorded"
_USAGE = """
A coreference model for coref_zoo. With this repository's name for OWNER/NAME:

```python
import coref_zoo

result = coref_zoo.load("hf://OWNER/NAME").predict(text)
```
"""


def card(model: str) -> str:
    saved = read_saved(model)
    if not saved.is_ours:
        raise CorefZooError(f"{model} is not a coref_zoo model, so it has no card.")
    if (name := model.removeprefix(SCHEME)) in shipped_names():
        page = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    else:
        page = f"# {_one_line(model)}\n\n{_table(('', ''), _facts(saved))}"
    head = ("Learned from", "Licence, which the model inherits", "Credit")
    return f"{page}\n{_table(head, _terms(saved))}"


def hub_card(saved: SavedModel, page: str, title: str) -> str:
    """A card as the hub's README.md, with its metadata and the way to load the model."""
    metadata = {
        "library_name": "coref_zoo",
        "language": "multilingual" if saved.language == "xx" else saved.language,
        "tags": ["coreference-resolution"],
        "base_model": [name for name in saved.encoders if not name.startswith("local/")],
    }
    head = "".join(f"{key}: {json.dumps(value)}\n" for key, value in metadata.items() if value)
    _, _, facts = page.partition("\n")
    return f"---\n{head}---\n\n# {_one_line(title)}\n{_USAGE}{facts}"


def training_corpora(model: str) -> list[str]:
    """Those of a model's own run, and of the models that it started from. Files go by path."""
    return _sources(read_saved(model))


def _sources(saved: SavedModel) -> list[str]:
    inherited = [path for ancestor in ancestors_of(saved) for path in ancestor.data or ()]
    paths = [*saved.data("train_data_path"), *inherited]
    return list(dict.fromkeys(corpus_of(path) or path for path in paths))


def corpus_of(data: str) -> str | None:
    """By the name alone: today's working folder says nothing of what a path meant in training."""
    corpus, *rest = data.lower().split(":")
    return corpus if corpus in CORPORA and (not rest or rest[0] in SPLITS) else None


def _facts(saved: SavedModel) -> list[tuple[str, ...]]:
    parents = [one.model for one in ancestors_of(saved) if one.labelled is None]
    facts: list[tuple[str, ...]] = [
        ("Language", ", ".join(saved.languages).replace("xx", "Not known, or several")),
        ("Words from", _words_from(saved)),
        ("Data", _data(saved, "train_data_path")),
        ("Scheme", _schemes(saved)),
        ("Dev data", _data(saved, "validation_data_path")),
        ("Dev scores", _dev_scores(saved)),
        ("Parent", ", from ".join(parents) or "None"),
    ]
    if teachers := _teachers(saved):
        facts.append(("Teacher", "; ".join(f"{who}, of {path}" for path, who in teachers.items())))
    if len(saved.members) > 1:
        facts.insert(0, ("Ensemble", f"{len(saved.members)} members"))
    return facts


def _teachers(saved: SavedModel) -> dict[str, str]:
    """For each path of model-labelled data, the first model of its teachers' line."""
    teachers: dict[str, str] = {}
    for ancestor in ancestors_of(saved):
        if ancestor.labelled is not None:
            teachers.setdefault(ancestor.labelled, ancestor.model)
    return teachers


def _words_from(saved: SavedModel) -> str:
    vectors = [e.get("source", "default") for e in saved.embedders if e["type"] == "word_vectors"]
    revisions = {e["model_name"]: e.get("revision") for e in saved.embedders if "model_name" in e}
    sources = [
        f"the encoder {name} at revision {revision}" if revision else f"the encoder {name}"
        for name, revision in revisions.items()
    ]
    sources += [f"the word vectors `{name}`" for name in dict.fromkeys(vectors) if name != "none"]
    if not sources:
        return "Its training data alone"
    return f"Pretrained: {' and '.join(sources)}, whose own licence applies too"


def _data(saved: SavedModel, key: str) -> str:
    if not saved.config.get(key):
        return _NOT_RECORDED
    parts = {None: "{}", "held_out": "a tenth of {}", "rest": "{}, less a tenth"}
    return "; ".join(parts[one.part].format(one.path) for one in ingredients_of(saved.config[key]))


def _schemes(saved: SavedModel) -> str:
    settings = saved.members[0]
    if len(saved.schemes) > 1:
        default = settings.get("default_scheme") or saved.schemes[0].name
        schemes = sorted(saved.schemes, key=lambda scheme: scheme.name != default)
        names = [f"`{one.name}`, {_singletons(one.singletons)}" for one in schemes]
        return f"By default {names[0]}. Also {'; '.join(names[1:])}."
    schemes = saved.schemes
    if not schemes and (data := saved.config.get("train_data_path")):
        schemes = [ingredients_of(data)[0].scheme]
    name = f"`{schemes[0].name}`" if schemes else _NOT_RECORDED
    if as_settings(settings["mention_proposer"])["type"] == "given":
        return f"{name}, on given mentions"
    decoder = as_settings(settings.get("decoder") or {})
    return f"{name}, {_singletons(decoder.get('singletons', False))}"


def _singletons(are_marked: bool) -> str:
    return "with singletons" if are_marked else "no singletons"


def _dev_scores(saved: SavedModel) -> str:
    labels = {key: label for key, label in _METRICS.items() if key in saved.dev_scores}
    if not labels:
        return f"{_NOT_RECORDED}. `allennlp evaluate` gives them."
    return ", ".join(f"{label} {100 * saved.dev_scores[key]:.1f}" for key, label in labels.items())


def _terms(saved: SavedModel) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    teachers = _teachers(saved)
    for source in _sources(saved):
        if source in CORPORA:
            rows.append((f"`{source}`", CORPORA[source].licence, CORPORA[source].citation))
        elif source in teachers:
            labels = f"{source}, model-labelled by {teachers[source]}"
            rows.append((labels, "that of its texts, and of the teacher's data in this table", ""))
        else:
            rows.append((source, "that of these files, which only their owner knows", ""))
    lost = [ancestor.model for ancestor in ancestors_of(saved) if ancestor.data is None]
    rows += [(f"The data of {model}", "not known: that model was not found", "") for model in lost]
    if len(saved.members) > 1 and "ancestors" not in saved.manifest:
        rows.append(("The members' data", "not recorded: see each member's own card", ""))
    return rows


def _table(head: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [" | ".join(_one_line(cell).replace("|", r"\|") for cell in r) for r in (head, *rows)]
    lines = [f"| {line} |\n" for line in lines]
    return "".join([lines[0], "|---" * len(head) + "|\n", *lines[1:]])


def _one_line(text: str) -> str:
    return visible(text).replace("\n", r"\n")
