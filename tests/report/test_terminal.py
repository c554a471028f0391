import re

from coref_zoo.document import Document, Mention, Node
from coref_zoo.report import chains_ansi
from tests.report.helpers import cut_from
from tests.scoring.helpers import annotated, document, with_empty_nodes, zero


def test_raw_text_keeps_its_spacing_and_chains_are_numbered_in_text_order():
    text = " Ida  fed her cat.\r\n\n\tIt slept.\n"
    story = cut_from(text, "Ida fed her cat . It slept .", [[5, (2, 3)], [2, 0]])
    expected = " [Ida]1  fed [[her]1 cat]2.\n\n\t[It]2 slept.\n"
    assert chains_ansi(story, colour=False) == expected
    coloured = chains_ansi(story, colour=True)
    assert re.sub("\x1b\\[\\d+m", "", coloured) == expected
    colours = {word: code for code, word in re.findall("\x1b\\[(\\d+)m(\\w+)", coloured)}
    assert colours["Ida"] == colours["her"] != colours["cat"] == colours["It"]
    assert "fed" not in colours


def test_words_are_spaced_as_the_corpus_says():
    story = annotated(document([], "Snow fell ."), misc=[None, "SpaceAfter=No", None])
    assert chains_ansi(story, colour=False) == "Snow fell."
    assert chains_ansi(Document.from_words([]), colour=True) == ""


def test_control_characters_are_shown_and_cannot_act():
    story = cut_from("a\x1b[2J\x07 \x9b\u202e b\ud800", "a\x1b[2J b\ud800", [])
    assert chains_ansi(story, colour=True) == r"a\x1b[2J\x07 \x9b\u202e b\ud800"


def test_zeros_and_gaps():
    first, middle, last = Node(0, 0, 1), Node(1, 0, 1), Node(1, 2, 1)
    gapped = Mention(0, 2, nodes=(Node(0, 1), Node(0, 3)))
    chains = [[zero(first, 0), zero(middle, 3), zero(last, 4)], [gapped, 3]]
    story = with_empty_nodes(document(chains, "a b c | d e"), dict.fromkeys([first, middle, last]))
    assert chains_ansi(story, colour=False) == "[∅]1 [a]2 b [c]2 [∅]1 [d]2 e [∅]1"
