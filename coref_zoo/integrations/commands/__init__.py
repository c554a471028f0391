"""Our subclasses of AllenNLP's train, evaluate, predict and find-lr commands."""

from coref_zoo.integrations.commands.common import quiet_allennlp

quiet_allennlp()
