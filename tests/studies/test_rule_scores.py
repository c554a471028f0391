from dataclasses import replace

from benchmarks.rule_data import as_transcript
from benchmarks.rules import judged
from coref_zoo.document import Document
from coref_zoo.rules import Link


def test_a_link_is_right_within_a_gold_chain_and_a_cut_only_at_its_start():
    key = Document.from_words([list("abcdef")]).with_clusters([[(0, 0), (1, 1), (2, 2)]])
    links = [
        Link((0, 0), None, source="first"),
        Link((1, 1), (0, 0), source="inside"),
        Link((2, 2), None, source="cut"),
        Link((3, 3), (2, 2), source="outside"),
        Link((4, 4), None, source="unreported"),
    ]
    expected = {"first": True, "inside": True, "cut": False, "outside": False}
    assert dict(judged(key, links)) == expected


def test_a_transcripts_labels_join_their_speakers_chains():
    key = Document.from_words([["I", "left"], ["Why"], ["I", "hid"]])
    tokens = tuple(replace(t, speaker=who) for t, who in zip(key.tokens, "AABAA", strict=True))
    transcript = as_transcript(replace(key, tokens=tokens).with_clusters([[(0, 0), (3, 3)]]))
    chains = [[transcript.words[start] for start, _ in chain] for chain in transcript.clusters()]
    assert chains == [["A", "I", "A", "I"], ["B"]]
