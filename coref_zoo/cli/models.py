"""`coref-zoo annotate`, `models`, `ensemble` and `package`."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coref_zoo import pretrained
from coref_zoo.bulk.plugins import Plugins
from coref_zoo.cli import options
from coref_zoo.compat import installer
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, check_output
from coref_zoo.pretrained.cards import card

logger = logging.getLogger(__name__)


def annotate(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...",
            help="Text files, CSV, TSV, JSON, JSON Lines, corpora, folders, or - for stdin.",
        ),
    ],
    model: Annotated[str, typer.Option(help=options.MODEL)],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .csv, .conll, .conllu, .txt or .html file."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(help="One of those extensions, quotations, brat, webanno or label-studio."),
    ] = None,
    language: options.Language = None,
    threshold: options.Threshold = 0.0,
    edit_threshold: options.EditThreshold = None,
    no_rules: options.NoRules = False,
    names: options.Names = False,
    known: options.Known = None,
    device: options.Device = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    scheme: options.Scheme = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    skip_bad_mentions: options.SkipBadMentions = False,
) -> None:
    """Find the chains in many texts. With no output, print them in colour."""
    from coref_zoo.bulk import answering, known_file, pipeline

    entities = known_file.read_known(known)
    if output and known:
        check_output(output, [known])
    installer.complete()
    job = answering.Job.of(
        model, device, threshold, scheme, edit_threshold, not no_rules, names, entities, language
    )
    pipeline.annotate(
        inputs,
        job,
        output,
        format,
        workers,
        scheduler,
        text_column=text_column,
        id_column=id_column,
        skip_bad_mentions=skip_bad_mentions,
    )


def models(model: Annotated[str | None, typer.Argument(help=options.MODEL)] = None) -> None:
    """Show a model's card: its data, scores and licence terms. By default, each shipped one's."""
    chosen = pretrained.models_of(model) if model else pretrained.shipped_names()
    print("\n".join(map(card, chosen)), end="")


def ensemble(
    members: Annotated[list[str], typer.Argument(metavar="MODEL...", help=options.MODEL)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The archive to write.")],
) -> None:
    """Join models into one archive that averages their scores."""
    if output.is_dir():
        raise CorefZooError(f"{output} is a folder. Name a new file, as in all.tar.gz.")
    check_output(output, map(pretrained.locate, members))
    installer.complete()
    import coref_zoo.plugin  # noqa: F401
    from coref_zoo.models.packaging import make_ensemble

    Plugins.discover().load()
    with atomic_path(output) as partial:
        make_ensemble(members, partial)
    logger.info("Wrote an ensemble of %d models to %s.", len(members), output)


def package(
    model: Annotated[str, typer.Argument(metavar="RUN", help=options.MODEL)],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new folder for the model.")
    ],
) -> None:
    """Make a folder with a model and its card, ready for the Hugging Face hub."""
    installer.complete()
    from coref_zoo.models.sharing import make_package

    make_package(model, output)
    logger.info("Read %s, then share it: hf upload OWNER/NAME %s", output / "README.md", output)


def download_model(model: str, to: Path | None) -> None:
    """The model's half of `coref-zoo download`."""
    installer.complete()
    from coref_zoo.models.packaging import fetch_encoders, make_offline_copy

    if to is None:
        for one in pretrained.models_of(model):
            fetch_encoders(one)
        logger.info("%s now works on this machine with no network.", model)
    else:
        make_offline_copy(model, to)
        logger.info("%s is a copy of %s that needs no network. Give it as the model.", to, model)


COMMANDS: list[Callable[..., None]] = [annotate, models, ensemble, package]
