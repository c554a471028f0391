from dataclasses import replace

from coref_zoo.document import Document, Mention, Token
from coref_zoo.scoring import score_document


def document(chains, text="w " * 12, id="d", **fields):
    """`chains` holds word indices, spans or mentions. A ` | ` in the text ends a sentence."""
    base = Document.from_words([sentence.split() for sentence in text.split(" | ")], id)
    return replace(base, chains=tuple(tuple(map(_mention, chain)) for chain in chains), **fields)


def _mention(item):
    if isinstance(item, Mention):
        return item
    return Mention(item, item) if isinstance(item, int) else Mention(*item)


def annotated(base, **columns):
    """The document with one list of values for each named field of its tokens."""
    rows = (
        dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)
    )
    tokens = (replace(token, **row) for token, row in zip(base.tokens, rows, strict=True))
    return replace(base, tokens=tuple(tokens))


def with_empty_nodes(base, nodes):
    """`nodes` maps each `Node` to its DEPS."""
    sentences = (
        replace(
            sentence,
            empty_nodes=tuple(
                (node.word, node.sub, Token("_", deps=deps))
                for node, deps in nodes.items()
                if node.sentence == index
            ),
        )
        for index, sentence in enumerate(base.sentences)
    )
    return replace(base, sentences=tuple(sentences), format="corefud")


def zero(node, word):
    return Mention(word, word, nodes=(node,), zero_head=node)


def scores(key, response, **settings):
    return score_document(key, response, **settings).scores()
