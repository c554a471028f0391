"""`make bench`: ours beside allennlp-models' `coref`, on the GPU if there is one."""

import argparse
from pathlib import Path
from statistics import median

from benchmarks import commands, tradeoff
from benchmarks.documents import joined, typical
from benchmarks.figures import png
from benchmarks.measure import Measurement, in_new_process, run_model, run_pipe, run_side
from coref_zoo.console import short_errors
from coref_zoo.text.detokenization import raw_text

OURS = ("pair_ffnn", "biaffine")
LENGTHS = (1_000, 3_000, 10_000, 30_000, 100_000)
PEER_LENGTHS = (1_000, 2_000)  # it needs some 3 GB for each thousand tokens


def spread(values: list[float]) -> str:
    return f"{median(values):.1f} ({min(values):.1f} to {max(values):.1f})"


def peer(args: argparse.Namespace) -> None:
    documents = typical(args.data, args.documents)
    print(f"Documents of {[len(d.tokens) for d in documents]} tokens; median (range) over them")
    for task in ("predict", "train"):
        theirs = in_new_process(run_side, "peer", task, documents, args.threads)
        print(f"{task:8}{'peer':10}{median(theirs.seconds):7.3f} s {theirs.added_mb:6.0f} MB")
        for name in OURS:
            ours = in_new_process(run_side, name, task, documents, args.threads)
            ratios = [a / b for a, b in zip(theirs.seconds, ours.seconds, strict=True)]
            print(
                f"{task:8}{name:10}{median(ours.seconds):7.3f} s {ours.added_mb:6.0f} MB   "
                f"{spread(ratios)} times as fast, {ours.added_mb / theirs.added_mb:.3f} of its MB"
            )


def length(args: argparse.Namespace) -> None:
    curves: dict[str, dict[int, Measurement]] = {name: {} for name in ("peer", *OURS)}
    for name, curve in curves.items():
        for tokens in PEER_LENGTHS if name == "peer" else LENGTHS:
            document = joined(args.data, tokens)
            curve[tokens] = found = in_new_process(
                run_side, name, "predict", [document], args.threads
            )
            print(
                f"{name:10}{tokens:8,} tokens {found.seconds[0]:7.2f} s  {found.added_mb:5.0f} MB "
                f"added, {found.process_mb:5.0f} MB in all"
            )
    for name in OURS:
        ratio = curves[name][100_000].seconds[0] / curves[name][10_000].seconds[0]
        print(f"{name}: 100,000 tokens take {ratio:.1f} times as long as 10,000")
    _plot(curves, args.output / "scaling.png")


def _plot(curves: dict[str, dict[int, Measurement]], path: Path) -> None:
    with png(path, (9, 3.6)) as figure:
        seconds, memory = figure.subplots(1, 2)
        for name, curve in curves.items():
            label = "allennlp-models" if name == "peer" else name
            seconds.loglog(list(curve), [m.seconds[0] for m in curve.values()], "o-", label=label)
            memory.loglog(list(curve), [m.added_mb for m in curve.values()], "o-")
        for axes, label in (
            (seconds, "Seconds from words to clusters"),
            (memory, "Peak memory added (MB)"),
        ):
            axes.set(xlabel="Tokens in the document", ylabel=label)
            axes.grid(alpha=0.3)
        seconds.legend()
    print(f"Drew {path}")


def startup(args: argparse.Namespace) -> None:
    for name, pairs in commands.start_up("zoo://en-small").items():
        ours, torch = (median(column) for column in zip(*pairs, strict=True))
        ratios = spread([a / b for a, b in pairs])
        print(f"{name} {ours:.2f} s, import torch {torch:.2f} s: {ratios} times as long")


def dask(args: argparse.Namespace) -> None:
    model = commands.sample_model(args.output)
    one, two = (commands.dask_throughput(model, args.data, n, 140_000, args.output) for n in (1, 2))
    print(f"Words per second: one worker {one:,.0f}, two {two:,.0f}: {two / one:.2f} times")


def shipped(args: argparse.Namespace) -> None:
    tradeoff.compare(args.threads, args.output / "tradeoff.png")


def precision(args: argparse.Namespace) -> None:
    tradeoff.points_of(args.model, tradeoff.language_of(args.model), args.threads)


def novel(args: argparse.Namespace) -> None:
    for words in args.words:
        text = raw_text(joined("litbank:train", words)).text
        found = in_new_process(run_model, args.model, [text], args.threads)
        print(f"{args.model}, {words:,} words: {found.seconds[0]:.0f} s, {found.process_mb:.0f} MB")


def pipe(args: argparse.Namespace) -> None:
    one_by_one, together, same, words = in_new_process(
        run_pipe, args.model, args.data, args.threads
    )
    print(
        f"{args.model}, 128 sentences of {words:.0f} words on average: predict {one_by_one:.1f} s, "
        f"pipe {together:.1f} s, {one_by_one / together:.2f} times as fast; {same} the same"
    )


PARTS = {
    part.__name__: part for part in (peer, length, startup, dask, pipe, shipped, precision, novel)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS)[:5])
    parser.add_argument("--data", default="ontogum:dev", help="English documents")
    parser.add_argument("--documents", type=int, default=3)
    parser.add_argument("--model", default="zoo://en", help="for pipe, precision and novel")
    parser.add_argument("--words", type=int, nargs="+", default=[10_000, 100_000, 500_000])
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, default=Path("runs/bench"))
    args = parser.parse_args()
    with short_errors():
        args.output.mkdir(parents=True, exist_ok=True)
        for part in args.parts:
            PARTS[part](args)


if __name__ == "__main__":
    main()
