"""Importing this module registers every part with AllenNLP. Its commands do so by themselves."""

from coref_zoo import modules
from coref_zoo.dataset_readers import indexers, mixture_loader, readers
from coref_zoo.integrations import predictor
from coref_zoo.models import coref_model, ensemble
from coref_zoo.training import callbacks, inheritance, initializers, run, schedules, stages, trainer
