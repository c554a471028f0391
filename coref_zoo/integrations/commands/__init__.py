"""Our subclasses of AllenNLP's train, evaluate and predict commands."""

from coref_zoo.integrations.commands.common import quiet_allennlp

quiet_allennlp()
