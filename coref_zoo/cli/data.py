"""`coref-zoo convert`, `stats` and `download`."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from coref_zoo import corpora, formats
from coref_zoo.cli import options
from coref_zoo.cli.models import download_model
from coref_zoo.console import visible
from coref_zoo.corpora.catalog import CORPORA, data_folder, names_from
from coref_zoo.corpora.sources import Download, Licensed
from coref_zoo.corpora.statistics import describe
from coref_zoo.formats import brat
from coref_zoo.formats.json_text import dump_line
from coref_zoo.formats.table import WRITABLE
from coref_zoo.formats.writing import writable_format
from coref_zoo.pretrained import is_auto, shipped_names

logger = logging.getLogger(__name__)

Data = Annotated[
    str, typer.Argument(help="A file or folder in any format, or CORPUS:SPLIT such as rucor:dev.")
]
Relations = Annotated[
    str | None,
    typer.Option(
        metavar="NAME,...",
        help="The relations that are coreference, in brat, WebAnno or Label Studio files.",
    ),
]
Columns = Annotated[
    str | None,
    typer.Option(metavar="NAME,...", help="The columns of a CoNLL file, as word,speaker,_,chains."),
]
Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="Whose rules cut raw text into words. By default, a guess."),
]
Predictions = Annotated[
    bool,
    typer.Option("--predictions", help="Read predicted_clusters, where JSON has gold chains too."),
]


def convert(
    data: Data,
    output: Annotated[
        Path,
        typer.Argument(
            help="A .conll, .conllu or .jsonl file to write, or with --format any file or folder."
        ),
    ],
    skip_bad_mentions: options.SkipBadMentions = False,
    format: Annotated[
        str | None, typer.Option(help=f"One of {', '.join(WRITABLE)}. By default, the extension's.")
    ] = None,
    relations: Relations = None,
    columns: Columns = None,
    language: Language = None,
    predictions: Predictions = False,
) -> None:
    """Write a corpus in another format, and count what that format cannot hold."""
    format = writable_format(format) if format else formats.output_format(output)
    corpora.check_output(output, [data, brat.partner(Path(data))])
    if Path(data).is_dir() and output.resolve().is_relative_to(Path(data).resolve()):
        logger.warning(f"{output} is inside {data}, so other commands will read it with the rest.")
    documents = corpora.read(
        data,
        skip_bad_mentions=skip_bad_mentions,
        relations=relations,
        columns=columns,
        language=language,
        predictions=predictions,
    )
    count = formats.write(documents, output, format=format)
    noun = "document" if count == 1 else "documents"
    logger.info(f"Wrote {count:,} {noun} to {output}.")


def stats(
    data: Data,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    skip_bad_mentions: options.SkipBadMentions = False,
    relations: Relations = None,
    columns: Columns = None,
) -> None:
    """Count a corpus's documents, tokens and mentions, and what each span limit would lose."""
    result = describe(
        corpora.read(
            data, skip_bad_mentions=skip_bad_mentions, relations=relations, columns=columns
        )
    )
    if as_json:
        print(dump_line(result), end="")
    else:
        print(visible(_table(result)))


def download(
    corpus: Annotated[
        str,
        typer.Argument(help=f"{', '.join(names_from(Download, Licensed))}, or a model."),
    ],
    to: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Make the corpus's folder in DIR (by default COREF_ZOO_DATA), "
            "or make DIR a copy of the model that needs no network.",
        ),
    ] = None,
) -> None:
    """Download an open corpus or a model's encoder, or say how to get a licensed one."""
    name = corpus.lower().partition(":")[0]
    is_path = Path(corpus).name != corpus or Path(corpus).exists()  # zoo://NAME is one too
    if corpus in shipped_names() or is_auto(corpus) or (is_path and name not in CORPORA):
        download_model(corpus, to)
        return
    folder = corpora.download(name, to)
    if to and folder.parent == to and to.resolve() != data_folder().resolve():
        logger.info(f"To use it as {folder.name}:SPLIT, set COREF_ZOO_DATA={to.resolve()}")
    print(visible(str(folder)))


_LABELS = {
    "singletons": "  of one mention",
    "repeated_spans": "repeated spans",
    "across_sentences": "mentions across sentences",
    "discontinuous_or_zero": "discontinuous or zero mentions",
    "pairs": "labelled pairs",
    "true_pairs": "  that corefer",
    "longest_document": "tokens in the longest document",
    "widest_mention": "tokens in the widest mention",
}


def _table(result: dict[str, Any]) -> str:
    counts = {name: value for name, value in result.items() if isinstance(value, int)}
    lines = [f"{_LABELS.get(name, name):<31}{value:>10,}" for name, value in counts.items()]
    lines += ["", f"annotation: {', '.join(result['annotation']) or 'none beside the chains'}"]
    if result["genres"]:
        lines.append("genres: " + ", ".join(f"{name} {n}" for name, n in result["genres"].items()))
    if result["mentions"]:
        lines += ["", "span limit   mentions lost    share"]
        lines += [
            f"{row['limit']:>10}{row['lost']:>16,}{row['share']:>9.1%}"
            for row in result["span_limits"]
        ]
    return "\n".join(lines)


COMMANDS: list[Callable[..., None]] = [convert, stats, download]
