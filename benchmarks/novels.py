"""A model on whole novels, from raw text: `python -m benchmarks.novels MODEL FOLDER...`.

Each FOLDER is a novel of github.com/Priya22/project-dialogism-novel-corpus (arXiv 2204.05836).
Characters that it calls minor are left out. Two things are measured:

- B³ over the occurrences of aliases that belong to one character. Each is placed by the shortest
  predicted mention that ends with it, and stands alone if there is none.
- The share of I, me and my in quotations whose chain's names are mostly their speaker's.

Each novel is read twice: whole, and with each chapter as a document, which `link` then joins.
"""

import argparse
import csv
import re
from ast import literal_eval
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from coref_zoo import link, load
from coref_zoo.console import short_errors
from coref_zoo.document import Span
from coref_zoo.inference.resolver import Resolver

_HEADING = re.compile(r"^(?:(?i:chapter) \S.{0,80}|[IVXL]+\.?)$", re.MULTILINE)

Mentions = Mapping[Span, Hashable]  # each mention's entity, by its characters in the novel


class Novel(NamedTuple):
    text: str
    names: dict[Span, str]  # the character at each occurrence of an alias, the minor ones too
    selves: dict[Span, str]  # the speaker at each quoted I, me and my
    minor: set[str]


def read_novel(folder: Path) -> Novel:
    text = (folder / "novel_text.txt").read_text(encoding="utf-8")
    characters = _rows(folder / "character_info.csv")
    holders = defaultdict(set)
    for row in characters:
        for alias in literal_eval(row["Aliases"]):
            holders[alias].add(row["Main Name"])
    patterns = (r"\s+".join(map(re.escape, a.split())) for a in sorted(holders, key=len)[::-1])
    found = re.finditer(rf"\b({'|'.join(patterns)})\b", text)
    owners = {match.span(): holders[" ".join(match[0].split())] for match in found}
    selves = {
        match.span(): row["speaker"]
        for row in _rows(folder / "quotation_info.csv")
        for start, stop in literal_eval(row["quoteByteSpans"])
        for match in re.compile(r"\b(I|[Mm]e|[Mm]y)\b").finditer(text, start, stop)
    }
    known = {row["Main Name"] for row in characters}
    minor = {row["Main Name"] for row in characters if row["Category"] == "minor"}
    names = {span: min(own) for span, own in owners.items() if len(own) == 1}
    return Novel(text, names, selves, minor | (set(selves.values()) - known))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def b_cubed(pairs: Sequence[tuple[Hashable, Hashable]]) -> float:
    """F1, from each item's gold and predicted group."""
    both, gold, found = Counter(pairs), Counter(g for g, _ in pairs), Counter(p for _, p in pairs)
    precision = sum(both[pair] / found[pair[1]] for pair in pairs) / len(pairs)
    recall = sum(both[pair] / gold[pair[0]] for pair in pairs) / len(pairs)
    return 2 * precision * recall / (precision + recall)


def whole(resolver: Resolver, text: str) -> Mentions:
    return {mention.chars: mention.cluster for mention in resolver.predict(text).mentions}


def by_chapter(resolver: Resolver, text: str) -> Mentions:
    """A chapter's id is where it starts. A cluster that is in no entity stays as it is."""
    starts = [0, *(heading.start() for heading in list(_HEADING.finditer(text))[1:])]
    chapters = pairwise([*starts, len(text)])
    results = list(resolver.pipe({"id": a, "text": text[a:b], "names": True} for a, b in chapters))
    owner = {(one["document"], one["cluster"]): e.id for e in link(results) for one in e.clusters}
    return {
        (start + one.chars[0], start + one.chars[1]): owner.get(place, place)
        for start, result in zip(starts, results, strict=True)
        for one in result.mentions
        for place in [(start, one.cluster)]
    }


def score_novel(novel: Novel, mentions: Mentions) -> dict[str, float]:
    ending = {end: mentions[start, end] for start, end in sorted(mentions)}  # the shortest wins
    placed = {span: ending.get(span[1], span) for span in novel.names}
    major = [span for span, character in novel.names.items() if character not in novel.minor]
    names_in: defaultdict[Hashable, Counter[str]] = defaultdict(Counter)
    for span, character in novel.names.items():
        names_in[placed[span]][character] += 1
    owner = {cluster: names.most_common(1)[0][0] for cluster, names in names_in.items()}
    reached = [
        owner.get(mentions.get(span)) == speaker
        for span, speaker in novel.selves.items()
        if speaker not in novel.minor
    ]
    spelled = [(novel.names[span], " ".join(novel.text[slice(*span)].split())) for span in major]
    return {
        "B³ over names": b_cubed([(novel.names[span], placed[span]) for span in major]),
        "by equal strings": b_cubed(spelled),
        "I, me and my at their speaker": sum(reached) / len(reached),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("folders", type=Path, nargs="+")
    args = parser.parse_args()
    resolver = load(args.model)
    for folder in args.folders:
        novel = read_novel(folder)
        for title, read in (("whole", whole), ("by chapter", by_chapter)):
            scores = score_novel(novel, read(resolver, novel.text))
            shown = "; ".join(f"{name} {100 * value:.1f}" for name, value in scores.items())
            print(f"{folder.name}, {title}: {shown}", flush=True)


if __name__ == "__main__":
    with short_errors():
        main()
