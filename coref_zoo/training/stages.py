"""Training in stages, each with its own objectives and optimizer."""

import gc
import json
import logging
import shutil
from pathlib import Path
from typing import Any, Optional

import torch
import torch.distributed as dist
from allennlp.common import FromParams, Lazy
from allennlp.data import DataLoader
from allennlp.models import Model
from allennlp.training import Trainer

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, atomic_text
from coref_zoo.training.trainer import BEST

logger = logging.getLogger(__name__)


class Stage(FromParams):
    def __init__(self, objectives: list[str], trainer: Lazy[Trainer]) -> None:
        self.objectives, self.trainer = objectives, trainer


@Trainer.register("staged")
class StagedTrainer(Trainer):
    """Runs one trainer per stage, in `stage_N` of the run's folder.

    A stage starts from the best weights of the one before, and the last stage's best are the
    model. A finished stage leaves its `metrics.json`, by which `--recover` skips it.
    """

    def __init__(
        self,
        model: Model,
        serialization_dir: str,
        data_loader: DataLoader,
        stages: list[Stage],
        validation_data_loader: Optional[DataLoader] = None,
        cuda_device: Optional[int] = None,
        distributed: bool = False,
        local_rank: int = 0,
        world_size: int = 1,
    ) -> None:
        super().__init__(serialization_dir, cuda_device, distributed, local_rank, world_size)
        if not stages:
            raise CorefZooError("The staged trainer has no stages. Add one.")
        self.model, self._stages = model, stages
        self._shared = {
            "model": model,
            "data_loader": data_loader,
            "validation_data_loader": validation_data_loader,
            "cuda_device": cuda_device,
            "local_rank": local_rank,
        }
        self._spread = {"distributed": distributed, "world_size": world_size}
        self._current: Optional[Trainer] = None
        for number, stage in enumerate(stages, 1):  # find a mistake now, not hours from now
            model.use_objectives(stage.objectives)
            stage.trainer.construct(serialization_dir=str(self._folder(number)), **self._shared)

    def _folder(self, number: int) -> Path:
        folder = Path(self._serialization_dir, f"stage_{number}")
        folder.mkdir(exist_ok=True)
        return folder

    def train(self) -> dict[str, Any]:
        for number, stage in enumerate(self._stages, 1):
            folder = self._folder(number)
            self.model.use_objectives(stage.objectives)
            if not (folder / "metrics.json").exists():
                logger.info("Stage %d: %s", number, ", ".join(stage.objectives))
                self._run(stage, folder)
            self.model.load_state_dict(torch.load(folder / BEST, map_location="cpu"))
        self.model.use_objectives(list(self.model.objectives))
        if self._primary:
            with atomic_path(Path(self._serialization_dir, BEST)) as partial:
                shutil.copyfile(folder / BEST, partial)
        return json.loads((folder / "metrics.json").read_bytes())

    def _run(self, stage: Stage, folder: Path) -> None:
        self._current = None  # a distributed trainer's hooks on the weights must go first
        gc.collect()
        self._current = stage.trainer.construct(
            serialization_dir=str(folder), **self._shared, **self._spread
        )
        metrics = self._current.train()
        if self._primary:
            with atomic_text(folder / "metrics.json") as stream:
                json.dump(metrics, stream, indent=2)
        if self._distributed:
            dist.barrier()

    def get_best_weights_path(self) -> Optional[str]:
        return self._current.get_best_weights_path() if self._current else None
