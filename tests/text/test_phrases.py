from dataclasses import replace

import pytest

from coref_zoo.document import Document, Token
from coref_zoo.text.phrases import noun_phrases


def phrases(*sentences):
    """A word is `text/class/parent/relation`."""
    rows = [[word.split("/") for word in sentence.split()] for sentence in sentences]
    tokens = tuple(
        Token(text, upos=upos, parent=int(parent), deprel=relation)
        for row in rows
        for text, upos, parent, relation in row
    )
    document = Document.from_words([[word[0] for word in row] for row in rows])
    spans = noun_phrases(replace(document, tokens=tokens))
    return {" ".join(document.words[start : end + 1]) for start, end in spans}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "keys/NOUN/0/root to/ADP/5/case the/DET/5/det garden/NOUN/5/compound gate/NOUN/1/nmod",
            {"keys to the garden gate", "the garden gate"},
        ),
        ("Ida/PROPN/0/root and/CCONJ/3/cc Tom/PROPN/1/conj", {"Ida", "Tom", "Ida and Tom"}),
        (
            "She/PRON/5/nsubj is/AUX/5/cop still/ADV/5/advmod a/DET/5/det vet/NOUN/0/root",
            {"She", "a vet"},
        ),
        (
            "Oslo/PROPN/0/root (/PUNCT/3/punct NO/PROPN/1/appos )/PUNCT/3/punct ./PUNCT/1/punct",
            {"Oslo", "NO", "Oslo ( NO )"},
        ),
        ("one/NOUN/2/nmod loop/NOUN/1/nmod", {"one loop"}),
    ],
)
def test_phrases_follow_the_tree(sentence, expected):
    assert phrases("Stop/VERB/0/root", sentence) == expected


def test_a_document_without_trees_has_none():
    assert noun_phrases(Document.from_words([["the", "gate"]])) == set()
