"""`coref-zoo finetune`: from a saved model and some annotated documents to a better model."""

from coref_zoo.compat.hook import activate

activate()
