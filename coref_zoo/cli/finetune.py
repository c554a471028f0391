"""`coref-zoo finetune`."""

import logging
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coref_zoo.bulk.plugins import Plugins
from coref_zoo.cli import options
from coref_zoo.cli.data import Data, Relations
from coref_zoo.compat import installer
from coref_zoo.console import visible
from coref_zoo.formats.choices import names_in


class _WarnsOnce(logging.Filter):
    """The data is read to plan, to train and to validate, and would warn each time."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        is_new = record.getMessage() not in self._seen
        self._seen.add(record.getMessage())
        return is_new


def finetune(
    model: Annotated[str, typer.Argument(help=options.MODEL)],
    data: Data,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="RUN", help="A new folder for the run.")
    ],
    dev: Annotated[
        str | None,
        typer.Option(metavar="DATA", help="Documents to judge by. By default a tenth of DATA."),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            envvar="COREF_LANGUAGE",
            help="The data's language, such as de. By default, it is told from the data.",
        ),
    ] = None,
    passes: Annotated[
        int | None,
        typer.Option(min=1, max=1000, help="Times to read the data. By default from 2 to 12."),
    ] = None,
    device: options.Device = None,
    relations: Relations = None,
    skip_bad_mentions: options.SkipBadMentions = False,
) -> None:
    """Train a model further on your documents. The result is never worse on dev."""
    installer.complete()
    from coref_zoo.finetuning import pipeline
    from coref_zoo.finetuning.material import Reading

    Plugins.discover().load()
    for handler in logging.getLogger("coref_zoo").handlers:
        handler.addFilter(_WarnsOnce())
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)  # cleans up as Ctrl-C does
    account = pipeline.finetune(
        model,
        data,
        output,
        dev=dev,
        language=language,
        passes=passes,
        device=device,
        reading=Reading(names_in(relations), skip_bad_mentions),
    )
    signal.signal(signal.SIGTERM, earlier)
    print(visible(account))


COMMANDS: list[Callable[..., None]] = [finetune]
