"""`allennlp evaluate`: prints the scores with their settings, and writes files atomically."""

import argparse
import json
import logging
import os
from contextlib import nullcontext
from typing import Any

from allennlp.commands import evaluate
from allennlp.commands.subcommand import Subcommand
from allennlp.data import DataLoader
from allennlp.evaluation import SimpleEvaluator

from coref_zoo.files import atomic_text
from coref_zoo.integrations.commands.common import command, default_to_gpu, is_ours
from coref_zoo.models.loading import choose_device, open_archive
from coref_zoo.pretrained import locate
from coref_zoo.training.callbacks import describe_scores

logger = logging.getLogger(__name__)


@Subcommand.register("evaluate", exist_ok=True)
class Evaluate(evaluate.Evaluate):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser = super().add_subparser(parser)
        default_to_gpu(subparser)
        subparser.set_defaults(func=_evaluate)
        return subparser


@command
def _evaluate(args: argparse.Namespace) -> None:
    args.cuda_device = choose_device(args.cuda_device)
    archive = open_archive(args.archive_file, args.cuda_device, args.overrides, args.weights_file)
    several = "," in args.input_file and not os.path.exists(args.input_file)
    if not is_ours(archive.config) or several or args.extend_vocab or args.predictions_output_file:
        del archive
        args.archive_file = locate(args.archive_file)
        print(json.dumps(evaluate.evaluate_from_args(args), indent=2))
        return
    settings = archive.config.get("validation_data_loader", None) or archive.config["data_loader"]
    if args.batch_size:
        settings["batch_size"] = args.batch_size
    reader, model = archive.validation_dataset_reader, archive.model
    with atomic_text(args.output_file) if args.output_file else nullcontext() as stream:
        loader = DataLoader.from_params(settings, reader=reader, data_path=args.input_file)
        loader.index_with(model.vocab)
        metrics = SimpleEvaluator(cuda_device=args.cuda_device)(
            model, loader, args.batch_weight_key
        )
        if stream:
            print(json.dumps(metrics, indent=2), file=stream)
    print(json.dumps(metrics, indent=2))
    tally = model.metrics.last
    singletons = "keep" if tally.documents_with_singletons else "drop"
    rules = f"{model.metrics.match} match, {singletons} singletons" if tally.documents else "pairs"
    logger.info("%s (%s): %s", args.input_file, rules, describe_scores(metrics))
