"""Repairs to AllenNLP's modules, each applied as its module finishes loading.

Each docstring names the fault. `tests/compat` has a test for each.
"""

import argparse
import functools
import inspect
import os
import sys
import tarfile
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from shutil import rmtree
from types import ModuleType
from typing import Any

OPTIONAL_VARIABLES = (
    *("COREF_CORPUS", "COREF_LANGUAGE", "COREF_SEED", "COREF_START", "COREF_VECTORS"),
    *("COREF_TRAIN_DATA_PATH", "COREF_DEV_DATA_PATH", "COREF_TEST_DATA_PATH"),
)
Repair = Callable[[Any], None]
_REPAIRS: dict[str, list[Repair]] = {}


def apply(module: ModuleType) -> None:
    for repair in _REPAIRS.get(module.__name__, ()):
        repair(module)


def _repairs(module_name: str) -> Callable[[Repair], Repair]:
    def register(repair: Repair) -> Repair:
        _REPAIRS.setdefault(module_name, []).append(repair)
        return repair

    return register


@_repairs("allennlp")
def _hide_deprecations(module: Any) -> None:
    """Torch warns about calls in AllenNLP's code, which a user can do nothing about."""
    for category in (FutureWarning, DeprecationWarning):
        warnings.filterwarnings("ignore", category=category, module=r"allennlp(_models)?\.")


@_repairs("allennlp.common.plugins")
def _choose_plugins(module: Any) -> None:
    """Plugins are found only from the current folder, and all of allennlp-models goes online."""
    others = [name for name in module.DEFAULT_PLUGINS if name != "allennlp_models"]
    module.DEFAULT_PLUGINS = ("allennlp_models.coref", *others, "coref_zoo.plugin")


@_repairs("allennlp.commands")
def _register_commands(module: Any) -> None:
    """Plugins load after the arguments are parsed, too late to replace a command."""
    parse_args = module.parse_args

    def parse_with_our_commands(*args: Any, **kwargs: Any) -> Any:
        module.import_module_and_submodules("coref_zoo.integrations.commands")
        return parse_args(*args, **kwargs)

    module.parse_args = parse_with_our_commands


class _StoreOnce(argparse._StoreAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, flag: str | None = None) -> None:
        if getattr(self, "_filled", None) is namespace:
            parser.error(f"{flag} is given more than once. It takes one value.")
        self._filled = namespace
        super().__call__(parser, namespace, values, flag)


@_repairs("allennlp.commands")
def _refuse_repeated_options(module: Any) -> None:
    """Of two `--overrides`, or any other option's two values, the first is dropped in silence."""

    def construct(self: Any, *args: Any, **kwargs: Any) -> None:
        argparse.ArgumentParser.__init__(self, *args, **kwargs)
        self.register("action", None, _StoreOnce)

    module.ArgumentParserWithDefaults.__init__ = construct


@_repairs("allennlp.common.params")
def _default_variables(module: Any) -> None:
    """A config cannot ask whether a variable is set: an unset `std.extVar` is fatal."""
    variables = module._environment_variables
    module._environment_variables = lambda: dict.fromkeys(OPTIONAL_VARIABLES, "") | variables()


@_repairs("allennlp.training.util")
def _train_in_a_volume(module: Any) -> None:
    """A folder counts as used if it holds a volume's `lost+found`, or only hidden files."""
    create = module.create_serialization_dir

    def create_or_take(params: Any, folder: Any, recover: bool, force: bool) -> None:
        shown = {path.name for path in Path(folder).glob("[!.]*")} - {"lost+found"}
        if recover or force or shown or not os.path.isdir(folder):
            create(params, folder, recover, force)

    module.create_serialization_dir = create_or_take


@_repairs("allennlp.common.file_utils")
def _skip_cloud_clients(module: Any) -> None:
    """Opening a local file loads the S3 and Google clients, and makes a cache folder."""
    cached_path = module.cached_path

    @functools.wraps(cached_path)
    def local_first(url_or_filename: Any, *args: Any, **kwargs: Any) -> str:
        if not args and not kwargs and os.path.exists(url_or_filename):
            return os.fspath(url_or_filename)
        return cached_path(url_or_filename, *args, **kwargs)

    module.cached_path = local_first


