"""Finds what is wrong with a run's data and trainer before any data is read."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

import torch

from coref_zoo import corpora
from coref_zoo.corpora.mixture import Ingredient, check_exists, check_one_language, ingredients_of
from coref_zoo.errors import CorefZooError
from coref_zoo.pretrained import locate
from coref_zoo.pretrained.lineage import parents_of
from coref_zoo.pretrained.saved import read_saved

SPLIT_KEYS = ("train_data_path", "validation_data_path", "test_data_path")


def check_data(config: Mapping[str, Any]) -> None:
    """`config` is a whole training config with one of our readers."""
    train, dev, test = (ingredients_of(config[k]) if config.get(k) else [] for k in SPLIT_KEYS)
    for ingredient in (*train, *dev, *test):
        check_exists(ingredient)
    is_mixture = config.get("data_loader", {}).get("type") == "mixture"
    if is_mixture or len(train) > 1 or len(dev) > 1:
        _check_languages([*train, *dev], config["dataset_reader"].get("language"))
    if any(one.weight for one in train) and not is_mixture:
        raise CorefZooError("Weights of corpora need the data_loader of type `mixture`.")
    names = [one.name for one in dev] if len(dev) > 1 else []
    for metric in _validation_metrics(config.get("trainer", {})):
        for ending in ("_conll_f1", "_pair_f1"):
            if metric.endswith(ending) and (name := metric[1 : -len(ending)]) not in names:
                choice = f"one of {', '.join(names)}" if names else "it only among several"
                raise CorefZooError(
                    f"The validation_metric {metric} needs the dev corpus {name}. Name {choice}."
                )


def _check_languages(ingredients: list[Ingredient], language: str | None) -> None:
    known = {found: one.path for one in ingredients if (found := corpora.language_of(one.path))}
    check_one_language(known, language)


def check_start(config: Mapping[str, Any]) -> None:
    """Each saved model that the run starts from is there, and is a model."""
    for model in parents_of(config.get("model", {})):
        if os.path.exists(locate(model)):  # a URL is fetched later
            read_saved(model)


def check_trainers(config: Mapping[str, Any]) -> None:
    devices = [*(config.get("distributed") or {}).get("cuda_devices", [])]
    for trainer in _trainers(config.get("trainer", {})):
        devices.append(trainer.get("cuda_device"))
        if isinstance(epochs := trainer.get("num_epochs"), int | float) and epochs < 1:
            raise CorefZooError(f"The trainer's num_epochs is {epochs}. Give 1 or more.")
    for device in devices:
        if isinstance(device, int) and device >= torch.cuda.device_count():
            raise CorefZooError(
                f"There is no GPU {device} here. Leave cuda_device out, or give -1 for the CPU."
            )


def _trainers(trainer: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The trainer's settings, and those of each of its stages."""
    return [trainer, *(stage.get("trainer", {}) for stage in trainer.get("stages", []))]


def _validation_metrics(top: Mapping[str, Any]) -> Iterator[str]:
    for trainer in _trainers(top):
        metrics = trainer.get("validation_metric", [])
        yield from [metrics] if isinstance(metrics, str) else metrics
