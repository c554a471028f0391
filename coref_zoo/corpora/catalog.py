"""The corpora that have names, and where they are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

from coref_zoo.files import cache_folder

SPLITS = ("train", "dev", "test")


@dataclass(frozen=True)
class Corpus:
    language: str
    licence: str
    citation: str


CORPORA = {
    "sample": Corpus("en", "Apache-2.0", "coref_zoo's own model-labelled texts"),
    "rucor": Corpus(
        "ru",
        "the release states none; its CorefUD edition is CC BY-SA 4.0",
        "Toldova et al. 2014; for the test split, Toldova and Ionov 2017",
    ),
    "ontogum": Corpus(
        "en",
        "annotations CC BY 4.0; the texts' licences differ by genre, and some are "
        "non-commercial (see the licence file of github.com/amir-zeldes/gum)",
        "Zeldes 2017; Zhu, Pradhan and Zeldes 2021",
    ),
    "litbank": Corpus("en", "CC BY 4.0", "Bamman, Lewke and Mansoor 2020"),
    "conll2012": Corpus("en", "the LDC's licence for OntoNotes 5.0", "Pradhan et al. 2012"),
}


def data_folder() -> Path:
    """The folder that holds a folder for each corpus. It may not exist yet."""
    return Path(os.environ.get("COREF_ZOO_DATA") or cache_folder() / "corpora").expanduser()


def folder_of(corpus: str) -> Path:
    return Path(__file__).parent / "sample" if corpus == "sample" else data_folder() / corpus


def is_present(folder: Path) -> bool:
    return folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
