"""`allennlp train`: a default folder, short errors, and a last line that says what to do next."""

import argparse
import json
import logging
import os
import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from allennlp.commands import train
from allennlp.commands.subcommand import Subcommand
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import SigTermReceived
from torch.multiprocessing import ProcessRaisedException

from coref_zoo.dataset_readers.fields import LANGUAGES
from coref_zoo.errors import CorefZooError
from coref_zoo.integrations.commands.common import command, is_ours, option
from coref_zoo.models.manifest import MANIFEST
from coref_zoo.modules.token_embedders.word_vectors import FOLDER
from coref_zoo.training.callbacks import describe_scores
from coref_zoo.training.run import config_error

logger = logging.getLogger(__name__)


@Subcommand.register("train", exist_ok=True)
class Train(train.Train):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser = super().add_subparser(parser)
        folder = option(subparser, "serialization_dir")
        folder.required, folder.help = False, "the run's folder (default = runs/<config name>)"
        subparser.set_defaults(func=_train)
        return subparser


@command
def _train(args: argparse.Namespace) -> None:
    folder = Path(args.serialization_dir or Path("runs", Path(args.param_path).stem))
    params = _read_config(args.param_path, args.overrides)
    ours = is_ours(params)
    if ours:
        params["include_in_archive"] = sorted(
            {*params.get("include_in_archive", []), MANIFEST, FOLDER}
        )
    if params.get("type", None) == "coref_zoo":
        # Until our `TrainingRun` takes the log over, and in the parent of distributed workers.
        os.environ.setdefault("ALLENNLP_LOG_LEVEL", "WARNING")
    _check_folder(folder, params, args)
    try:
        with _keeping_earlier_run(folder, args.recover), _mistakes_of_workers():
            train.train_model(
                params,
                folder,
                recover=args.recover,
                node_rank=args.node_rank,
                include_package=args.include_package,
                dry_run=args.dry_run,
                file_friendly_logging=args.file_friendly_logging,
            )
    except ConfigurationError as error:
        raise config_error(error) from error
    except (KeyboardInterrupt, SigTermReceived):
        logger.info("Stopped. To go on, run the same command with --recover.")
        raise SystemExit(130) from None
    if ours and not args.dry_run:
        _say_what_next(folder)


def _read_config(path: str, overrides: str) -> Params:
    if "://" not in path and not os.path.isfile(path):
        raise CorefZooError(
            f"There is no config {path}. `coref-zoo init .` writes ours to training_config/."
        )
    try:
        return Params.from_file(path, overrides)
    except (RuntimeError, ValueError, KeyError) as error:
        # Jsonnet gives the fault, then the place, then the way there.
        fault = " at ".join(" ".join(line.split()) for line in str(error).strip().splitlines()[:2])
        raise CorefZooError(f"{path}: {fault.removeprefix('RUNTIME ERROR: ')}") from error


def _check_folder(folder: Path, params: Params, args: argparse.Namespace) -> None:
    is_used = folder.exists() and any(folder.iterdir())
    config = folder / "config.json"
    if args.recover and args.force:
        raise CorefZooError("Give --recover or --force, not both.")
    if args.recover and not config.exists():
        raise CorefZooError(f"{folder} holds no run to recover. Leave out --recover, or give -s.")
    if is_used and not config.exists():
        raise CorefZooError(
            f"{folder} holds files that are not a run. Give another folder with -s."
        )
    if is_used and not (args.recover or args.force):
        raise CorefZooError(
            f"{folder} holds an earlier run. Give another folder with -s, resume that run with "
            f"--recover, or replace it with --force."
        )
    if args.recover:
        then, now = Params.from_file(config).as_flat_dict(), params.as_flat_dict()
        if changed := sorted(key for key in then | now if then.get(key) != now.get(key)):
            raise CorefZooError(
                f"The run in {folder} had {changed[0]} = {then.get(changed[0])!r}, and now it is "
                f"{now.get(changed[0])!r}. Recover with the same config and COREF_ variables."
            )


@contextmanager
def _keeping_earlier_run(folder: Path, recover: bool) -> Iterator[None]:
    """A new run that fails before its first checkpoint leaves the folder as it was."""
    if recover:
        yield
        return
    folder = folder.resolve()
    earlier = folder.with_name(f"{folder.name}.replaced-{os.getpid()}")
    if folder.exists() and any(folder.iterdir()):
        folder.rename(earlier)
    try:
        yield
    except BaseException as error:
        is_mistake = isinstance(error, CorefZooError | ConfigurationError)
        if not any(folder.rglob("*.th")) and (is_mistake or earlier.exists()):
            shutil.rmtree(folder, ignore_errors=True)
        if earlier.exists() and not folder.exists():
            earlier.rename(folder)
        elif earlier.exists():
            logger.info("The run that was to be replaced is kept in %s.", earlier)
        raise
    shutil.rmtree(earlier, ignore_errors=True)


@contextmanager
def _mistakes_of_workers() -> Iterator[None]:
    """A distributed worker's error reaches us as the text of its traceback."""
    try:
        yield
    except ProcessRaisedException as error:
        if found := re.findall(r"^coref_zoo\.errors\.\w+: (.*)", str(error), re.MULTILINE):
            raise CorefZooError(found[-1]) from error
        raise


def _say_what_next(folder: Path) -> None:
    metrics = json.loads((folder / "metrics.json").read_bytes())
    if "best_validation_mean_f1" in metrics:
        scores = describe_scores(metrics, "best_validation_")
        logger.info("Best epoch %d: dev %s", metrics["best_epoch"] + 1, scores)
    is_russian = (folder / "vocabulary" / f"{LANGUAGES}.txt").read_text("utf-8").startswith("ru")
    text = "Вера знает: она права." if is_russian else "Nora said she won."
    line: dict[str, Any] = {"document": text}
    if "best_validation_auc" in metrics:  # the model needs mentions
        line = {"sentences": [text.rstrip(".").split()], "mentions": [[0, 0], [2, 2]]}
    example = shlex.quote(json.dumps(line, ensure_ascii=False))
    archive = shlex.quote(str(folder / "model.tar.gz"))
    logger.info("Saved %s. Try it: echo %s | allennlp predict %s -", archive, example, archive)
