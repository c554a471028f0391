"""The top of a training config: sets up the run's log, and explains mistakes in the config."""

import logging
import os
import sys
from copy import deepcopy
from typing import Any

from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import DatasetReader

from coref_zoo.console import show_notes
from coref_zoo.corpora.mixture import ingredients_of, training_mixture
from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.errors import CorefZooError
from coref_zoo.models.manifest import add_to_manifest, write_manifest
from coref_zoo.pretrained.lineage import ancestors_of_config
from coref_zoo.pretrained.saved import best_dev_scores
from coref_zoo.training.config_checks import SPLIT_KEYS, check_data, check_start
from coref_zoo.training.encoder_map import TrainingText
from coref_zoo.training.inheritance import copy_embedders_files


@TrainModel.register("coref_zoo", constructor="from_partial_objects")
class TrainingRun(TrainModel):
    """Sends AllenNLP's log to `out.log` alone, and our few notes to the terminal as well.

    With several corpora, it keeps every text that is dev or test data in one out of training.
    It records the model's ancestors and dev scores for its card. With the key `files_from`, the run
    takes over that saved model's word vectors, and its encoder if the model holds one.
    """

    @classmethod
    def from_params(cls, params: Params, *args: Any, **extras: Any) -> Any:
        _quiet_terminal(is_primary=extras["local_rank"] == 0)
        if is_distributed() and params.get("evaluate_on_test", False):
            raise CorefZooError(
                "Distributed runs cannot evaluate_on_test. Use `allennlp evaluate`."
            )
        folder, config = extras["serialization_dir"], params.as_dict(quiet=True)
        check_start(config)
        if source := params.pop("files_from", None):
            copy_embedders_files(source, folder)
        paths = []
        if _has_our_reader(config):
            check_data(config)
            train, *scored = (config.get(key) for key in SPLIT_KEYS)
            paths = [ingredient.path for ingredient in ingredients_of(train)]
            if (mixture := training_mixture(train, [data for data in scored if data])).held_out:
                params["train_data_path"] = train = mixture
            reader_settings = Params(deepcopy(config["dataset_reader"]))
            extras["training_text"] = TrainingText(reader_settings, train, folder)
        ancestors = ancestors_of_config(config, paths)
        write_manifest(folder, ancestors=[one._asdict() for one in ancestors])
        try:
            return super().from_params(params, *args, **extras)
        except (ConfigurationError, TypeError, ValueError) as error:
            raise config_error(error) from error

    def finish(self, metrics: dict[str, Any]) -> None:
        add_to_manifest(self.serialization_dir, dev_scores=best_dev_scores(metrics))
        super().finish(metrics)


def _has_our_reader(config: dict[str, Any]) -> bool:
    reader = config.get("dataset_reader")
    name = reader.get("type") if isinstance(reader, dict) else None
    if name not in DatasetReader.list_available() or not config.get("train_data_path"):
        return False
    return issubclass(DatasetReader.resolve_class_name(name)[0], CorefReader)


def config_error(error: Exception) -> CorefZooError:
    message = " ".join(str(error).split()).split(" You should either use the --include-package")[0]
    return CorefZooError(f"The config has a mistake: {message}")


def _quiet_terminal(is_primary: bool) -> None:
    root = logging.getLogger()
    if not os.environ.get("ALLENNLP_DEBUG"):
        root.setLevel(logging.INFO)
        for handler in list(root.handlers):
            if isinstance(handler, logging.FileHandler):
                handler.setLevel(logging.INFO)
            elif getattr(handler, "stream", None) is sys.stdout:
                root.removeHandler(handler)
    if is_primary:
        show_notes()
