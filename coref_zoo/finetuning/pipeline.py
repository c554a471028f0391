"""The steps of fine-tuning, in order."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

import coref_zoo.plugin  # noqa: F401
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path
from coref_zoo.finetuning import languages, run_files
from coref_zoo.finetuning.config import config_for
from coref_zoo.finetuning.judging import Judgement, comparison, has_helped, judge, judge_at_its_best
from coref_zoo.finetuning.material import Material, Reading, read_material
from coref_zoo.finetuning.schedule import Schedule, choose_schedule
from coref_zoo.lang import get_language
from coref_zoo.models.coref_model import CorefModel
from coref_zoo.models.loading import choose_device, open_archive
from coref_zoo.pretrained.saved import SavedModel, read_saved

logger = logging.getLogger(__name__)


class _Start(NamedTuple):
    judgement: Judgement  # of the model that the user named
    calibration: list[float]
    config: dict[str, Any]


def finetune(
    model: str,
    data: str,
    run: Path,
    *,
    dev: str | None = None,
    language: str | None = None,
    passes: float | None = None,
    device: str | None = None,
    reading: Reading | None = None,
) -> str:
    """Makes the folder `run`, whole or not at all, and gives the account of it for the user."""
    saved, number = read_saved(model), choose_device(device)
    _check_trainable(saved)
    run_files.check_folder(run, [model])
    material = read_material(data, dev, reading)
    run_files.check_folder(run, [*material.train.paths, *material.dev.paths])
    language = languages.language_of(material.train, saved.languages, language)
    schedule = choose_schedule(material.train, on_gpu=number >= 0, passes=passes)

    with atomic_path(run) as folder:
        folder.mkdir()
        _say_plan(material, schedule)
        start = _prepare(saved, material, schedule, language, number)
        run_files.train(start.config, folder)
        trained = open_archive(folder, number)
        after = judge(trained, material)
        if has_helped(start.judgement, after):
            is_kept = trained.model.calibration.line.tolist() == start.calibration
            ending = _saved_as(run, is_calibration_kept=is_kept)
        else:
            run_files.put_back(saved, start.judgement.scheme, folder)
            ending = (
                f"Nothing helped on dev, so {run} holds {model} with its weights unchanged. "
                f"The config and log of the training are in {run / run_files.ATTEMPT}."
            )
    return f"{comparison(start.judgement, after, material.dev)}\n{ending}"


def _check_trainable(model: SavedModel) -> None:
    if not model.is_ours:
        raise CorefZooError(f"{model.name} is not a coref_zoo model, so it cannot be fine-tuned.")
    if "members" in model.config["model"]:
        raise CorefZooError(
            f"{model.name} is an ensemble. Fine-tune each member, then join them again."
        )


def _say_plan(material: Material, schedule: Schedule) -> None:
    logger.info(
        "Training on %s: %.1f passes, in %d steps. Dev%s: %s.",
        *(material.train, schedule.passes, schedule.steps),
        *(", held out" if material.dev.part else "", material.dev),
    )
    marks = "marks" if material.scheme.singletons else "does not mark"
    logger.info("The data's scheme, %s, %s singletons.", material.scheme.name, marks)


def _prepare(
    model: SavedModel, material: Material, schedule: Schedule, language: str, device: int
) -> _Start:
    """Scores `model`, and writes the config. No model stays in memory afterwards."""
    parent = languages.starting_model(model, language)
    if language not in model.languages:
        _say_new_language(model, parent, language)
    archive = open_archive(model.name, device)
    before = judge_at_its_best(archive, material)
    how = f", in its closest scheme, {before.scheme}" if before.scheme else ""
    logger.info("%s has a dev CoNLL F1 of %.1f%s.", model.name, 100 * before.conll_f1, how)
    if parent is not model:
        archive = open_archive(parent.name, device)
    loaded: CorefModel = archive.model
    config = config_for(
        parent,
        loaded,
        material,
        schedule,
        language=language,
        closest_scheme=before.scheme if parent is model else None,
        device=device,
    )
    return _Start(before, loaded.calibration.line.tolist(), config)


def _say_new_language(model: SavedModel, parent: SavedModel, language: str) -> None:
    if language == "xx":
        logger.warning("The data's language is not recognised. Name its code with --language.")
    source = "it" if parent is model else f"the multilingual {parent.name}"
    old = get_language(parent.language)
    without = (
        f", without the {old.name} features" if old.has_tagger and old.code != language else ""
    )
    logger.info(
        "The data is in %s and %s is for %s. Training starts from %s%s.",
        *(language, model.name, ", ".join(model.languages), source, without),
    )


def _saved_as(run: Path, *, is_calibration_kept: bool) -> str:
    if is_calibration_kept:
        calibration = "Dev has too few links to refit the probabilities, so the parent's stay."
    else:
        calibration = "The probabilities were refitted on dev."
    return f"{calibration}\nSaved {run / 'model.tar.gz'}. `coref-zoo models {run}` shows its card."
