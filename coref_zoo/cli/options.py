"""Options that the commands which run a model share."""

from typing import Annotated

import typer

Device = Annotated[str | None, typer.Option(help="cpu, cuda or a GPU's number.")]
NoRules = Annotated[bool, typer.Option("--no-rules", help="Give the model's own links.")]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Start a local Dask cluster of this many.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster.")]
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of a table that has the text.")
]
