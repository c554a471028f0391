"""The `initializer` of a Model's config."""

from allennlp.nn import Initializer, InitializerApplicator
from torch import nn


class ModelAwareInitializer(Initializer):
    """An initializer that must know more of the model than one weight and its name."""

    def look_at(self, model: nn.Module) -> None:
        raise NotImplementedError

    def finish(self, model: nn.Module) -> None:
        """Called once every weight has been set."""


class ModelInitializer(InitializerApplicator):
    """AllenNLP's, with the same keys. It first shows the model to the initializers that ask."""

    def __call__(self, module: nn.Module) -> None:
        aware = [one for _, one in self._initializers if isinstance(one, ModelAwareInitializer)]
        for initializer in aware:
            initializer.look_at(module)
        super().__call__(module)
        for initializer in aware:
            initializer.finish(module)
