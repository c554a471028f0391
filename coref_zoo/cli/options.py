"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

MODEL = "An archive, a run's folder, zoo://NAME or hf://OWNER/NAME."

Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The texts' language, such as es. By default, each is told."),
]
Device = Annotated[str | None, typer.Option(help="cpu, cuda or a GPU's number.")]
NoRules = Annotated[bool, typer.Option("--no-rules", help="Give the model's own links.")]
Names = Annotated[bool, typer.Option("--names", help="Keep a proper name that occurs once.")]
Known = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Known entities with their ids, as JSON, JSON Lines or CSV."),
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Start a local Dask cluster of this many.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster.")]
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of a table that has the text.")
]
IdColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column that has each row's id.")
]
Scheme = Annotated[
    str | None, typer.Option(help="One of the model's annotation schemes; see its card.")
]
Threshold = Annotated[float, typer.Option(min=0, max=1, help="Cut links with a lower probability.")]
EditThreshold = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Replace a pronoun only with this probability or more."),
]
SkipBadMentions = Annotated[
    bool, typer.Option("--skip-bad-mentions", help="Leave out malformed mentions, and count them.")
]
