"""`python -m benchmarks.scaling`: what ten times the input costs each reader, and the scorer.

The input is one invented document that grows, or for GAP a table that does. Time is CPU time: the
median over several rounds, each of one large run and ten small ones. Memory is the peak of what
Python and NumPy allocate. The garbage collector is off, as its full passes skip a small input.
"""

import argparse
import gc
import json
import logging
import random
import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from coref_zoo import formats
from coref_zoo.document import Document, Mention, Span
from coref_zoo.formats.standoff import with_text
from coref_zoo.formats.table import WRITABLE
from coref_zoo.scoring import score_document

MOST = 12  # times the cost, for ten times the input
_SENTENCE = ["Нора", "видит", "старый", "дом", "и", "его", "тихий", "сад", "там", "."]

Task = Callable[[], object]


def story(tokens: int) -> Document:
    """Each sentence has a mention of one long chain, and a short chain of its own."""
    starts = range(0, tokens, len(_SENTENCE))
    chains = [[(s, s) for s in starts], *([(s + 2, s + 3), (s + 5, s + 5)] for s in starts)]
    return Document.from_words([_SENTENCE] * len(starts), "story").with_clusters(chains)


def write_rucoco(document: Document, path: Path) -> None:
    document = with_text(document)
    chars = [token.chars or (0, 0) for token in document.tokens]
    entities = [[(chars[a][0], chars[b][1]) for a, b in one] for one in document.clusters()]
    path.write_text(json.dumps({"entities": entities, "text": document.text}))


def write_rucor(document: Document, path: Path) -> None:
    def shifts(span: Span) -> str:
        return ",".join(str(10 * word) for word in range(span[0], span[1] + 1))

    tokens = [
        f"1\t{10 * n}\t{len(word)}\t{word}\t{word}\t-" for n, word in enumerate(document.words)
    ]
    groups = [f"1\t1\t{n}\t{shifts(s)}\t" for n, one in enumerate(document.clusters()) for s in one]
    path.mkdir()
    for name, header, rows in (
        ("Tokens.txt", "doc_id shift length token lemma gram", tokens),
        ("Groups.txt", "doc_id variant chain_id tk_shifts hd_shifts", groups),
    ):
        (path / name).write_text("\n".join([header.replace(" ", "\t"), *rows]), "utf-8")


def write_gap(document: Document, path: Path) -> None:
    header = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref"
    row = "Nora met Ida at the old gate, and she left.\tshe\t34\tNora\t0\tTRUE\tIda\t9\tFALSE"
    rows = (f"{number}\t{row}" for number in range(len(document.sentences)))
    path.write_text("\n".join([header.replace(" ", "\t"), *rows]))


WRITERS: dict[str, Callable[[Document, Path], object]] = {
    **{name: lambda d, path, name=name: formats.write([d], path, format=name) for name in WRITABLE},
    "rucor": write_rucor,
    "rucoco": write_rucoco,
    "gap": write_gap,
}


def reading(format: str, folder: Path, tokens: int) -> Task:
    path = folder / f"{format}-{tokens}"
    WRITERS[format](story(tokens), path)
    return lambda: list(formats.read(path))


def scoring(match: str, are_wide: bool, tokens: int) -> Task:
    """On both sides a mention starts at every word of the first half, so each crosses others.

    A narrow one has up to eight words. A wide one has half the document, and crosses them all.
    """
    rng, half = random.Random(tokens), tokens // 2

    def side() -> Document:
        chains: dict[int, list[Mention]] = {}
        for start in range(half):
            width = rng.randrange(2, 8)
            end = start + (half - width if are_wide else width)
            mention = Mention(start, end, (start + rng.randint(0, width),))
            chains.setdefault((start + rng.randrange(40)) // 10, []).append(mention)
        return replace(story(tokens), chains=tuple(map(tuple, chains.values())))

    return partial(score_document, side(), side(), match=match)


def seconds(task: Task) -> float:
    gc.collect()
    start = time.process_time()
    task()
    return time.process_time() - start


def megabytes(task: Task) -> float:
    gc.collect()
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def compare(name: str, make: Callable[[int], Task], tokens: int, runs: int) -> bool:
    """Prints a row of the table, and says whether it is within `MOST`."""
    small, large = make(tokens), make(10 * tokens)
    small()  # imports and caches
    gc.freeze()
    rounds = [(seconds(large), sum(seconds(small) for _ in range(10)) / 10) for _ in range(runs)]
    long, slower = median(a for a, _ in rounds), median(a / b for a, b in rounds)
    little, much = megabytes(small), megabytes(large)
    print(f"| {name} | {long:.2f} | {slower:.1f} | {much:.0f} | {much / little:.1f} |", flush=True)
    return max(slower, much / little) <= MOST


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, default=2_000, help="in the smaller input")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", nargs="+", help="the names of rows")
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    gc.disable()
    print("| | Seconds | Times | MB | Times |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        tasks = {name: partial(reading, name, Path(folder)) for name in formats.FORMATS}
        for match in ("exact", "partial", "head"):
            tasks[match] = partial(scoring, match, False)
            tasks[f"{match}-wide"] = partial(scoring, match, True)
        names = args.only or tasks
        over = [name for name in names if not compare(name, tasks[name], args.tokens, args.runs)]
    if over:
        sys.exit(f"Ten times the input costs over {MOST} times as much: {', '.join(over)}.")


if __name__ == "__main__":
    main()
