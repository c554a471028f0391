"""A stand-in for a model, so that these tests need no torch."""

import json

from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked


class NamesLinker:
    """Links each `She` to the last `Nora`. It remembers the batches that it was given."""

    language, needs_mentions, genres, schemes = "en", False, (), ()

    def __init__(self):
        self.batches = []

    def link(self, requests):
        self.batches.append([request.document for request in requests])
        for request in requests:
            decisions, name = [], None
            for index, word in enumerate(request.document.words):
                if word in ("Nora", "She"):
                    antecedent = name if word == "She" else None
                    decisions.append(Decision((index, index), antecedent, 0.0, False))
                    name = (index, index) if word == "Nora" else name
            yield Linked(decisions, None, {})

    def probabilities(self, log_odds):
        return [0.75] * len(log_odds)


def lines_of(*records):
    return "".join(json.dumps(record) + "\n" for record in records)
