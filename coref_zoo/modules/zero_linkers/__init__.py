"""Finds dropped subjects and other zeros, and links them to the chains of the written mentions."""

from coref_zoo.modules.zero_linkers.base import ZeroLinker, ZeroLinks
from coref_zoo.modules.zero_linkers.word_ffnn import WordFfnn
