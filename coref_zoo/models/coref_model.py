"""The one Model. Both papers, and all else in the zoo, are configs of it.

Zhang et al. 2018, "Neural Coreference Resolution with Deep Biaffine Attention by Joint Mention
Detection and Mention Clustering", https://arxiv.org/abs/1805.04893

Kupriianova et al., "The Implementation of the Mention-Ranking Approach to Coreference Resolution
in Russian"
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.data import Instance, TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import RegularizerApplicator
from torch import Tensor, nn

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Mention
from coref_zoo.models.initializing import ModelInitializer
from coref_zoo.models.linking_model import LinkingModel
from coref_zoo.modules.antecedent_scorers.base import AntecedentScorer
from coref_zoo.modules.candidate_selectors import CandidateSelector
from coref_zoo.modules.context_encoder import ContextEncoder, cut_points
from coref_zoo.modules.cropping import Crop
from coref_zoo.modules.decoders import BestAntecedent, Decoder
from coref_zoo.modules.entity_scorers import EntityScorer
from coref_zoo.modules.entity_typers import EntityTyper
from coref_zoo.modules.mention_embedders.base import MentionEmbedder
from coref_zoo.modules.mention_proposers import MentionProposer
from coref_zoo.modules.objectives import Objective
from coref_zoo.modules.pair_embedders.base import PairEmbedder, PairFeatures
from coref_zoo.modules.schemes import SchemeLayer, Schemes
from coref_zoo.modules.structures import Candidates, Context, Links, Mentions, Proposals
from coref_zoo.modules.token_embedders.encoded_ahead import EncodedAhead
from coref_zoo.modules.token_embedders.transformer import transformer_embedders
from coref_zoo.modules.zero_linkers import ZeroLinker


@Model.register("coref_zoo")
class CorefModel(LinkingModel):
    """s(i, j) = m(i) + m(j) + c(i, j), and 0 for no antecedent: Zhang et al., equation 6.

    Args:
        text_field_embedder: Gives each word an embedding. Every later size is inferred.
        mention_embedders: Their outputs, concatenated, are a span's vector.
        mention_proposer: Scores spans as m(i), and keeps some.
        candidate_selector: Chooses the earlier mentions that each may link to.
        pair_embedders: Their outputs, concatenated, are a pair's features.
        antecedent_scorer: Gives c(i, j).
        objectives: The losses, by names of your choice. They are added by their weights.
        context_layer: Reads each sentence's embeddings. Without one, the states are the embeddings.
        decoder: Makes chains of the link table. By default `best_antecedent`.
        crop: How much of a long document one training step reads.
        lexical_dropout: On the embeddings.
        dropout: On the context layer's states.
        match: When the metrics take two mentions for one: exact, partial or head.
        singletons: Whether the metrics keep or drop them. By default, kept if predicted.
        mixed_precision: Whether to run in bfloat16 on a GPU that has it.
        initializer: Sets the starting weights, as `from_model` does.
        regularizer: AllenNLP's penalties on weights.
        entity_scorer: Rescores each link by the whole entity so far.
        entity_typer: Tells people, organizations and places apart.
        schemes: Annotation schemes to keep, before those of the training data.
        default_scheme: The one to follow if an input names none. By default the first.
        language_schemes: For a language's code, the scheme that takes the default's place.
        partial_weight: Multiplies the loss of a document that labels only pairs.
        speakers_withheld: The share of training documents that is read without speakers.
        zero_linker: Finds dropped subjects, and links them.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        mention_embedders: list[Lazy[MentionEmbedder]],
        mention_proposer: Lazy[MentionProposer],
        candidate_selector: Lazy[CandidateSelector],
        pair_embedders: list[PairEmbedder],
        antecedent_scorer: Lazy[AntecedentScorer],
        objectives: dict[str, Objective],
        context_layer: Optional[Lazy[Seq2SeqEncoder]] = None,
        decoder: Optional[Decoder] = None,
        crop: Optional[Crop] = None,
        lexical_dropout: float = 0.0,
        dropout: float = 0.0,
        match: str = "exact",
        singletons: Optional[str] = None,
        mixed_precision: bool = True,
        initializer: Optional[ModelInitializer] = None,
        regularizer: Optional[RegularizerApplicator] = None,
        entity_scorer: Optional[EntityScorer] = None,
        entity_typer: Optional[Lazy[EntityTyper]] = None,
        schemes: Optional[list[Any]] = None,
        default_scheme: Optional[str] = None,
        language_schemes: Optional[dict[str, str]] = None,
        partial_weight: float = 1.0,
        speakers_withheld: float = 0.0,
        zero_linker: Optional[Lazy[ZeroLinker]] = None,
    ) -> None:
        width = text_field_embedder.get_output_dim()
        layer = context_layer and context_layer.construct(input_size=width, input_dim=width)
        encoder = ContextEncoder(text_field_embedder, layer, lexical_dropout, dropout)
        sizes = {"embedding_dim": encoder.embedding_dim, "state_dim": encoder.state_dim}
        embedders = [embedder.construct(**sizes) for embedder in mention_embedders]
        proposer = mention_proposer.construct(embedders=embedders)
        super().__init__(
            vocab,
            decoder=decoder or BestAntecedent(),
            objectives=objectives,
            needs_mentions=proposer.needs_mentions,
            max_width=proposer.max_width,
            match=match,
            singletons=singletons,
            mixed_precision=mixed_precision,
            schemes=Schemes(vocab, schemes or (), default_scheme, language_schemes),
            partial_weight=partial_weight,
            regularizer=regularizer,
        )
        self.encoder = encoder
        self.mention_embedders = nn.ModuleList(embedders)
        self.mention_proposer = proposer
        self.pair_embedders: Any = nn.ModuleList(pair_embedders)
        mention_dim = sum(embedder.output_dim for embedder in embedders)
        self.candidate_selector = candidate_selector.construct(mention_dim=mention_dim)
        self.antecedent_scorer = antecedent_scorer.construct(
            mention_dim=mention_dim,
            feature_dim=sum(embedder.output_dim for embedder in pair_embedders),
        )
        self.scheme_layer = SchemeLayer(self.schemes, encoder.state_dim)
        self.entity_scorer = entity_scorer
        self.entity_typer = entity_typer.construct(**sizes) if entity_typer else None
        if zero_linker:
            self.add_zero_linker(zero_linker.construct(mention_dim=mention_dim, **sizes))
        self._crop, self._speakers_withheld = crop or Crop(), speakers_withheld
        if initializer is not None:
            initializer(self)

    def link(
        self, text: TextFieldTensors, passage: Passage, given: Optional[tuple[Mention, ...]]
    ) -> tuple[Context, Links]:
        context, proposals = self.score_spans(text, passage, given)
        mentions = self.embed_mentions(context, proposals, self.prune(context, proposals))
        candidates = self.candidate_selector(mentions)
        scores = self.score_links(context, mentions, candidates)
        return context, self.judge_entities(context, Links(proposals, mentions, candidates, scores))

    @torch.no_grad()
    def encode_ahead(self, instances: Sequence[Instance], ahead: EncodedAhead) -> None:
        texts = [instance["text"] for instance in instances if len(instance["text"])]
        tensors = [text.as_tensor(text.get_padding_lengths()) for text in texts]
        for key, embedder in transformer_embedders(self.encoder.embedder).items():
            with self.reduced_precision():
                embedder.encode_ahead([text[key] for text in tensors], ahead)

    def score_spans(
        self, text: TextFieldTensors, passage: Passage, given: Optional[tuple[Mention, ...]]
    ) -> tuple[Context, Proposals]:
        start, stop = 0, len(passage)
        if self.training:
            start, stop = self._crop.draw(passage, cut_points(text, passage))
            if self._speakers_withheld and random.random() < self._speakers_withheld:
                passage = passage.without_speakers
        context = self.scheme_layer(self.encoder(text, passage, start, stop))
        if given is None:
            return context, self.mention_proposer(context)
        inside = sorted({m.span for m in given if start <= m.start and m.end < stop})
        if not passage.reanalyse:
            context.heads = {mention.span: mention.heads for mention in given}
        return context, self.mention_proposer(
            context, context.tensor(inside).long().view(-1, 2) - start
        )

    def prune(self, context: Context, proposals: Proposals) -> Tensor:
        if proposals.given:
            return torch.arange(len(proposals.spans), device=proposals.spans.device)
        return self.mention_proposer.prune(context, proposals)

    def embed_mentions(self, context: Context, proposals: Proposals, kept: Tensor) -> Mentions:
        spans = proposals.spans[kept]
        vectors = torch.cat(
            [embedder(context, spans) for embedder in self.mention_embedders], dim=1
        )
        return Mentions(spans, proposals.scores.index_select(0, kept), vectors, context)

    def score_links(self, context: Context, mentions: Mentions, candidates: Candidates) -> Tensor:
        """(K, 1 + C)"""
        features = PairFeatures(self.pair_embedders, context, mentions)
        scores = self.antecedent_scorer(mentions.vectors, candidates, features).float()
        antecedents = mentions.scores.index_select(0, candidates.indices.flatten())
        scores = scores + mentions.scores[:, None] + antecedents.view_as(scores)
        if candidates.scores is not None:
            scores = scores + candidates.scores
        return nn.functional.pad(scores.masked_fill_(~candidates.mask, -torch.inf), (1, 0))

    def judge_entities(self, context: Context, links: Links) -> Links:
        if self.entity_scorer is not None:
            links = self.entity_scorer(context, links)
        if self.entity_typer is not None:
            types = self.entity_typer(context.without_scheme or context, links.mentions.spans)
            links = replace(links, types=types)
        return links
