"""`coref-zoo recipe`."""

import signal
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coref_zoo.compat import installer


def recipe(
    file: Annotated[
        Path,
        typer.Argument(metavar="RECIPE", help="A file such as those in training_config/recipes."),
    ],
    runs: Annotated[
        Path | None,
        typer.Option(
            "--serialization-dir", "-s", help="The folder of its runs. By default runs/<its name>."
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option("--from", metavar="MODEL", help="Go on after the stage that made this model."),
    ] = None,
    stages: Annotated[int | None, typer.Option(min=1, help="Stop after this many stages.")] = None,
) -> None:
    """Train a model in stages. Run again, it goes on from where it stopped."""
    installer.complete()
    from coref_zoo.recipes.running import run_recipe

    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)  # stops the stage too
    try:
        run_recipe(file, runs or Path("runs", file.stem), model, stages)
    finally:
        signal.signal(signal.SIGTERM, earlier)


COMMANDS: list[Callable[..., None]] = [recipe]
