"""`allennlp predict`: one line out for each line in, whatever is wrong with some of them."""

import argparse
import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext
from typing import Any

from allennlp.commands import predict
from allennlp.commands.subcommand import Subcommand
from allennlp.common.checks import ConfigurationError
from allennlp.common.file_utils import cached_path, open_compressed
from allennlp.predictors import Predictor
from tqdm import tqdm

from coref_zoo import corpora, formats
from coref_zoo.commands.common import command, default_to_gpu
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.models.loading import open_archive
from coref_zoo.prediction.lines import answer_line, answer_or_failure, read_lines
from coref_zoo.predictors.predictor import CorefPredictor

logger = logging.getLogger(__name__)

Answers = Iterator[tuple[str, dict[str, Any]]]  # each with its place in the input


@Subcommand.register("predict", exist_ok=True)
class Predict(predict.Predict):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser = super().add_subparser(parser)
        default_to_gpu(subparser)
        subparser.set_defaults(func=_predict)
        return subparser


@command
def _predict(args: argparse.Namespace) -> None:
    source, output = args.input_file, args.output_file
    if args.silent and not output:
        raise CorefZooError("--silent without --output-file would give nothing. Add the file.")
    if (
        output
        and os.path.isfile(output)
        and os.path.isfile(source)
        and os.path.samefile(source, output)
    ):
        raise CorefZooError(f"{output} is also the input. Give the output another name.")
    predictor = _load_predictor(args)
    if not isinstance(predictor, CorefPredictor):
        settings = (args.batch_size, not args.silent, args.use_dataset_reader, args.multitask_head)
        predict._PredictManager(predictor, source, output, *settings).run()
        return
    answers = (_answer_corpus if args.use_dataset_reader else _answer_lines)(predictor, source)
    failed = count = 0
    with atomic_text(output) if output else nullcontext(sys.stdout) as stream:
        bar = tqdm(answers, unit=" documents", leave=False, disable=None if output else True)
        for count, (place, answer) in enumerate(bar, 1):  # noqa: B007
            stream.write(predictor.dump_line(answer))
            stream.flush()
            failed += "error" in answer
            if "error" in answer and failed <= 10:
                logger.warning("%s: %s", place, answer["error"])
    if failed > 1:
        logger.warning("%d of %d documents failed. Their lines hold an `error`.", failed, count)
    if failed and failed == count:
        raise SystemExit(1)


def _load_predictor(args: argparse.Namespace) -> Predictor:
    archive = open_archive(args.archive_file, args.cuda_device, args.overrides, args.weights_file)
    try:
        settings = json.loads(args.predictor_args.strip() or "{}")
        return Predictor.from_archive(
            archive, args.predictor, args.dataset_reader_choice, extra_args=settings
        )
    except (ConfigurationError, TypeError, ValueError) as error:
        raise CorefZooError(f"Check --predictor and --predictor-args: {error}") from error


def _answer_lines(predictor: CorefPredictor, source: str) -> Answers:
    with ExitStack() as stack:
        if source == "-":
            stream = sys.stdin.buffer
        else:
            path = cached_path(source) if "://" in source else source
            is_corpus = os.path.isfile(path) and not path.endswith((".gz", ".bz2", ".lzma"))
            is_corpus = is_corpus and formats.detect(path) not in (None, "jsonlines")
            if is_corpus or os.path.isdir(path) or corpora.language_of(source):
                raise CorefZooError(
                    f"{source} is a corpus, not JSON Lines. Add --use-dataset-reader."
                )
            stream = stack.enter_context(open_compressed(path, "rb", encoding=None))
        for number, line in read_lines(stream):
            yield f"{source}, line {number}", answer_line(line, predictor.predict_json)


def _answer_corpus(predictor: CorefPredictor, source: str) -> Answers:
    for document in predictor._dataset_reader.documents(source):
        answer = answer_or_failure(predictor.predict_document, document)
        yield f"{source}, document {document.id}", answer
