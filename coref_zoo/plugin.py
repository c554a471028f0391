"""Importing this module registers every part with AllenNLP. Its commands do so by themselves."""

from coref_zoo.dataset_readers import indexers, mixture_loader, readers
from coref_zoo.models import coref_model, ensemble
from coref_zoo.modules import similar_candidates
from coref_zoo.modules.antecedent_scorers import biaffine, pair_ffnn
from coref_zoo.modules.mention_embedders import grammar, spans
from coref_zoo.modules.pair_embedders import agreement, discourse, strings
from coref_zoo.modules.token_embedders import characters, transformer, word_vectors
from coref_zoo.predictors import predictor
from coref_zoo.training import callbacks, initializers, run, schedules, stages, trainer
