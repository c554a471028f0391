"""The paper's mention detection subtask: a span is detected if its mention score is above 0."""

from typing import NamedTuple

import torch
from allennlp.data import Batch

import coref_zoo.plugin  # noqa: F401
from coref_zoo import corpora
from coref_zoo.document import Document, Span
from coref_zoo.models.loading import open_archive
from experiments.runs import Run, table


class GoldMention(NamedTuple):
    words: tuple[str, ...]
    is_detected: bool


def _words(document: Document, span: Span) -> tuple[str, ...]:
    return tuple(word.lower() for word in document.words[span[0] : span[1] + 1])


@torch.no_grad()
def detect(run: Run, data: str) -> list[GoldMention]:
    archive = open_archive(run.model, "cpu")
    model, mentions = archive.model, []
    for instance in archive.validation_dataset_reader.read(data):
        batch = Batch([instance])
        batch.index_instances(model.vocab)
        inputs = batch.as_tensor_dict()
        context, proposals = model.score_spans(inputs["text"], inputs["passage"][0], None)
        detected, gold = (
            set(context.passage_spans(proposals.spans[proposals.scores > 0])),
            inputs["gold"][0],
        )
        mentions += [GoldMention(_words(gold.document, s), s in detected) for s in gold.chain_of]
    return mentions


def seen_and_unseen(found: dict[str, list[GoldMention]], training_data: str) -> str:
    """A mention is seen if its words, lower-cased, are a mention in the training data."""
    seen = {
        _words(document, span)
        for document in corpora.read(training_data)
        for cluster in document.clusters()
        for span in cluster
    }
    rows = []
    for name, mentions in found.items():
        groups = (
            [m.is_detected for m in mentions if (m.words in seen) == kind] for kind in (True, False)
        )
        rows.append([name, *(f"{sum(group):,} of {len(group):,}" for group in groups)])
    return table(["Dev mentions detected", "Seen in training", "Unseen"], rows)
