"""Where each open corpus comes from. Each function gives its files by their local paths."""

import io
import zipfile
from collections.abc import Callable
from contextlib import suppress

from coref_zoo.corpora.catalog import SPLITS
from coref_zoo.corpora.fetching import DownloadError, Pinned, fetch, fetch_pinned
from coref_zoo.corpora.splits import litbank_file, ontogum_splits

Files = dict[str, bytes]

PINNED = {
    "rucor": Pinned(
        "Koziev/NLP_Datasets",
        "85d7cbdf41d8b62bbd385aaab2920bc9c4b4f63f",
        "Anacoref/data/",
        "53027aa7cabae89c8dbdc07d9429c1d87530bd3c2aa7b1c4284042e91e6d90d6",
    ),
    "ontogum splits": Pinned(
        "amir-zeldes/gum",
        "72ce5ac14978a324c2fd18d49484e65292cbe316",
        "",
        "957bad1a952eefbccd5b4807e1fc90a82ceadbbbe3a8f7de371d68883a1b40a6",
    ),
    "ontogum": Pinned(
        "amir-zeldes/gum",
        "72ce5ac14978a324c2fd18d49484e65292cbe316",
        "coref/ontogum/",
        "a9d95add0f015f73beff9037f8d6e3ade210a5551fb8dab885eab202c422135b",
    ),
    "litbank splits": Pinned(
        "dbamman/lrec2020-coref",
        "e30de53743d36d1ea2c9e7292c69477fa332713c",
        "data/",
        "7f6d68b9031dde83abedb24e46b9a2fc02acf4e40db611e6009bbac9fb6507bc",
    ),
    "litbank": Pinned(
        "dbamman/litbank",
        "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
        "coref/",
        "46572c0c66686863db18ddf97d6f15156b13bb17aea97ab90138fbcc9f53a172",
    ),
}


def _rucor() -> Files:
    (content,) = fetch_pinned(PINNED["rucor"], ["rucoref_29.10.2015.zip"]).values()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {i.filename: archive.read(i) for i in archive.infolist() if not i.is_dir()}


def _ontogum() -> Files:
    files = fetch_pinned(PINNED["ontogum splits"], ["splits.md"])
    splits = ontogum_splits(files["splits.md"].decode().splitlines())
    names = (f"conllu/{name}.conllu" for split in splits.values() for name in split)
    files |= fetch_pinned(PINNED["ontogum"], names)
    for name in ("LICENSE.txt", "LICENSE.md"):  # for people to read, so it needs no checksum
        with suppress(DownloadError):
            return files | {name: fetch(PINNED["ontogum splits"].url(name))}
    return files


def _litbank() -> Files:
    lists = (f"litbank_tenfold_splits/{fold}/{split}.ids" for fold in range(10) for split in SPLITS)
    files = fetch_pinned(PINNED["litbank splits"], lists)
    ids = (id for content in files.values() for id in content.decode().split())
    return files | fetch_pinned(PINNED["litbank"], map(litbank_file, ids))


SOURCES: dict[str, Callable[[], Files]] = {
    "rucor": _rucor,
    "ontogum": _ontogum,
    "litbank": _litbank,
}
