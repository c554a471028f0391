"""The run's config: the parent's reader and model, with new data and a new trainer."""

import copy
import os
import re
from typing import Any

from coref_zoo.corpora.schemes import Scheme
from coref_zoo.finetuning.languages import drop_russian_features
from coref_zoo.finetuning.material import Material, Reading
from coref_zoo.finetuning.schedule import Schedule
from coref_zoo.lang import get_language
from coref_zoo.models.coref_model import CorefModel
from coref_zoo.modules.token_embedders import TransformerEmbedder
from coref_zoo.modules.token_embedders.word_vectors import FOLDER
from coref_zoo.pretrained import full_name
from coref_zoo.pretrained.saved import MANIFEST, SavedModel, as_settings

_RATE = 5e-4
_PARAMETER_GROUPS = {
    # Its weights are whole scores, so they have further to go.
    "^entity_scorer": {"lr": 5e-3, "weight_decay": 0},
    # The pretrained encoder's own weights, if the parent tuned them.
    r"token_embedder_\w+\.encoder\.": {"lr": 2e-5},
}
_WARMUP = 0.1  # of the steps
_DETECTION_WEIGHT = 0.1  # Zhang et al.'s
_ONE_FORMAT_READERS = ("conll2012", "corefud", "rucor")
_SEED = 13


def config_for(
    parent: SavedModel,
    model: CorefModel,
    material: Material,
    schedule: Schedule,
    *,
    language: str,
    closest_scheme: str | None,
    device: int,
) -> dict[str, Any]:
    """`model` is `parent`, loaded. A new scheme starts as a copy of its `closest_scheme`."""
    name = full_name(parent.name)
    name = name if "://" in name else os.path.abspath(os.path.expanduser(name))
    config: dict[str, Any] = {
        "type": "coref_zoo",
        "dataset_reader": _reader(parent, language, material.reading),
        "train_data_path": material.data_setting(material.train),
        "validation_data_path": material.data_setting(material.dev),
        "files_from": name,
        "vocabulary": {"type": "from_model", "model": name},
        "datasets_for_vocab_creation": ["train"],
        "model": _model(parent, model, schedule),
        "data_loader": {
            "type": "mixture",
            "epoch_size": schedule.epoch_size,
            "batch_size": schedule.batch_size,
            "seed": _SEED,
        },
        "validation_data_loader": {"type": "simple", "batch_size": 1, "quiet": True},
        "trainer": _trainer(model, schedule, device),
        "include_in_archive": [MANIFEST, FOLDER],
        **dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), _SEED),
    }
    initializer: dict[str, Any] = {"type": "from_model", "model": name}
    if closest_scheme and material.scheme.name not in model.schemes.names:
        initializer["schemes"] = {material.scheme.name: closest_scheme}
    config["model"]["initializer"] = {"regexes": [[".", initializer]]}
    _follow_scheme(config["model"], material.scheme, parent, model)
    if model.decoder.drop_rivals and material.nests_mentions():
        config["model"]["decoder"]["drop_rivals"] = False
    if model.zero_linker is not None:
        _choose_schemes_with_zeros(config["model"], material, model.zero_linker.schemes)
    if get_language(parent.language).has_tagger and language != parent.language:
        drop_russian_features(config, model)
    return config


def _reader(parent: SavedModel, language: str, reading: Reading) -> dict[str, Any]:
    reader = as_settings(parent.config["dataset_reader"])
    reader.pop("max_instances", None)
    if reader["type"] in _ONE_FORMAT_READERS:
        reader["type"] = "coref_zoo"
    return reader | {
        "language": language,
        "relations": list(reading.relations),
        "skip_bad_mentions": reading.skip_bad_mentions,
    }


def _model(parent: SavedModel, model: CorefModel, schedule: Schedule) -> dict[str, Any]:
    settings = copy.deepcopy(parent.config["model"])
    settings["crop"] = {"max_words": schedule.crop}
    if stages := parent.config.get("trainer", {}).get("stages"):
        last = stages[-1]["objectives"]
        settings["objectives"] = {name: settings["objectives"][name] for name in last}
    for key, embedder in settings["text_field_embedder"]["token_embedders"].items():
        built = model.encoder.embedder.get_submodule(f"token_embedder_{key}")
        if isinstance(built, TransformerEmbedder) and (adapters := built.adapters):
            layers = adapters.frozen_layers + len(adapters) // adapters.per_layer
            embedder["fixed_layers"] = max(layers - (schedule.top_layers or layers), 0)
            embedder["cache"] = True  # the parent's run may have read each text only once
            if schedule.top_layers:  # the dropout that costs a CPU less
                embedder |= {"encoder_dropout": False, "adapter_dropout": 0.1}
    return settings


def _follow_scheme(
    settings: dict[str, Any], scheme: Scheme, parent: SavedModel, model: CorefModel
) -> None:
    """A model of several schemes gains this one as its default. Any other changes to it."""
    schemes = {one.name: one for one in parent.schemes} if len(parent.schemes) > 1 else {}
    schemes[scheme.name] = scheme
    settings["schemes"] = [vars(one) for one in schemes.values()]
    settings["default_scheme"] = scheme.name
    settings.pop("language_schemes", None)
    settings.pop("singletons", None)
    if model.needs_mentions:
        return
    by_decoder = scheme.singletons and len(schemes) == 1
    if by_decoder != model.decoder.singletons:
        decoder = as_settings(settings.get("decoder") or "best_antecedent")
        settings["decoder"] = decoder | {"singletons": by_decoder}
    kinds = [as_settings(objective)["type"] for objective in settings["objectives"].values()]
    if scheme.singletons and "detection" not in kinds:  # nothing else teaches what a mention is
        settings["objectives"]["detection"] = {"type": "detection", "weight": _DETECTION_WEIGHT}


def _choose_schemes_with_zeros(
    settings: dict[str, Any], material: Material, before: list[str] | None
) -> None:
    """The data's scheme gets zeros if the data has some. The others stay as they were."""
    own, names = material.scheme.name, [scheme["name"] for scheme in settings["schemes"]]
    marked = [name for name in names if name != own and (before is None or name in before)]
    chains = (chain for document in material.train.documents for chain in document.chains)
    if any(mention.is_zero for chain in chains for mention in chain):
        marked.append(own)
    settings["zero_linker"] = as_settings(settings["zero_linker"]) | {"schemes": marked}


def _trainer(model: CorefModel, schedule: Schedule, device: int) -> dict[str, Any]:
    return {
        "type": "coref_zoo",
        "cuda_device": device,
        "num_epochs": schedule.epochs,
        "optimizer": {
            "type": "adamw",
            "lr": _RATE,
            "weight_decay": 0.01,
            "parameter_groups": [[[names], group] for names, group in _groups_of(model).items()],
        },
        "learning_rate_scheduler": {
            "type": "linear_with_warmup",
            "warmup_steps": round(_WARMUP * schedule.steps),
        },
        "grad_norm": 5.0,
        "validation_metric": "+conll_f1",
        "checkpointer": {"type": "atomic", "keep_most_recent_by_count": 1},
        "callbacks": ["calibrate", "epoch_summary", "tensorboard"],
        "enable_default_callbacks": False,
        "run_confidence_checks": False,
    }


def _groups_of(model: CorefModel) -> dict[str, Any]:
    """Those that have weights to train in this model."""
    trained = [name for name, weight in model.named_parameters() if weight.requires_grad]
    return {
        pattern: group
        for pattern, group in _PARAMETER_GROUPS.items()
        if any(re.search(pattern, name) for name in trained)
    }
