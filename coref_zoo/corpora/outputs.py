"""The output check for commands that take DATA, where a name can stand for a folder."""

import os
from collections.abc import Iterable
from pathlib import Path

from coref_zoo import files, formats
from coref_zoo.corpora import names
from coref_zoo.corpora.catalog import folder_of
from coref_zoo.formats import brat


def check_output(
    output: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str] | None]
) -> None:
    """`files.check_output`, which here also guards the files of `CORPUS:SPLIT`."""
    places = [_place_of(os.fspath(data)) for data in inputs if data]
    annotations = [Path(place) for place in places if Path(place).suffix.lower() == ".ann"]
    files.check_output(output, [*places, *map(brat.partner, annotations)])


def _place_of(data: str) -> str | os.PathLike[str]:
    if name := names.parse(data):
        return folder_of(name.corpus)
    if os.path.isfile(data) and formats.detect(data) == "rucor":  # one table brings in the others
        return os.path.dirname(os.path.abspath(data))
    return data
