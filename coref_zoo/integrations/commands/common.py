"""What our commands share."""

import argparse
import functools
import logging
import os
import sys
from collections.abc import Callable

from allennlp.common import Params

from coref_zoo.console import short_errors, show_notes
from coref_zoo.errors import CorefZooError

Command = Callable[[argparse.Namespace], None]


def option(parser: argparse.ArgumentParser, name: str) -> argparse.Action:
    return next(action for action in parser._actions if action.dest == name)


def read_config(path: str, overrides: str) -> Params:
    if "://" not in path and not os.path.isfile(path):
        raise CorefZooError(
            f"There is no config {path}. `coref-zoo init .` writes ours to training_config/."
        )
    try:
        return Params.from_file(path, overrides)
    except (RuntimeError, ValueError, KeyError) as error:
        raise jsonnet_error(path, error) from error


def jsonnet_error(path: str, error: Exception) -> CorefZooError:
    """Jsonnet gives the fault, then the place, then the way there. The first two are kept."""
    fault = " at ".join(" ".join(line.split()) for line in str(error).strip().splitlines()[:2])
    return CorefZooError(f"{path}: {fault.removeprefix('RUNTIME ERROR: ')}")


def is_ours(config: Params) -> bool:
    model = config.params.get("model")
    return isinstance(model, dict) and str(model.get("type")).startswith("coref_zoo")


def quiet_allennlp() -> None:
    """AllenNLP logs every setting that it reads, unless the user has asked for a level."""
    name = sys.argv[1] if len(sys.argv) > 1 else "--help"
    is_ours_to_set = name in ("train", "evaluate", "predict", "find-lr") or name.startswith("-")
    if is_ours_to_set and not {"ALLENNLP_DEBUG", "ALLENNLP_LOG_LEVEL"} & os.environ.keys():
        for handler in logging.getLogger().handlers:
            handler.setLevel(logging.WARNING)


def command(run: Command) -> Command:
    @functools.wraps(run)
    def with_notes_and_short_errors(args: argparse.Namespace) -> None:
        for handler in logging.getLogger().handlers:
            if type(handler) is logging.StreamHandler:  # AllenNLP's, which would repeat our notes
                handler.addFilter(lambda record: not record.name.startswith("coref_zoo"))
        show_notes()
        with short_errors():
            run(args)

    return with_notes_and_short_errors


def default_to_gpu(parser: argparse.ArgumentParser) -> None:
    device = option(parser, "cuda_device")
    device.default, device.help = None, "id of the GPU, or -1 for the CPU (default = a GPU if any)"
    option(parser, "archive_file").help = "an archive, a run's folder, or zoo://NAME"
