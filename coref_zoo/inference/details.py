"""The further keys of allennlp-models' coreference predictor."""

from typing import Any

from coref_zoo.inference.linker import Linked
from coref_zoo.rules import Link


def details_of(links: list[Link], linked: Linked) -> dict[str, Any]:
    """A span's candidates are the model's. If a rule chose another, every row gets one more."""
    index_of = {link.span: index for index, link in enumerate(links)}
    spans = [decision.span for decision in linked.decisions]
    candidates = dict(zip(spans, linked.antecedent_indices.tolist(), strict=True))
    width = linked.antecedent_indices.shape[1]
    # A span's own index fills the place of a candidate that it lacks.
    rows = [
        [index_of.get(spans[column], index) for column in candidates[link.span]]
        if link.span in candidates
        else [index] * width
        for index, link in enumerate(links)
    ]
    chosen = [(index_of[link.antecedent or link.span], link.antecedent) for link in links]
    pairs = list(zip(chosen, rows, strict=True))
    if any(antecedent and index not in row for (index, antecedent), row in pairs):
        for (index, _), row in pairs:
            row.append(index)
    return {
        "top_spans": [list(link.span) for link in links],
        "antecedent_indices": rows,
        "predicted_antecedents": [
            row.index(index) if antecedent else -1 for (index, antecedent), row in pairs
        ],
    }
