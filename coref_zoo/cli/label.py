"""`coref-zoo label`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coref_zoo.cli import options
from coref_zoo.compat import installer


def label(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Texts, tables or corpora, as for annotate."),
    ],
    model: Annotated[
        str, typer.Option(help="The teacher: an archive, a run's folder, or zoo://NAME.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .jsonl file to write.")],
    passage_tokens: Annotated[
        int, typer.Option(min=50, max=4000, help="Cut longer texts into passages of about this.")
    ] = 600,
    scheme: options.Scheme = None,
    device: options.Device = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    text_column: options.TextColumn = None,
) -> None:
    """Make model-labelled training data of plain text, for a smaller model to learn from."""
    from coref_zoo.bulk.answering import Job
    from coref_zoo.bulk.columns import Columns
    from coref_zoo.distillation import labelling

    installer.complete()
    job = Job.of(model, device, threshold=0.0, scheme=scheme)
    labelling.label(inputs, job, output, passage_tokens, Columns(text_column), workers, scheduler)


COMMANDS: list[Callable[..., None]] = [label]