@_repairs("allennlp.data.vocabulary")
def _read_without_a_lock(module: Any) -> None:
    """The lock for reading a vocabulary comes with those clients too, and needs a folder that it
    can write to. Nothing reads a run's vocabulary until that has been written."""
    lock = module.FileLock
    module.FileLock = lambda path, read_only_ok=False: nullcontext() if read_only_ok else lock(path)


@_repairs("allennlp.common.tqdm")
def _tidy_progress_bars(module: Any) -> None:
    """Finished bars stay on the terminal, and are drawn into pipes and files too."""
    tqdm = module.Tqdm.tqdm

    def passing_bar(*args: Any, **kwargs: Any) -> Any:
        shown = sys.stderr.isatty() or module.common_logging.FILE_FRIENDLY_LOGGING
        return tqdm(*args, **{"leave": False, "disable": not shown, "ncols": 79, **kwargs})

    module.Tqdm.tqdm = staticmethod(passing_bar)


@_repairs("allennlp.models.archival")
def _unpack_safely(module: Any) -> None:
    """Archives are unpacked unfiltered, so a member could land outside the folder, and
    reading stops short of gzip's checksum, so a damaged one can pass."""

    @contextmanager
    def extracted_archive(path: Any, cleanup: bool = True) -> Iterator[str]:
        folder = tempfile.mkdtemp()
        try:
            with tarfile.open(path, "r:gz") as archive:
                for member in archive:
                    inside = (
                        Path(folder, member.name).resolve().is_relative_to(Path(folder).resolve())
                    )
                    if not inside or not (member.isfile() or member.isdir()):
                        raise tarfile.TarError(f"{member.name} is not a plain file inside it")
                    archive.extract(member, folder, set_attrs=False, **_DATA_FILTER)
                while archive.fileobj.read(2**16):  # the checksum is tested at the end
                    pass
        except BaseException:
            rmtree(folder, ignore_errors=True)
            raise
        try:
            yield folder
        finally:
            if cleanup:
                rmtree(folder, ignore_errors=True)

    module.extracted_archive = extracted_archive


_DATA_FILTER: dict[str, Any] = {"filter": "data"} if hasattr(tarfile, "data_filter") else {}


@_repairs("allennlp.models.archival")
def _archive_atomically(module: Any) -> None:
    """An interruption leaves half a `model.tar.gz` in place of the earlier one."""
    archive_model = module.archive_model

    @functools.wraps(archive_model)
    def archive_whole(*args: Any, **kwargs: Any) -> str:
        given = inspect.signature(archive_model).bind(*args, **kwargs).arguments
        target = Path(given.get("archive_path") or given["serialization_dir"])
        if target.is_dir():
            target /= "model.tar.gz"
        partial = target.with_name(f".{target.name}.partial")
        try:
            archive_model(**{**given, "archive_path": partial})
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
        return str(target)

    module.archive_model = archive_whole


@_repairs("allennlp.training.learning_rate_schedulers.pytorch_lr_schedulers")
def _drop_verbose(module: Any) -> None:
    """`reduce_on_plateau` passes `verbose`, which torch dropped."""
    scheduler = module.ReduceOnPlateauLearningRateScheduler

    @functools.wraps(scheduler.__init__)
    def construct(self: Any, *args: Any, **kwargs: Any) -> None:
        given = inspect.signature(construct).bind(self, *args, **kwargs).arguments
        settings = {key: given[key] for key in given.keys() - {"self", "verbose"}}
        self.lr_scheduler = module.torch.optim.lr_scheduler.ReduceLROnPlateau(**settings)

    scheduler.__init__ = construct


@_repairs("allennlp.training.moving_average")
def _recover_averages(module: Any) -> None:
    """After `--recover` the average follows saved copies of the weights, not the model's own."""

    def load_state_dict(self: Any, state: dict[str, Any]) -> None:
        for name, shadow in self._shadows.items():
            shadow.copy_(state["shadows"][name])

    module.MovingAverage.state_dict = lambda self: {"shadows": self._shadows}
    module.MovingAverage.load_state_dict = load_state_dict
