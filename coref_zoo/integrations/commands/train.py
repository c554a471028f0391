"""`allennlp train`: a default folder, short errors, and a last line that says what to do next."""

import argparse
import errno
import json
import logging
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from allennlp.commands import train
from allennlp.commands.subcommand import Subcommand
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import SigTermReceived
from torch.multiprocessing import ProcessRaisedException

from coref_zoo.dataset_readers.fields import LANGUAGES
from coref_zoo.errors import CorefZooError
from coref_zoo.integrations.commands.common import command, is_ours, option, read_config
from coref_zoo.integrations.commands.run_folder import (
    check_folder,
    is_finished,
    replacing_earlier_run,
)
from coref_zoo.lang import get_language
from coref_zoo.models.manifest import MANIFEST
from coref_zoo.modules.token_embedders.word_vectors import FOLDER
from coref_zoo.training.callbacks import describe_scores
from coref_zoo.training.config_checks import check_trainers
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
    params = read_config(args.param_path, args.overrides)
    ours = is_ours(params)
    if ours:
        params["include_in_archive"] = sorted(
            {*params.get("include_in_archive", []), MANIFEST, FOLDER}
        )
    if params.get("type", None) == "coref_zoo":
        # Until our `TrainingRun` takes the log over, and in the parent of distributed workers.
        os.environ.setdefault("ALLENNLP_LOG_LEVEL", "WARNING")
    check_folder(folder, params, recover=args.recover, force=args.force)
    if args.recover and is_finished(folder):
        logger.info("The run in %s has finished already. Nothing is changed.", folder)
        return
    check_trainers(params.as_dict(quiet=True))
    replacing = nullcontext() if args.recover else replacing_earlier_run(folder)
    try:
        with replacing, _mistakes_of_workers():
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
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise CorefZooError(
            f"{error.filename or folder}: {error.strerror}. Make room, then run this again; add "
            "--recover if the folder is still there."
        ) from error
    except (KeyboardInterrupt, SigTermReceived):
        logger.info("Stopped. To go on, run the recipe again, or `allennlp train` with --recover.")
        raise SystemExit(130) from None
    if ours and not args.dry_run:
        _say_what_next(folder)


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
    code = (folder / "vocabulary" / f"{LANGUAGES}.txt").read_text("utf-8").partition("\n")[0]
    text = get_language(code).short_example or "Nora said she won."
    line: dict[str, Any] = {"document": text}
    if "best_validation_auc" in metrics:  # the model needs mentions
        line = {"sentences": [text.rstrip(".").split()], "mentions": [[0, 0], [2, 2]]}
    example = shlex.quote(json.dumps(line, ensure_ascii=False))
    archive = shlex.quote(str(folder / "model.tar.gz"))
    logger.info("Saved %s. Try it: echo %s | allennlp predict %s -", archive, example, archive)
