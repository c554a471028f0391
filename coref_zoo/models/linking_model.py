"""What follows from a link table: losses, clusters and metrics, one document at a time."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Optional

import torch
from allennlp.common import Params
from allennlp.common.util import is_distributed
from allennlp.data import Instance, TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.nn import RegularizerApplicator
from torch import Tensor

from coref_zoo.dataset_readers.fields import language_of, languages_of
from coref_zoo.dataset_readers.passage import Gold, Passage
from coref_zoo.document import Mention, Span
from coref_zoo.entities.types import TYPES, Votes
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.zeros import Zero
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.models.manifest import check_manifest
from coref_zoo.modules.calibration import Calibration
from coref_zoo.modules.context_encoder import select
from coref_zoo.modules.decoders import Decoder
from coref_zoo.modules.decoders.rivals import without_rivals
from coref_zoo.modules.metrics import CorefMetrics
from coref_zoo.modules.objectives import Objective
from coref_zoo.modules.objectives.partial_annotation import labelled_part
from coref_zoo.modules.objectives.targets import targets_for
from coref_zoo.modules.schemes import Schemes
from coref_zoo.modules.structures import Context, Links
from coref_zoo.modules.token_embedders.encoded_ahead import EncodedAhead
from coref_zoo.modules.zero_linkers import ZeroLinker
from coref_zoo.modules.zero_linkers.decoding import decide_zeros
from coref_zoo.modules.zero_linkers.loss import zero_loss

# Below a half, as suits an F1. It was chosen on LitBank's dev data.
_SINGLETON_PROBABILITY = 0.4


class _Outcome(NamedTuple):
    """Of one document."""

    decisions: list[Decision]
    antecedent_indices: Tensor
    types: Optional[dict[Span, Votes]]
    loss: Optional[Tensor]
    zeros: Optional[list[Zero]] = None  # None if the model does not look for them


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
        schemes: Schemes,
        partial_weight: float = 1.0,
        regularizer: Optional[RegularizerApplicator] = None,
    ) -> None:
        super().__init__(vocab, regularizer)
        if not objectives:
            raise CorefZooError(
                "The model has no objectives. Add one, such as marginal_likelihood."
            )
        self.language, self.languages = language_of(vocab), languages_of(vocab)
        self.decoder = decoder
        self.calibration = Calibration()
        self.needs_mentions, self.max_width = needs_mentions, max_width
        self.objectives = self._active = objectives
        self.mixed_precision = mixed_precision
        self.schemes, self._partial_weight = schemes, partial_weight
        self.metrics = CorefMetrics(match, singletons)
        self.zero_linker: Optional[ZeroLinker] = None
        self._cuts: Counter[str] = Counter()

    def add_zero_linker(self, linker: ZeroLinker) -> None:
        if unknown := set(linker.schemes or ()) - set(self.schemes.names):
            raise CorefZooError(
                f"The zero_linker names the scheme {min(unknown)!r}, which the model lacks. "
                f"Choose among {', '.join(self.schemes.names)}."
            )
        self.zero_linker = linker

    def link(
        self, text: TextFieldTensors, passage: Passage, given: Optional[tuple[Mention, ...]]
    ) -> tuple[Context, Links]:
        """The link table of one document. `text` is a batch of that document alone."""
        raise NotImplementedError

    def encode_ahead(self, instances: Sequence[Instance], ahead: EncodedAhead) -> None:
        """Encodes these indexed documents together, as far as that is quicker than one by one."""
        raise NotImplementedError

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def reduced_precision(self) -> AbstractContextManager[Any]:
        """bfloat16, on a GPU that has it."""
        is_on = self.mixed_precision and self.device.type == "cuda"
        if is_on and torch.cuda.is_bf16_supported(including_emulation=False):
            return torch.autocast("cuda", torch.bfloat16)
        return nullcontext()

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
        """Given gold, the `loss`. Outside training, lists with an item for each document: its
        `clusters` and `zeros`, and the `decisions`, `antecedent_indices` and `types` of its kept
        mentions."""
        outcomes = []
        for index, (one_passage, one_gold) in enumerate(zip(passage, gold, strict=True)):
            one_text = select(text, slice(index, index + 1), slice(len(one_passage)))
            outcomes.append(self._document(one_text, one_passage, one_gold))
        losses = [outcome.loss for outcome in outcomes if outcome.loss is not None]
        if self.training and (is_distributed() or not losses):
            # Processes wait for a gradient of every weight, even one that this batch did not use.
            weights = [weight.flatten()[0] for weight in self.parameters() if weight.requires_grad]
            losses = [sum(losses, 0 * torch.stack(weights).sum())]
        output: dict[str, Any] = {"loss": torch.stack(losses).mean()} if losses else {}
        if not self.training:
            output["clusters"] = [clusters_of(outcome.decisions) for outcome in outcomes]
            for name in ("decisions", "antecedent_indices", "types", "zeros"):
                output[name] = [getattr(outcome, name) for outcome in outcomes]
        return output

    def _document(self, text: TextFieldTensors, passage: Passage, gold: Optional[Gold]) -> _Outcome:
        given = passage.given
        if given is None and self.needs_mentions and gold is not None:
            given = gold.mentions
        if not len(passage):
            indices = torch.zeros(0, 0, dtype=torch.long, device=self.device)
            is_scored = gold is not None and not self.training  # then every batch needs a loss
            return _Outcome([], indices, None, indices.sum().float() if is_scored else None)
        with self.reduced_precision():
            context, links = self.link(text, passage, given)
        decisions = [] if self.training else self._decide(context, links)
        types = None if self.training else _type_votes(context, links)
        zeros = None
        if not self.training and (linker := self._zero_linker_for(context, links)):
            with self.reduced_precision():
                zeros = decide_zeros(linker, context, links.mentions, decisions)
        if not self.training and self._drops_rivals(context, links):
            probabilities = links.mentions.scores.double().sigmoid().tolist()
            decisions, zeros = without_rivals(passage, decisions, probabilities, zeros)
        loss = None if gold is None else self._learn(context, links, decisions, zeros, gold)
        return _Outcome(decisions, links.candidates.indices, types, loss, zeros)

    def _drops_rivals(self, context: Context, links: Links) -> bool:
        scheme = self.schemes.follow(context.passage)
        both_stay = links.proposals.given or (scheme is not None and scheme.nests_mentions)
        return self.decoder.drop_rivals and not both_stay

    def _zero_linker_for(self, context: Context, links: Links) -> Optional[ZeroLinker]:
        """None if the document's scheme marks no zeros, or if its mentions are given."""
        linker, scheme = self.zero_linker, self.schemes.follow(context.passage)
        if linker is None or links.proposals.given:
            return None
        is_marked = linker.schemes is None or (scheme is not None and scheme.name in linker.schemes)
        return linker if is_marked else None

    def _decide(self, context: Context, links: Links) -> list[Decision]:
        decisions = self.decoder(context, links)
        if not self.schemes.has_singletons(context.passage):
            return decisions
        is_mention = (links.mentions.scores.sigmoid() > _SINGLETON_PROBABILITY).tolist()
        return [
            decision._replace(stands_alone=True) if stands_alone else decision
            for decision, stands_alone in zip(decisions, is_mention, strict=True)
        ]

    def _learn(
        self,
        context: Context,
        links: Links,
        decisions: list[Decision],
        zeros: Optional[list[Zero]],
        gold: Gold,
    ) -> Tensor:
        """The loss. Outside training, the document is also scored."""
        if gold.document.pairs:
            links, targets = labelled_part(links, gold.document.pairs, context)
        else:
            targets = targets_for(links, gold, context)
        if self.training:
            self._count_cuts(context, gold)
        else:
            has_singletons = self.needs_mentions or self.decoder.singletons
            has_singletons = has_singletons or self.schemes.has_singletons(context.passage)
            self.metrics.add(gold, links, targets, decisions, has_singletons, zeros)
        losses = [
            objective.weight * objective(links, targets) for objective in self._active.values()
        ]
        # Other formats, and variants of a document, have no zeros because they cannot hold them.
        if gold.document.format == "corefud" and (linker := self._zero_linker_for(context, links)):
            with self.reduced_precision():
                losses.append(zero_loss(linker, context, links.mentions, gold))
        return torch.stack(losses).sum() * (self._partial_weight if gold.document.pairs else 1)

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
        last = self.metrics.last
        self.calibration.fit(last.link_odds, last.link_is_right)
        if self.zero_linker is not None:
            self.zero_linker.calibration.fit(last.zero_odds, last.zero_is_right)

    @classmethod
    def _load(cls, config: Params, serialization_dir: Any, *args: Any, **kwargs: Any) -> Model:
        check_manifest(serialization_dir)
        return super()._load(config, serialization_dir, *args, **kwargs).eval()


def _type_votes(context: Context, links: Links) -> Optional[dict[Span, Votes]]:
    if links.types is None:
        return None
    spans, rows = context.passage_spans(links.mentions.spans), links.types.softmax(dim=1).tolist()
    return {span: dict(zip(TYPES, row, strict=True)) for span, row in zip(spans, rows, strict=True)}
