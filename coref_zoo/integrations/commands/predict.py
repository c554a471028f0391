"""`allennlp predict`: one line out for each line in, whatever is wrong with some of them."""

import argparse
import json
import logging
import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from itertools import tee
from typing import Any

from allennlp.commands import predict
from allennlp.commands.subcommand import Subcommand
from allennlp.common.checks import ConfigurationError
from allennlp.common.file_utils import cached_path, open_compressed
from allennlp.predictors import Predictor
from tqdm import tqdm

from coref_zoo import corpora, formats
from coref_zoo.api import open_router
from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.formats.json_text import dump_line, parse_line, read_lines
from coref_zoo.inference.answers import answers
from coref_zoo.inference.resolver import BATCH_SIZE, Resolver
from coref_zoo.integrations.commands.common import command, default_to_gpu, option
from coref_zoo.integrations.predictor import CorefPredictor, CorpusResolvers
from coref_zoo.models.linking_model import LinkingModel
from coref_zoo.models.loading import open_archive
from coref_zoo.pretrained import full_name, is_auto, paths_of

logger = logging.getLogger(__name__)

Inputs = Iterator[tuple[str, Any]]  # each with its place, for messages

_COMPRESSED = (".gz", ".bz2")
_MOST_WARNINGS = 10
_LOG_INTERVAL = 10  # seconds between the lines of --file-friendly-logging


@Subcommand.register("predict", exist_ok=True)
class Predict(predict.Predict):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser = super().add_subparser(parser)
        default_to_gpu(subparser)
        size = option(subparser, "batch_size")
        size.default = None
        size.help = f"documents that share the encoder (default = {BATCH_SIZE}, and 1 from a pipe)"
        subparser.set_defaults(func=_predict)
        return subparser


@command
def _predict(args: argparse.Namespace) -> None:
    source, output = args.input_file, args.output_file
    if args.silent and not output:
        raise CorefZooError("--silent without --output-file would give nothing. Add the file.")
    if args.batch_size is not None and args.batch_size < 1:
        raise CorefZooError("--batch-size must be above 0.")
    if output:
        sources = [one.path for one in ingredients_of(source)] if args.use_dataset_reader else []
        model = [*paths_of(args.archive_file), args.weights_file]
        corpora.check_output(output, [source, *sources, *model])
    if is_auto(args.archive_file):
        resolvers, reader = _auto_resolvers(args), CorefReader()
    elif isinstance(predictor := _load_predictor(args), CorefPredictor):
        resolvers, reader = predictor.resolvers, predictor.reader
    else:
        settings = (not args.silent, args.use_dataset_reader, args.multitask_head)
        predict._PredictManager(predictor, source, output, args.batch_size or 1, *settings).run()
        return
    if args.multitask_head:
        raise CorefZooError("This model has no heads for --multitask-head. Leave it out.")
    # Whoever writes to a pipe may wait for each answer before sending more.
    is_pipe = not args.use_dataset_reader and not os.path.isfile(source)
    batch_size = args.batch_size or (1 if is_pipe else BATCH_SIZE)
    if args.use_dataset_reader:
        found = _corpus_answers(resolvers, reader, source, batch_size)
    else:
        found = _answers(resolvers.default, _lines(source), batch_size)
    failed = count = 0
    with atomic_text(output) if output else nullcontext(sys.stdout) as stream:
        for place, answer in _with_progress(found, args):
            stream.write(dump_line(answer))
            stream.flush()
            count += 1
            failed += "error" in answer
            if "error" in answer and failed <= _MOST_WARNINGS:
                logger.warning("%s: %s", place, answer["error"])
    if failed > 1:
        logger.warning("%d of %d documents failed. Their lines hold an `error`.", failed, count)
    if failed and failed == count:
        raise SystemExit(1)


def _load_predictor(args: argparse.Namespace) -> Predictor:
    archive = open_archive(
        args.archive_file, args.cuda_device, args.overrides, args.weights_file, for_prediction=True
    )
    with _predictor_args(args) as settings:
        if isinstance(archive.model, LinkingModel) and args.predictor in (None, "coref_zoo"):
            settings = {"name": full_name(args.archive_file)} | settings
        return Predictor.from_archive(
            archive, args.predictor, args.dataset_reader_choice, extra_args=settings
        )


def _auto_resolvers(args: argparse.Namespace) -> CorpusResolvers:
    if args.overrides or args.weights_file or args.predictor:
        raise CorefZooError("--overrides, --weights-file and --predictor need one model. Name it.")
    with _predictor_args(args) as settings:
        new_resolver = partial(Resolver, open_router(args.cuda_device), **settings)
        return CorpusResolvers(new_resolver, settings.get("scheme"))


@contextmanager
def _predictor_args(args: argparse.Namespace) -> Iterator[dict[str, Any]]:
    try:
        yield json.loads(args.predictor_args.strip() or "{}")
    except (ConfigurationError, TypeError, ValueError) as error:
        raise CorefZooError(f"Check --predictor and --predictor-args: {error}") from error


def _answers(resolver: Resolver, inputs: Inputs, batch_size: int) -> Inputs:
    placed, copies = tee(inputs)
    found = answers(resolver, (content for _, content in copies), batch_size)
    return ((place, answer) for answer, (place, _) in zip(found, placed, strict=True))


def _corpus_answers(
    resolvers: CorpusResolvers, reader: CorefReader, source: str, batch_size: int
) -> Inputs:
    for corpus in ingredients_of(source):
        inputs = _placed(reader.documents_of(corpus), source)
        yield from _answers(resolvers.for_scheme(corpus.scheme.name), inputs, batch_size)


def _with_progress(items: Inputs, args: argparse.Namespace) -> Iterable[tuple[str, Any]]:
    if args.file_friendly_logging:
        return _logged(items)
    return tqdm(items, unit=" documents", leave=False, disable=None if args.output_file else True)


def _logged(items: Inputs) -> Inputs:
    count, last = 0, time.monotonic()
    for count, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last >= _LOG_INTERVAL:
            logger.info("%d documents so far.", count)
            last = time.monotonic()
    logger.info("%d documents in all.", count)


def _lines(source: str) -> Inputs:
    with ExitStack() as stack:
        if source == "-":
            stream = sys.stdin.buffer
        else:
            path = cached_path(source) if "://" in source else source
            if _is_corpus(path):
                raise CorefZooError(
                    f"{source} is a corpus, not JSON Lines. Add --use-dataset-reader."
                )
            stream = stack.enter_context(open_compressed(path, "rb", encoding=None))
        try:
            for number, line in read_lines(stream):
                yield f"{source}, line {number}", _parsed(line)
        except (EOFError, zlib.error, OSError) as error:
            raise CorefZooError(
                f"{source} is damaged or cut short ({error}). Copy it again."
            ) from error


def _is_corpus(path: str) -> bool:
    if os.path.isfile(path) and not path.endswith(_COMPRESSED):
        return formats.detect(path) not in (None, "jsonlines")
    return os.path.isdir(path) or corpora.language_of(path) is not None


def _parsed(line: str) -> Any:
    try:
        return parse_line(line)
    except CorefZooError as error:
        return error


def _placed(documents: Iterable[Document], source: str) -> Inputs:
    for document in documents:
        yield f"{source}, document {document.id}", document
