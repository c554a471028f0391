"""The ensemble of Zhang et al.: average the mention scores, prune once, average the link scores.

Zhang et al. 2018, "Neural Coreference Resolution with Deep Biaffine Attention by Joint Mention
Detection and Mention Clustering", https://arxiv.org/abs/1805.04893
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common import Params
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Batch, DatasetReader, Instance, TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.nn.util import move_to_device
from torch import nn

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Mention
from coref_zoo.models.linking_model import LinkingModel
from coref_zoo.modules.structures import Context, Links
from coref_zoo.modules.token_embedders.encoded_ahead import EncodedAhead


@Model.register("coref_zoo_ensemble")
class Ensemble(LinkingModel):
    """Made by `coref-zoo ensemble`, never trained.

    Each of `members` has the `model` and `dataset_reader` of its own config, and the `folder` that
    holds its vocabulary and vectors. The first chooses the candidates, judges the entities,
    decodes and finds any zeros.
    """

    def __init__(self, vocab: Vocabulary, members: list[Any], serialization_dir: str) -> None:
        models, readers = [], []
        for member in members:
            folder = Path(serialization_dir, member["folder"])
            settings = Params(dict(member)).duplicate()
            remove_keys_from_params(settings)
            own = Vocabulary.from_files(folder / "vocabulary")
            extras = {"serialization_dir": str(folder)}
            models.append(Model.from_params(settings["model"], vocab=own, **extras))
            readers.append(DatasetReader.from_params(settings["dataset_reader"], **extras))
        first = models[0]
        super().__init__(
            vocab,
            decoder=first.decoder,
            objectives=first.objectives,
            needs_mentions=first.needs_mentions,
            max_width=first.max_width,
            match=first.metrics.match,
            singletons=first.metrics.singletons,
            mixed_precision=first.mixed_precision,
            schemes=first.schemes,
        )
        self.members: Any = nn.ModuleList(models)
        self.zero_linker = first.zero_linker
        self._readers = readers

    def link(
        self, text: TextFieldTensors, passage: Passage, given: Optional[tuple[Mention, ...]]
    ) -> tuple[Context, Links]:
        contexts, scored = zip(
            *(
                member.score_spans(*self._read(member, reader, passage), given)
                for member, reader in zip(self.members, self._readers, strict=True)
            ),
            strict=True,
        )
        proposals = replace(scored[0], scores=torch.stack([p.scores for p in scored]).mean(dim=0))
        kept = self.members[0].prune(contexts[0], proposals)
        first = self.members[0].embed_mentions(contexts[0], proposals, kept)
        candidates = self.members[0].candidate_selector(first)
        tables: list[torch.Tensor] = []
        for member, context in zip(self.members, contexts, strict=True):
            mentions = member.embed_mentions(context, proposals, kept) if tables else first
            own = member.candidate_selector.rescore(mentions, candidates)
            tables.append(member.score_links(context, mentions, own))
        links = Links(proposals, first, candidates, torch.stack(tables).mean(dim=0))
        return contexts[0], self.members[0].judge_entities(contexts[0], links)

    def encode_ahead(self, instances: Sequence[Instance], ahead: EncodedAhead) -> None:
        passages = [instance["passage"].metadata for instance in instances]
        for member, reader in zip(self.members, self._readers, strict=True):
            member.encode_ahead([self._instance(member, reader, one) for one in passages], ahead)

    def _instance(self, member: Model, reader: Any, passage: Passage) -> Instance:
        """Members may differ in their indexers and vocabularies, so each reads for itself."""
        followed = self.schemes.follow(passage)
        scheme = followed.name if followed else None
        instance = reader.text_to_instance(passage.document, passage.language, scheme=scheme)
        reader.apply_token_indexers(instance)
        instance.index_fields(member.vocab)
        return instance

    def _read(
        self, member: Model, reader: Any, passage: Passage
    ) -> tuple[TextFieldTensors, Passage]:
        batch = Batch([self._instance(member, reader, passage)])
        inputs = move_to_device(batch.as_tensor_dict(), self.device)
        return inputs["text"], inputs["passage"][0]
