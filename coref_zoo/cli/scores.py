"""`score`, `compare` and `report`. Their libraries load when they run, to keep start-up short."""

import json
import logging
from collections.abc import Callable, Iterable
from dataclasses import asdict
from enum import StrEnum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from coref_zoo import corpora
from coref_zoo.cli import options
from coref_zoo.cli.data import Relations
from coref_zoo.console import visible
from coref_zoo.document import Document
from coref_zoo.files import atomic_text

if TYPE_CHECKING:
    from coref_zoo.scoring.corpus import Scorer

logger = logging.getLogger(__name__)


class Match(StrEnum):
    exact = "exact"
    partial = "partial"
    head = "head"


class Singletons(StrEnum):
    keep = "keep"
    drop = "drop"


Key = Annotated[str, typer.Argument(help="The gold chains: a file, a folder or CORPUS:SPLIT.")]
Response = Annotated[str, typer.Argument(help="A system's chains, in any format.")]
MatchOption = Annotated[Match, typer.Option(help="When two mentions count as the same.")]
SingletonsOption = Annotated[Singletons, typer.Option(help="What to do with one-mention chains.")]
NoZeros = Annotated[bool, typer.Option("--no-zeros", help="Take all zeros out of both sides.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, with fractions.")]


def score(
    key: Key,
    response: Response,
    match: MatchOption = Match.exact,
    singletons: SingletonsOption = Singletons.keep,
    no_zeros: NoZeros = False,
    as_json: AsJson = False,
    skip_bad_mentions: options.SkipBadMentions = False,
    relations: Relations = None,
) -> None:
    """Score a response by the official rules for the key's format."""
    from coref_zoo.scoring.corpus import Scorer, run
    from coref_zoo.scoring.counts import METRICS

    read = partial(corpora.read, skip_bad_mentions=skip_bad_mentions, relations=relations)
    unread, answers = read(key), read(response, predictions=True)
    first = next(unread)
    gold = chain([first], unread)
    if first.pairs:
        if match != Match.exact:
            logger.warning(f"{key} labels pairs, whose measure takes no --match.")
        _print_pair_scores(gold, answers, key, response, as_json)
        return
    scorer = Scorer(match.value, singletons.value, key, response, not no_zeros)
    primary = Scorer("head", "drop", key, response)
    run(gold, answers, scorer, primary=primary)
    scores = scorer.total().scores() | _settings(scorer)
    if primary.counts:
        conll = primary.total().scores()["conll"]
        scores["primary"] = {"match": "head", "singletons": "drop", "conll": conll}
    if as_json:
        print(json.dumps(scores))
        return
    print(f"{scorer.settings()}\n\n{'':8}{'recall':>11}{'precision':>11}{'F1':>11}")
    for metric, name in METRICS.items():
        print(f"{name:8}" + "".join(f"{100 * value:11.2f}" for value in scores[metric].values()))
    print(f"{'CoNLL':8}{100 * scores['conll']:33.2f}")
    if primary.counts:
        print(f"\nCorefUD primary score (CoNLL, match head, singletons drop): {100 * conll:.2f}")


def _print_pair_scores(
    gold: Iterable[Document], answers: Iterable[Document], key: str, response: str, as_json: bool
) -> None:
    from coref_zoo.scoring.pairs import PairCounts, score_pair_documents

    counts = score_pair_documents(gold, answers, key, response)
    total = sum(counts, PairCounts())
    scores = total.scores()
    if as_json:
        settings = {"rules": "gap", "documents": len(counts)}
        print(json.dumps({"pairs": scores | asdict(total)} | settings))
        return
    documents = "1 document" if len(counts) == 1 else f"{len(counts):,} documents"
    print(f"{documents}, GAP's measure over pairs of a pronoun and a name\n")
    print(f"{'':8}{'recall':>11}{'precision':>11}{'F1':>11}")
    cells = (f"{100 * scores[name]:11.2f}" for name in ("recall", "precision", "f1"))
    print(f"{'Pairs':8}{''.join(cells)}")


def compare(
    key: Key,
    response_a: Annotated[str, typer.Argument(help="The baseline's chains.")],
    response_b: Annotated[str, typer.Argument(help="The other system's chains.")],
    match: MatchOption = Match.exact,
    singletons: SingletonsOption = Singletons.keep,
    no_zeros: NoZeros = False,
    resamples: Annotated[int, typer.Option(min=1, help="How many resamples to draw.")] = 10_000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")] = 0,
    as_json: AsJson = False,
    skip_bad_mentions: options.SkipBadMentions = False,
    relations: Relations = None,
) -> None:
    """Test whether two responses differ, by the paired bootstrap over documents."""
    from coref_zoo.scoring.corpus import Scorer, run
    from coref_zoo.scoring.counts import METRICS
    from coref_zoo.scoring.significance import paired_bootstrap

    read = partial(corpora.read, skip_bad_mentions=skip_bad_mentions, relations=relations)
    gold = list(read(key))
    a, b = (
        Scorer(match.value, singletons.value, key, name, not no_zeros)
        for name in (response_a, response_b)
    )
    for scorer in (a, b):
        run(gold, read(scorer.response_name, predictions=True), scorer)
    results = paired_bootstrap(a.counts, b.counts, resamples=resamples, seed=seed)
    if as_json:
        print(json.dumps(results | _settings(a) | {"resamples": resamples, "seed": seed}))
        return
    print(f"A: {visible(response_a)}\nB: {visible(response_b)}\n{a.settings()}")
    print(f"{resamples:,} resamples, seed {seed}; p is one-sided, for the system that leads\n")
    print(f"{'F1':8}{'A':>8}{'B':>8}{'B - A':>9}{'95% interval':>20}{'p':>9}")
    for metric, name in (METRICS | {"conll": "CoNLL"}).items():
        row = results[metric]
        interval = "[{:+.2f}, {:+.2f}]".format(*(100 * end for end in row["interval"]))
        p = "<0.0001" if row["p"] < 0.0001 else f"{row['p']:.4f}"
        print(
            f"{name:8}{100 * row['a']:8.2f}{100 * row['b']:8.2f}"
            f"{100 * row['difference']:+9.2f}{interval:>20}{p:>9}"
        )


def report(
    key: Key,
    response: Response,
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path(
        "report.html"
    ),
    match: MatchOption = Match.exact,
    singletons: SingletonsOption = Singletons.keep,
    no_zeros: NoZeros = False,
    skip_bad_mentions: options.SkipBadMentions = False,
    relations: Relations = None,
) -> None:
    """Write one HTML page with the scores, the errors, and gold and predicted chains."""
    from coref_zoo.report.comparison import Report
    from coref_zoo.scoring.corpus import Scorer, run

    corpora.check_output(output, [key, response])
    scorer = Scorer(match.value, singletons.value, key, response, not no_zeros)
    primary = Scorer("head", "drop", key, response)
    page = Report()
    read = partial(corpora.read, skip_bad_mentions=skip_bad_mentions, relations=relations)
    with atomic_text(output) as stream:
        notes = run(
            read(key), read(response, predictions=True), scorer, primary=primary, watch=page.add
        )
        page.write(stream, scorer, primary if primary.counts else None, notes)
    logger.info("Wrote %s", output)


def _settings(scorer: "Scorer") -> dict[str, Any]:
    return {
        "match": scorer.match,
        "singletons": scorer.singletons,
        "rules": scorer.rules,
        "documents": len(scorer.counts),
        **({} if scorer.zeros else {"zeros": False}),
    }


COMMANDS: list[Callable[..., None]] = [score, compare, report]
