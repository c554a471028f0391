from dataclasses import replace

from benchmarks.gaps import interleaved, survivors
from coref_zoo.document import Document


def document(text, clusters):
    plain = Document.from_words([sentence.split() for sentence in text.split("|")])
    tokens = [replace(t, upos="PROPN" if t.text.istitle() else "X") for t in plain.tokens]
    return replace(plain, tokens=tuple(tokens)).with_clusters(clusters)


KEYS = [
    document("Ida left|Ida she", [[(0, 0), (2, 2), (3, 3)]]),
    document("Tom it it|he", [[(0, 0), (3, 3)], [(1, 1), (2, 2)]]),
]


def test_first_saves_half_precision_come_before_second_halves():
    sentences, origins = interleaved(KEYS)
    assert sentences == [["Ida", "left"], ["Tom", "it", "it"], ["Ida", "she"], ["he"]]
    assert [KEYS[n].words[position] for n, position in origins] == sum(sentences, [])


def test_a_chain_survives_only_if_one_cluster_has_it_on_both_sides():
    assert survivors(KEYS, []) == {True: [False], False: [False]}
    clusters = [[(0, (0, 0)), (0, (3, 3)), (1, (3, 3))], [(1, (0, 0)), (1, (1, 1))]]
    assert survivors(KEYS, clusters) == {True: [True], False: [False]}
