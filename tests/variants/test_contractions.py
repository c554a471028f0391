"""Words that a corpus takes apart are put together, and its chains and zeros stay true."""

import pytest

from coref_zoo import corpora
from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.lang import get_language
from coref_zoo.variants.contractions import with_contractions

# Each row has a word's id, its text, its DEPS and its MISC.
SPANISH = """
1-2 Al _ _
1 A _ _
2 el _ Entity=(e1
3 alcalde _ Entity=e1)
4 gustó _ _
5 eso _ Entity=(e2)

1-2 Del _ _
1 De _ _
2 el _ _
3 alcalde _ Entity=(e1)
3.1 _ 5:nsubj Entity=(e3)
4 no _ _
5 quiso _ _
6-7 saberlo _ _
6 saber _ _
7 lo _ Entity=(e2)
8 ella _ Entity=(e3)
"""
ENGLISH = """
1-2 don't _ _
1 do _ _
2 n't _ _
3 go _ Entity=(e1)
"""


def read(rows, folder):
    lines = ["# newdoc id = one", "# global.Entity = eid"]
    for row in rows.strip().splitlines():
        cells = row.split()
        lines.append("\t".join([*cells[:2], *"______", *cells[2:]]) if cells else "")
    (folder / "one.conllu").write_text("\n".join(lines) + "\n\n", "utf-8")
    (document,) = corpora.read(str(folder / "one.conllu"))
    return document


@pytest.fixture
def spanish(tmp_path):
    return with_contractions(read(SPANISH, tmp_path), get_language("es"))


def test_a_mention_takes_in_the_whole_word_and_one_inside_a_word_is_dropped(spanish):
    sentences = [" ".join(spanish.words[s.start : s.stop]) for s in spanish.sentences]
    assert sentences == ["Al alcalde gustó eso", "Del alcalde no quiso saberlo ella"]
    assert spanish.clusters() == [[(0, 1), (5, 5)], [(3, 3)], [(9, 9)]]


def test_a_zero_is_still_learned_at_its_parent(spanish):
    gold = Gold(spanish)
    assert gold.chain_of_zero == {spanish.words.index("quiso"): gold.chain_of[9, 9]}


def test_what_the_tokenizer_cuts_too_stays_apart(tmp_path):
    assert with_contractions(read(ENGLISH, tmp_path), get_language("en")) is None
