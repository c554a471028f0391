"""The corpora that have names, and where they are kept. A new corpus is one record here."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from coref_zoo.corpora import sources, splits
from coref_zoo.corpora.github import Pinned
from coref_zoo.corpora.schemes import SCHEMES, Scheme
from coref_zoo.corpora.splits import SPLITS
from coref_zoo.document import Document
from coref_zoo.files import cache_folder

__all__ = ["CORPORA", "SPLITS", "Corpus", "data_folder", "folder_of", "is_present", "names_from"]


@dataclass(frozen=True, kw_only=True)
class Corpus:
    language: str
    licence: str
    citation: str
    scheme: Scheme
    source: sources.Origin
    read: Callable[[splits.Selection], Iterator[Document]]
    sizes: Mapping[str, int] = field(default_factory=dict)  # documents in each split, if fixed
    folds: int = 1
    part_of: str | None = None  # the corpus whose folder it is read from


_GUM_COMMIT = ("amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316")
_GUM_LISTS = Pinned(
    *_GUM_COMMIT, "", "957bad1a952eefbccd5b4807e1fc90a82ceadbbbe3a8f7de371d68883a1b40a6"
)
_GUM_LICENCE = (
    "annotations CC BY 4.0; the texts' licences differ by genre, and some are "
    "non-commercial (see the licence file of github.com/amir-zeldes/gum)"
)
_GUM_SIZES = {"train": 177, "dev": 30, "test": 30}
_GUM_OPEN_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")

CORPORA = {
    "sample": Corpus(
        language="en",
        licence="Apache-2.0",
        citation="coref_zoo's own model-labelled texts",
        scheme=SCHEMES["ontonotes"],
        source=sources.Bundled(
            Path(__file__).parent / "sample",
            notice="the bundled sample: a few short, model-labelled texts that show that "
            "everything runs. Scores on it mean nothing.",
        ),
        read=splits.read_sample,
    ),
    "rucor": Corpus(
        language="ru",
        licence="the release states none; its CorefUD edition is CC BY-SA 4.0",
        citation="Toldova et al. 2014; for the test split, Toldova and Ionov 2017",
        scheme=SCHEMES["rucor"],
        source=sources.PinnedZip(
            Pinned(
                "Koziev/NLP_Datasets",
                "85d7cbdf41d8b62bbd385aaab2920bc9c4b4f63f",
                "Anacoref/data/",
                "53027aa7cabae89c8dbdc07d9429c1d87530bd3c2aa7b1c4284042e91e6d90d6",
            ),
            "rucoref_29.10.2015.zip",
        ),
        read=splits.read_rucor,
        sizes={"train": 106, "dev": 20, "test": 55},
    ),
    "rucoco": Corpus(
        language="ru",
        licence="CC BY-NC 4.0, so not for commercial use",
        citation="RuCoCo, arXiv 2206.04925",
        scheme=SCHEMES["rucoco"],
        source=sources.ReleaseZip(
            "vdobrovolskii/rucoco", "v1.0.0", "v1.0.0.zip", suffix=".json", count=3075
        ),
        read=splits.read_rucoco,
        sizes={"train": 2758, "dev": 156, "test": 161},
    ),
    "ontogum": Corpus(
        language="en",
        licence=_GUM_LICENCE,
        citation="Zeldes 2017; Zhu, Pradhan and Zeldes 2021",
        scheme=SCHEMES["ontonotes"],
        source=sources.GumFiles(
            _GUM_LISTS,
            Pinned(
                *_GUM_COMMIT,
                "coref/ontogum/conllu/",
                "4fa8ac5851ecf98a9cd9dba695ad390b7585194d1b23f3efc710e92c9d2961ad",
            ),
        ),
        read=splits.read_gum,
        sizes=_GUM_SIZES,
    ),
    "gum": Corpus(
        language="en",
        licence=_GUM_LICENCE,
        citation="Zeldes 2017",
        scheme=SCHEMES["gum"],
        source=sources.GumFiles(
            _GUM_LISTS,
            Pinned(
                *_GUM_COMMIT,
                "dep/",
                "e62cc57107b86c3dcc13c43bd87d9ad1bab1b3482d3e1253cbbd1edaf920c3ce",
            ),
        ),
        read=splits.read_gum,
        sizes=_GUM_SIZES,
    ),
    "litbank": Corpus(
        language="en",
        licence="CC BY 4.0",
        citation="Bamman, Lewke and Mansoor 2020",
        scheme=SCHEMES["litbank"],
        source=sources.LitBankFiles(
            Pinned(
                "dbamman/lrec2020-coref",
                "e30de53743d36d1ea2c9e7292c69477fa332713c",
                "data/",
                "7f6d68b9031dde83abedb24e46b9a2fc02acf4e40db611e6009bbac9fb6507bc",
            ),
            Pinned(
                "dbamman/litbank",
                "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
                "coref/",
                "46572c0c66686863db18ddf97d6f15156b13bb17aea97ab90138fbcc9f53a172",
            ),
        ),
        read=splits.read_litbank,
        sizes={"train": 80, "dev": 10, "test": 10},
        folds=10,
    ),
    "gap": Corpus(
        language="en",
        licence="Apache-2.0",
        citation="Webster et al. 2018",
        scheme=SCHEMES["ontonotes"],
        source=sources.PinnedFiles(
            Pinned(
                "google-research-datasets/gap-coreference",
                "83135f26025cdd705c04f77e940d0c9201116b80",
                "",
                "80b88757b0c34cad8429d8f47442c3764a9b5ae0e2c1b2fb05f981a8633c5ce9",
            ),
            ("gap-development.tsv", "gap-test.tsv"),
        ),
        read=splits.read_gap,
        sizes={"train": 1600, "dev": 400, "test": 2000},
    ),
    "ancora": Corpus(
        language="es",
        licence="CC BY 4.0 in Universal Dependencies; AnCora's own edition is under ODbL and DbCL",
        citation="Recasens and Martí 2010",
        scheme=SCHEMES["ancora"],
        source=sources.PinnedFiles(
            Pinned(
                "UniversalDependencies/UD_Spanish-AnCora",
                "7068ba2e51d77ab8ea9b807ad919e47f0db07b9b",
                "",
                None,
            ),
            tuple(f"es_ancora-ud-{split}.conllu" for split in SPLITS),
        ),
        read=splits.read_ancora,
        sizes={"train": 1072, "dev": 130, "test": 145},
    ),
    "narc": Corpus(
        language="no",
        licence="CC0; its texts may not be republished on their own",
        citation="Mæhlum et al. 2022",
        scheme=SCHEMES["narc"],
        source=sources.PinnedFolder(
            Pinned(
                "ltgoslo/NARC",
                "276950354ad2001b51a64e69f435f78d6644842a",
                "data/v1.0/",
                "0f989c85b1eb7c8e488947b47b6b16b80454f6eec858eb649077bf00071b8f11",
            ),
            r"annotation_(bokmaal|nynorsk)/[^/]+\.(ann|txt)",
        ),
        read=splits.read_narc,
        sizes={"train": 602, "dev": 74, "test": 81},
    ),
    "gerdracor": Corpus(
        language="de",
        licence="CC0",
        citation="Pagel and Reiter 2020",
        scheme=SCHEMES["gerdracor"],
        source=sources.PinnedFolder(
            Pinned(
                "quadrama/gerdracor-coref",
                "3e6f6bbbb5388de85ba2e2b125b8ceebbb45ffb5",
                "conll/part/",
                "48b9cbf529a98c5216efadfc4c45e10dba6501eaa853e06ec1f71866778e0b1a",
            ),
            r"(?!.*Scene)[^/]*CoNLL2012[^/]*",
        ),
        read=splits.read_gerdracor,
        sizes={"train": 77, "dev": 3, "test": 4},
    ),
    "openboek": Corpus(
        language="nl",
        licence="CC BY 4.0",
        citation="van Cranenburgh and van Noord 2022",
        scheme=SCHEMES["openboek"],
        source=sources.PinnedFolder(
            Pinned(
                "andreasvc/openboek",
                "23f79692e336e073792cdf870341643c71335f4c",
                "coref/",
                "9c497d114a1bf86f9c60c09c75d908173571f91feccf1000b1274f74a330ee86",
            ),
            r"[^/]+\.conll",
        ),
        read=splits.read_openboek,
        sizes={"train": 7, "dev": 1, "test": 1},
    ),
    "conll2012": Corpus(
        language="en",
        licence="the LDC's licence for OntoNotes 5.0",
        citation="Pradhan et al. 2012",
        scheme=SCHEMES["ontonotes"],
        source=sources.Licensed(
            steps="  1. Obtain OntoNotes 5.0 (LDC2013T19) from "
            "https://catalog.ldc.upenn.edu/LDC2013T19\n"
            "  2. Take the v4 data and scripts from https://conll.cemantix.org/2012/data.html\n"
            "  3. Run their skeleton2conll.sh, which fills in the words\n"
            "  4. Move or link the conll-2012 folder into {folder}, so that this exists:\n"
            "     {folder}/conll-2012/v4/data/train/data/english/annotations\n"
            "The open corpus that is closest to it is ontogum.",
            contents="the shared task's conll-2012 folder",
        ),
        read=splits.read_conll2012,
        sizes={"train": 2802, "dev": 343, "test": 348},
    ),
}
CORPORA |= {
    f"{name}-open": replace(
        CORPORA[name],
        licence="annotations CC BY 4.0; texts CC BY or CC BY-SA, by genre",
        read=partial(splits.read_gum, genres=_GUM_OPEN_GENRES),
        sizes={"train": 84, "dev": 12, "test": 12},
        part_of=name,
    )
    for name in ("ontogum", "gum")
}


def names_from(*kinds: type) -> list[str]:
    """The corpora whose source is of one of these kinds."""
    return [name for name, corpus in CORPORA.items() if isinstance(corpus.source, kinds)]


def data_folder() -> Path:
    """The folder that holds a folder for each corpus. It may not exist yet."""
    return Path(os.environ.get("COREF_ZOO_DATA") or cache_folder() / "corpora").expanduser()


def folder_of(corpus: str, within: str | os.PathLike[str] | None = None) -> Path:
    source = CORPORA[corpus].source
    if isinstance(source, sources.Bundled):
        return source.folder
    return Path(within or data_folder()) / (CORPORA[corpus].part_of or corpus)


def is_present(folder: Path) -> bool:
    return folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
