"""Runs a recipe from its last finished stage on."""

import logging
import shutil
from pathlib import Path

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path
from coref_zoo.pretrained import locate
from coref_zoo.pretrained.lineage import parents_of
from coref_zoo.recipes.stages import ARCHIVE, Labelling, Stage, Training, read_recipe

logger = logging.getLogger(__name__)


def run_recipe(recipe: Path, runs: Path, model: str | None, most_stages: int | None) -> None:
    """`model` stands in for the stage that made it, and for all before that one."""
    stages = read_recipe(recipe, runs)
    trainings = [stage for stage in stages if isinstance(stage, Training)]
    for stage in trainings:
        _check(stage)
    if model is not None:
        _take_as_finished(model, trainings, recipe)

    for one in _stages_left(stages)[:most_stages]:
        logger.info("Stage %d of %d: %s", stages.index(one) + 1, len(stages), one.name)
        one.run()
    if trainings[-1].is_finished():
        logger.info("The recipe is finished. Its model is %s.", trainings[-1].archive)
    else:
        logger.info("More stages are left. To go on, run the same command again.")


def _stages_left(stages: list[Stage]) -> list[Stage]:
    """A finished training stands for all trainings before it. Missing labels are made again,
    since any later stage may read them."""
    if stages[-1].is_finished():
        return []
    left: list[Stage] = []
    for stage in stages:
        if not stage.is_finished():
            left.append(stage)
        elif isinstance(stage, Training):
            left = [earlier for earlier in left if isinstance(earlier, Labelling)]
    return left


def _check(stage: Training) -> None:
    """A mistake in any stage is found now, and not hours from now."""
    starts_from_a_model = bool(parents_of(stage.settings().get("model", {})))
    if stage.start is not None and not starts_from_a_model:
        raise CorefZooError(
            f"{stage.config} would not use the stage before it. Add `start_from` to it."
        )
    if stage.is_finished() and not stage.made(str(stage.archive)):
        raise CorefZooError(
            f"{stage.folder} was trained with other settings than {stage.config} has now. Undo "
            "the change to it or to the COREF_ variables, or give another folder with -s."
        )


def _take_as_finished(model: str, stages: list[Training], recipe: Path) -> None:
    stage = next((stage for stage in reversed(stages) if stage.made(model)), None)
    if stage is None:
        raise CorefZooError(
            f"No stage of {recipe} has the settings of {model}. Name a model that one of them made."
        )
    source = Path(locate(model))
    source = source / ARCHIVE if source.is_dir() else source
    if stage.is_finished() and stage.archive.read_bytes() == source.read_bytes():
        return
    if any(later.folder.exists() for later in stages[stages.index(stage) :]):
        raise CorefZooError(
            f"{stage.folder.parent} already has a run of {stage.name} or of a later stage. Leave "
            "out --from, or give another folder with -s."
        )
    with atomic_path(stage.folder) as folder:
        folder.mkdir()
        shutil.copyfile(source, folder / ARCHIVE)
    logger.info("%s stands for the stages up to %s.", model, stage.name)
