"""`allennlp evaluate`: prints the scores with their settings, and writes files atomically."""

import argparse
import json
import logging
import os
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from allennlp.commands import evaluate
from allennlp.commands.subcommand import Subcommand
from allennlp.common import logging as allennlp_logging
from allennlp.data import DataLoader
from allennlp.evaluation import Serializer, SimpleEvaluator
from allennlp.models.archival import Archive

from coref_zoo import corpora
from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.corpora.seen import seen_in_training
from coref_zoo.document import Document, Span
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, atomic_text
from coref_zoo.formats.json_text import dump_line
from coref_zoo.formats.zeros import Zero, found_zeros
from coref_zoo.integrations.commands.common import command, default_to_gpu, is_ours
from coref_zoo.models.loading import choose_device, open_archive
from coref_zoo.pretrained import locate
from coref_zoo.pretrained.lineage import ancestors_of
from coref_zoo.pretrained.saved import read_saved
from coref_zoo.training.callbacks import describe_scores

logger = logging.getLogger(__name__)


@Subcommand.register("evaluate", exist_ok=True)
class Evaluate(evaluate.Evaluate):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser = super().add_subparser(parser)
        default_to_gpu(subparser)
        subparser.set_defaults(func=_evaluate)
        return subparser


class _ScoredChains(Serializer):
    """A line for each document, with the chains that were scored. `coref-zoo score` reads them."""

    def __call__(self, batch: Any, output: Any, *args: Any, **kwargs: Any) -> str:
        documents = (passage.document for passage in batch["passage"])
        return "".join(map(_line, documents, output["clusters"], output["zeros"])).removesuffix(
            "\n"
        )


def _line(document: Document, clusters: list[list[Span]], zeros: list[Zero] | None) -> str:
    line: dict[str, Any] = {
        "id": document.id,
        "document": document.words,
        "sentence_starts": document.sentence_starts,
        "clusters": clusters,
    }
    if zeros is not None:
        alone = {zero.mention for zero in zeros if zero.mention}.difference(*clusters)
        line["clusters"] = sorted([*clusters, *([span] for span in alone)])
        line["zeros"] = list(map(vars, found_zeros(zeros, line["clusters"])))
    return dump_line(line)


@command
def _evaluate(args: argparse.Namespace) -> None:
    args.cuda_device = choose_device(args.cuda_device)
    archive = open_archive(
        args.archive_file, args.cuda_device, args.overrides, args.weights_file, for_prediction=True
    )
    args.archive_file = locate(args.archive_file)
    if not is_ours(archive.config):
        del archive
        print(json.dumps(evaluate.evaluate_from_args(args), indent=2))
        return
    allennlp_logging.FILE_FRIENDLY_LOGGING = args.file_friendly_logging
    sets = [ingredient.path for ingredient in ingredients_of(args.input_file)]
    auto = args.auto_names
    score_files = _outputs(sets, args.output_file, ".outputs", auto in ("METRICS", "ALL"))
    chain_files = _outputs(sets, args.predictions_output_file, ".preds", auto in ("PREDS", "ALL"))
    outputs = [name for name in (*score_files, *chain_files) if name]
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise CorefZooError("Two outputs have one name. Give each its own.")
    for output in outputs:
        corpora.check_output(output, [*sets, args.archive_file, args.weights_file])

    printed: dict[str, Any] = {}
    for data, score_file, chain_file in zip(sets, score_files, chain_files, strict=True):
        with atomic_text(score_file) if score_file else nullcontext() as stream:
            metrics = _score(archive, data, chain_file, args)
            if stream:
                print(json.dumps(metrics, indent=2), file=stream)
        prefix = f"{Path(data).stem}_" if len(sets) > 1 else ""
        printed |= {prefix + name: value for name, value in metrics.items()}
    print(json.dumps(printed, indent=2))


def _outputs(sets: list[str], given: str | None, suffix: str, is_auto: bool) -> list[str | None]:
    """A file for each set of data, or None."""
    if is_auto:
        return [str(Path(data).with_name(Path(data).stem + suffix)) for data in sets]
    if given is None:
        return [None for _ in sets]
    names = given.split(",") if len(sets) > 1 else [given]
    if len(names) != len(sets):
        raise CorefZooError(f"{given}: name {len(sets)} outputs, one for each set of data.")
    return list(names)


def _score(
    archive: Archive, data: str, chain_file: str | None, args: argparse.Namespace
) -> dict[str, float]:
    model, config = archive.model, archive.config.duplicate()
    settings = config.get("validation_data_loader", None) or config["data_loader"]
    if args.batch_size:
        settings["batch_size"] = args.batch_size
    loader = DataLoader.from_params(
        settings, reader=archive.validation_dataset_reader, data_path=data
    )
    if args.extend_vocab:
        model.vocab.extend_from_instances(loader.iter_instances())
        model.extend_embedder_vocab(json.loads(args.embedding_sources_mapping or "{}"))
    loader.index_with(model.vocab)
    evaluator = SimpleEvaluator(_ScoredChains(), cuda_device=args.cuda_device)
    with atomic_path(chain_file) if chain_file else nullcontext() as partial:
        metrics = evaluator(model, loader, args.batch_weight_key, predictions_output_file=partial)

    tally = model.metrics.last
    singletons = "keep" if tally.documents_with_singletons else "drop"
    rules = f"{model.metrics.match} match, {singletons} singletons" if tally.documents else "pairs"
    logger.info("%s (%s): %s", data, rules, describe_scores(metrics))
    documents = [instance["passage"].metadata.document for instance in loader.iter_instances()]
    _warn_if_trained_on(archive, data, documents, args.archive_file)
    return metrics


def _warn_if_trained_on(archive: Archive, data: str, documents: list[Document], model: str) -> None:
    saved = read_saved(model)
    inherited = [path for one in ancestors_of(saved) if not one.labelled for path in one.data or ()]
    named = [saved.config.get("train_data_path") or [], *inherited]
    training = {(i.path, i.part): i for one in named if one for i in ingredients_of(one)}
    read = archive.dataset_reader.documents_of
    if seen := seen_in_training(data, documents, training.values(), read):
        logger.warning(
            "%s: the model was trained on %d of these %d documents, such as %r, so the score "
            "overstates how it does on new texts.",
            *(data, len(seen), len(documents), seen[0].id),
        )
