"""What `coref-zoo link` costs as a collection grows: `python -m benchmarks.collection [SIZE...]`.

The answers are invented news, of six named entities each. Half of those are drawn from a long tail,
so the number of different names grows with the collection. Each size has a process of its own,
which reads the answers from a file and writes the table. Time is CPU time, without start-up.
"""

import argparse
import json
import random
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import peak_mb
from coref_zoo.bulk.columns import Columns
from coref_zoo.bulk.linking import link

_SYLLABLES = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]
_GIVEN = ["Ida", "Tom", "Eva", "Omar", "Nora", "Paul", "Ines", "Hugo", "Rosa", "Karl"]


def word(number: int) -> str:
    """A different one for each number."""
    syllables = (_SYLLABLES[number // len(_SYLLABLES) ** n % len(_SYLLABLES)] for n in range(4))
    return "".join(syllables).title()


def answer(id: int, choose: random.Random) -> dict[str, Any]:
    entities: list[dict[str, Any]] = []
    mentions: list[dict[str, Any]] = []
    for cluster, kind in enumerate(["person"] * 3 + ["organization"] * 2 + ["place"]):
        number = (
            choose.randrange(10**7) if choose.random() < 0.5 else int(choose.paretovariate(0.3))
        )
        last = word(number)
        names = {
            "person": [f"{_GIVEN[number % len(_GIVEN)]} {last}", last],
            "organization": [f"{last} Steel", last],
            "place": [last],
        }[kind]
        name, *aliases = names[-1:] if choose.random() < 0.1 else names
        entities.append(
            {"cluster": cluster, "type": kind, "count": 4, "name": name, "aliases": aliases}
        )
        for text in (name, "it", names[-1], "it"):
            start = 20 * len(mentions)
            mentions.append({"span": [start, start + 1], "text": text, "cluster": cluster})
    return {"id": id, "entities": entities, "mentions": mentions, "language": "en"}


def cost(answers: Path) -> tuple[float, float, int]:
    """Seconds, the process's peak of memory in MB, and the number of entities."""
    table, start = answers.with_name("entities.jsonl"), time.process_time()
    link([str(answers)], None, table, None, Columns(None, None), None, None)
    seconds = time.process_time() - start
    with table.open("rb") as lines:
        return seconds, peak_mb(), sum(1 for _ in lines) - 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10_000, 100_000])
    for size in parser.parse_args().sizes:
        with TemporaryDirectory() as folder:
            answers, choose = Path(folder, "answers.jsonl"), random.Random(0)
            with answers.open("w", encoding="utf-8") as lines:
                lines.writelines(json.dumps(answer(id, choose)) + "\n" for id in range(size))
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                seconds, memory, entities = process.submit(cost, answers).result()
        print(f"{size:,} results: {seconds:.1f} s, {memory:,.0f} MB, {entities:,} entities")


if __name__ == "__main__":
    main()
