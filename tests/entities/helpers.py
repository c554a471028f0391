from dataclasses import replace

from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.requests import Request
from coref_zoo.inference.results import result_of
from tests.text.helpers import with_chains


def result_from(document, language, probabilities=None, types=(), **request):
    """As if a model had linked each mention of the document's chains to the one before it.

    `probabilities` are by a mention's text, and `types` by chain.
    """
    decisions, votes = [], {}
    for number, cluster in enumerate(document.clusters()):
        spans = sorted(cluster)
        decisions += map(Decision, spans, [None, *spans], [0.0] * len(spans), [True] * len(spans))
        votes[spans[0]] = dict.fromkeys(types[number : number + 1], 1.0)
    decisions.sort(key=lambda decision: decision.span)
    texts = (" ".join(document.words[start : end + 1]) for (start, end), *_ in decisions)
    chances = [(probabilities or {}).get(text, 0.99) for text in texts]
    linked = Linked(decisions, None, votes)
    return result_of(Request(document, **request), linked, chances, 0.0, language)


def marked_result(marked, language="en", speakers=(), **settings):
    """`speakers` has one for each line."""
    document = with_chains(marked, language)
    if speakers:
        lines = (document.text.count("\n", 0, token.chars[0]) for token in document.tokens)
        spoken = zip(document.tokens, lines, strict=True)
        tokens = tuple(replace(token, speaker=speakers[line]) for token, line in spoken)
        document = replace(document, tokens=tokens)
    return result_from(document, language, **settings)
