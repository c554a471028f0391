"""A stand-in for a model, with the faults that the steps after a model must mend."""

import numpy as np

from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.resolver import Resolver

PRONOUNS = {"i", "me", "my", "you", "he", "she", "her", "я", "ты", "он", "она"}


class NaiveLinker:
    """Finds the given names and some pronouns. It links a pronoun to the mention before it, and a
    name to the last name with one of its words, so that it joins a whole family."""

    needs_mentions, genres, schemes = False, (), ()

    def __init__(self, names, language="en", log_odds=2.0):
        self.names = sorted((name.split() for name in names), key=len, reverse=True)
        self.language, self.log_odds = language, log_odds
        self.lengths = []

    def link(self, requests):
        for request in requests:
            self.lengths.append(len(request.document.tokens))
            decisions, types = self._decide(request.document.words)
            yield Linked(decisions, np.zeros((len(decisions), 0), dtype=int), types)

    def _decide(self, words):
        decisions, types, with_word, start = [], {}, {}, 0
        while start < len(words):
            name = next((n for n in self.names if words[start : start + len(n)] == n), [])
            span = (start, start + max(len(name), 1) - 1)
            if name:
                known = [with_word[word] for word in name if word in with_word]
                decisions.append(Decision(span, max(known, default=None), self.log_odds, False))
                with_word |= {word: span for word in name if word[-1] != "."}
                types[span] = {"person": 1.0}
            elif words[start].lower() in PRONOUNS:
                antecedent = self.antecedent(decisions)
                decisions.append(Decision(span, antecedent, self.log_odds, False))
            start = span[1] + 1
        return decisions, types

    def antecedent(self, decisions):
        return decisions[-1].span if decisions else None

    def probabilities(self, log_odds):
        return [float(1 / (1 + np.exp(-value))) for value in log_odds]


def chains(text, linker):
    result = Resolver(linker, language=linker.language).predict(text)
    return [
        [mention.text for mention in result.mentions if mention.cluster == number]
        for number in range(len(result.clusters))
    ]


def owners(text, linker, words=("I", "я", "Я")):
    """For each of those words, the first name in its chain."""
    result = Resolver(linker, language=linker.language).predict(text)
    names = {m.cluster: m.text for m in result.mentions[::-1] if m.text.lower() not in PRONOUNS}
    return [names.get(m.cluster) for m in result.mentions if m.text in words]
