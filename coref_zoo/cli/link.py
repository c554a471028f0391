"""`coref-zoo link`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coref_zoo.cli import options
from coref_zoo.compat import installer
from coref_zoo.errors import CorefZooError
from coref_zoo.files import check_output


def link(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...",
            help="Answers as JSON Lines or, with --model, whatever annotate takes.",
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .jsonl or .csv file.")
    ] = None,
    extend: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="An earlier .jsonl table, whose ids stay.")
    ] = None,
    model: Annotated[str | None, typer.Option(help=options.MODEL)] = None,
    language: options.Language = None,
    threshold: options.Threshold = 0.0,
    no_rules: options.NoRules = False,
    names: Annotated[bool, typer.Option("--names", hidden=True)] = False,  # always on
    known: options.Known = None,
    device: options.Device = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    scheme: options.Scheme = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
) -> None:
    """Join the named entities of many documents, and give each an id."""
    from coref_zoo.bulk import answering, known_file, linking
    from coref_zoo.bulk.columns import Columns

    job = None
    if model:
        entities = known_file.read_known(known)
        if output and known:
            check_output(output, [known])
        installer.complete()
        job = answering.Job.of(
            model, device, threshold, scheme, None, not no_rules, True, entities, language
        )
    elif any((threshold, no_rules, names, known, language, scheme)) or any(
        (device, workers, scheduler, text_column, id_column)
    ):
        raise CorefZooError("Answers take only -o and --extend. For texts, give --model.")
    linking.link(inputs, job, output, extend, Columns(text_column, id_column), workers, scheduler)


COMMANDS: list[Callable[..., None]] = [link]
