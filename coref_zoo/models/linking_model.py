"""What follows from a link table: losses, clusters and metrics, one document at a time."""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, Optional

import torch
from allennlp.common import Params
from allennlp.common.util import is_distributed
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.nn import RegularizerApplicator
from torch import Tensor

from coref_zoo.dataset_readers.fields import language_of
from coref_zoo.dataset_readers.passage import Gold, Passage
from coref_zoo.document import Mention
from coref_zoo.errors import CorefZooError
from coref_zoo.models.manifest import check_manifest
from coref_zoo.modules.calibration import Calibration
from coref_zoo.modules.decoders import Decision, Decoder, clusters_of
from coref_zoo.modules.encoder import select
from coref_zoo.modules.metrics import CorefMetrics
from coref_zoo.modules.objectives import Objective, targets_for
from coref_zoo.modules.structures import Context, Links


class LinkingModel(Model):
    """The base of the Model and of an ensemble of them, which differ only in `link`."""

    default_predictor = "coref_zoo"

    def __init__(
        self,
        vocab: Vocabulary,
        *,
        decoder: Decoder,
        objectives: dict[str, Objective],
        needs_mentions: bool,
        max_width: Optional[int],
        match: str,
        singletons: Optional[str],
        mixed_precision: bool,
        regularizer: Optional[RegularizerApplicator] = None,
    ) -> None:
        super().__init__(vocab, regularizer)
        if not objectives:
            raise CorefZooError(
                "The model has no objectives. Add one, such as marginal_likelihood."
            )
        self.language = language_of(vocab)
        self.decoder = decoder
        self.calibration = Calibration()
        self.needs_mentions, self.max_width = needs_mentions, max_width
        self.objectives = self._active = objectives
        self.mixed_precision = mixed_precision
        has_singletons = needs_mentions or decoder.singletons
        self.metrics = CorefMetrics(match, singletons or ("keep" if has_singletons else "drop"))
        self._cuts: Counter[str] = Counter()

    def link(
        self, text: TextFieldTensors, passage: Passage, given: Optional[tuple[Mention, ...]]
    ) -> tuple[Context, Links]:
        """The link table of one document. `text` is a batch of that document alone."""
        raise NotImplementedError

    def use_objectives(self, names: Sequence[str]) -> None:
        """Chooses which objectives make up the loss, for one stage of training."""
        if not names or not set(names) <= self.objectives.keys():
            raise CorefZooError(
                f"A stage names the objectives {list(names)}, "
                f"and the model has {list(self.objectives)}."
            )
        self._active = {name: self.objectives[name] for name in names}

    def forward(
        self, text: TextFieldTensors, passage: list[Passage], gold: list[Optional[Gold]]
    ) -> dict[str, Any]:
        """Given gold, the `loss`. Outside training, each document's `clusters` and their making."""
        decisions, candidates, losses = [], [], []
        for index, (one_passage, one_gold) in enumerate(zip(passage, gold, strict=True)):
            one_text = select(text, slice(index, index + 1), slice(len(one_passage)))
            decided, indices, loss = self._document(one_text, one_passage, one_gold)
            decisions.append(decided)
            candidates.append(indices)
            losses.extend([] if loss is None else [loss])
        if self.training and is_distributed():
            # Processes wait for a gradient of every weight, even one that this batch did not use.
            weights = [weight.flatten()[0] for weight in self.parameters() if weight.requires_grad]
            losses = [sum(losses, 0 * torch.stack(weights).sum())]
        output: dict[str, Any] = {"loss": torch.stack(losses).mean()} if losses else {}
        if not self.training:
            output["clusters"] = [clusters_of(decided) for decided in decisions]
            output |= {"decisions": decisions, "antecedent_indices": candidates}
        return output

    def _document(
        self, text: TextFieldTensors, passage: Passage, gold: Optional[Gold]
    ) -> tuple[list[Decision], Tensor, Optional[Tensor]]:
        given = passage.given
        if given is None and self.needs_mentions and gold is not None:
            given = gold.mentions
        if not len(passage):
            return [], self.calibration.line.new_zeros(0, 0).long(), None
        on_gpu = self.calibration.line.is_cuda
        reduced = on_gpu and self.mixed_precision and torch.cuda.is_bf16_supported(False)
        with torch.autocast("cuda", torch.bfloat16) if reduced else nullcontext():
            context, links = self.link(text, passage, given)
        decisions = [] if self.training else self.decoder(context, links)
        if gold is None:
            return decisions, links.candidates.indices, None
        targets = targets_for(links, gold, context)
        if self.training:
            self._count_cuts(context, gold)
        else:
            self.metrics.add(gold, links, targets, decisions)
        losses = [
            objective.weight * objective(links, targets) for objective in self._active.values()
        ]
        return decisions, links.candidates.indices, torch.stack(losses).sum()

    def _count_cuts(self, context: Context, gold: Gold) -> None:
        widest = self.max_width or len(context.passage)
        self._cuts.update(
            cropped_documents=int(len(context) < len(context.passage)),
            cropped_words=len(context.passage) - len(context),
            too_wide_mentions=sum(end - start >= widest for start, end in gold.chain_of),
        )

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Scores are pooled once, at the end of a pass over the data."""
        if not reset:
            return {}
        cuts, self._cuts = self._cuts, Counter()
        return {name: float(count) for name, count in cuts.items()} | self.metrics.finish()

    def calibrate(self) -> None:
        """Fits the probabilities to the latest evaluation, which must be of dev data."""
        self.calibration.fit(self.metrics.last.link_odds, self.metrics.last.link_is_right)

    @classmethod
    def _load(cls, config: Params, serialization_dir: Any, *args: Any, **kwargs: Any) -> Model:
        check_manifest(serialization_dir)
        return super()._load(config, serialization_dir, *args, **kwargs).eval()
