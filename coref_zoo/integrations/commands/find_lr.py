"""`allennlp find-lr`, for our trainers too, and without emptying the user's folder."""

import argparse
import logging
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from allennlp.commands import find_learning_rate
from allennlp.commands.subcommand import Subcommand
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path
from coref_zoo.integrations.commands.common import command, is_ours, read_config
from coref_zoo.training.run import config_error

logger = logging.getLogger(__name__)

_PLOT = "lr-losses.png"
# The search takes steps at rates of its own, and neither scores nor saves.
_STEP_SETTINGS = ("optimizer", "grad_norm", "grad_clipping", "no_grad", "cuda_device", "use_amp")


@Subcommand.register("find-lr", exist_ok=True)
class FindLearningRate(find_learning_rate.FindLearningRate):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser = super().add_subparser(parser)
        subparser.set_defaults(func=_find)
        return subparser


@command
def _find(args: argparse.Namespace) -> None:
    if find_spec("matplotlib") is None:
        raise CorefZooError("find-lr draws a plot. Install matplotlib: pip install matplotlib")
    plot = Path(args.serialization_dir, _PLOT)
    if plot.exists() and not args.force:
        raise CorefZooError(f"{plot} exists. Give another folder with -s, or add --force.")
    params = read_config(args.param_path, args.overrides)
    if is_ours(params):
        params = _for_search(params.as_dict(quiet=True))
    with tempfile.TemporaryDirectory() as folder:
        try:
            find_learning_rate.find_learning_rate_model(
                params,
                folder,
                start_lr=args.start_lr,
                end_lr=args.end_lr,
                num_batches=args.num_batches,
                linear_steps=args.linear,
                stopping_factor=args.stopping_factor,
            )
        except ConfigurationError as error:
            raise config_error(error) from error
        with atomic_path(plot) as partial:
            shutil.copyfile(Path(folder, _PLOT), partial)
    logger.info("Drew %s.", plot)


def _for_search(config: dict[str, Any]) -> Params:
    """With AllenNLP's plain trainer. Of a run in stages, the first stage is searched."""
    trainer, model = config["trainer"], config["model"]
    if stages := trainer.get("stages"):
        trainer = stages[0]["trainer"]
        model["objectives"] = {name: model["objectives"][name] for name in stages[0]["objectives"]}
    config["trainer"] = {key: trainer[key] for key in _STEP_SETTINGS if key in trainer}
    config["trainer"]["enable_default_callbacks"] = False
    for key in ("validation_data_path", "test_data_path"):
        config.pop(key, None)
    return Params(config)
