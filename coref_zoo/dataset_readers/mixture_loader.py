"""Epochs of a stated size, in which each corpus has its share."""

import math
import random
from collections.abc import Iterator
from itertools import count, islice
from typing import Any, Optional

import torch.distributed as dist
from allennlp.common.util import is_distributed, lazy_groups_of
from allennlp.data import DataLoader, DatasetReader, Instance
from allennlp.data.data_loaders import SimpleDataLoader, TensorDict
from allennlp.nn.util import move_to_device

from coref_zoo.corpora.mixture import Ingredient, TrainingMixture, ingredients_of
from coref_zoo.errors import CorefZooError


@DataLoader.register("mixture")
class MixtureLoader(SimpleDataLoader):
    """An epoch has `epoch_size` documents, by default as many as the data has.

    A corpus's share of them is its `weight` over the sum of the weights. A missing weight is 1,
    but if all are missing, shares go by size. Each corpus is spread evenly over the epoch, and
    repeats no document until it has used them all, however many epochs that takes.

    `documents_before` says, by a corpus's name, how many of its documents earlier stages with the
    same `seed` have read. The loader goes on from there.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: Any,
        batch_size: int = 1,
        epoch_size: Optional[int] = None,
        seed: int = 13,
        documents_before: Optional[dict[str, int]] = None,
    ) -> None:
        if batch_size < 1 or (epoch_size is not None and epoch_size < 1):
            raise CorefZooError("The data loader's batch_size and epoch_size must be above 0.")
        super().__init__(list(reader.read(data_path)), batch_size)
        processes = dist.get_world_size() if is_distributed() else 1
        self._size = math.ceil(epoch_size / processes) if epoch_size else len(self.instances)
        self._seed, self._random = seed, random.Random(seed)
        corpora: dict[Ingredient, list[Instance]] = {}
        for instance in self.instances:
            if (gold := instance["gold"].metadata) is not None and gold.document.tokens:
                corpora.setdefault(gold.ingredient, []).append(instance)
        if not corpora:
            raise CorefZooError("The training data has fewer documents than there are processes.")
        is_weighted = any(corpus.weight for corpus in corpora)
        weights = [(c.weight or 1) if is_weighted else len(own) for c, own in corpora.items()]
        self._shares = [weight / sum(weights) for weight in weights]
        self._owed = [0.0] * len(weights)  # what rounding has left over from earlier epochs
        named = data_path.data if isinstance(data_path, TrainingMixture) else data_path
        before = documents_before or {}
        _check_before(before, [ingredient.name for ingredient in ingredients_of(named)])
        self._streams = [
            islice(self._stream(own), before.get(corpus.name, 0) // processes, None)
            for corpus, own in corpora.items()
        ]

    def __len__(self) -> int:
        return math.ceil(self._size / self.batch_size)

    def __iter__(self) -> Iterator[TensorDict]:
        for batch in lazy_groups_of(self._epoch(), self.batch_size):
            tensors = self.collate_fn(batch)
            yield tensors if self.cuda_device is None else move_to_device(tensors, self.cuda_device)

    def _stream(self, instances: list[Instance]) -> Iterator[Instance]:
        """A document's place depends on its id, so adding data does not reorder the rest."""
        for visit in count():
            ids = (instance["gold"].metadata.document.id for instance in instances)
            places = [random.Random(f"{self._seed} {visit} {id}").random() for id in ids]
            yield from (instances[i] for i in sorted(range(len(places)), key=places.__getitem__))

    def _quotas(self) -> list[int]:
        due = [
            owed + self._size * share for owed, share in zip(self._owed, self._shares, strict=True)
        ]
        quotas = [0] * len(due)
        for _ in range(self._size):
            most = due.index(max(due))
            quotas[most] += 1
            due[most] -= 1
        self._owed = due
        return quotas

    def _epoch(self) -> list[Instance]:
        timed = [
            ((number + self._random.random()) / quota, instance)
            for stream, quota in zip(self._streams, self._quotas(), strict=True)
            for number, instance in enumerate(islice(stream, quota))
        ]
        return [instance for _, instance in sorted(timed, key=lambda pair: pair[0])]


def _check_before(documents_before: dict[str, int], names: list[str]) -> None:
    for name, number in documents_before.items():
        if name not in names or number < 0:
            raise CorefZooError(
                f"documents_before has {number} for {name}. Give 0 or more, for any of "
                f"{', '.join(names)}."
            )
