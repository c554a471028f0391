from dataclasses import replace

from coref_zoo.analysis import Analysis
from coref_zoo.inference.requests import Request
from coref_zoo.inference.results import result_of
from coref_zoo.lang import get_language
from coref_zoo.rules import Link
from tests.text.helpers import with_chains


def result_from(document, language, probabilities=None, types=(), **request):
    """As if a model had linked each mention of the document's chains to the one before it.

    `probabilities` are by a mention's text, and `types` by chain.
    """
    links = []
    for number, cluster in enumerate(document.clusters()):
        spans, votes = sorted(cluster), dict.fromkeys(types[number : number + 1], 1.0)
        for span, antecedent in zip(spans, [None, *spans], strict=False):
            text = " ".join(document.words[span[0] : span[1] + 1])
            links.append(Link(span, antecedent, (probabilities or {}).get(text, 0.99), True, votes))
    links.sort(key=lambda link: link.span)
    return result_of(Request(Analysis(document, get_language(language)), **request), links, {})


def marked_result(marked, language="en", speakers=(), **settings):
    """`speakers` has one for each line."""
    document = with_chains(marked, language)
    if speakers:
        lines = (document.text.count("\n", 0, token.chars[0]) for token in document.tokens)
        spoken = zip(document.tokens, lines, strict=True)
        tokens = tuple(replace(token, speaker=speakers[line]) for token, line in spoken)
        document = replace(document, tokens=tokens)
    return result_from(document, language, **settings)
