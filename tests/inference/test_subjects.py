import pytest

from coref_zoo.document import Document
from coref_zoo.inference.chains import without_rivals
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.inference.subjects import link_subjects


def clusters(first, second, log_odds=0.3, kind="person", wider=False):
    """The model kept all but the last word of `first`, and left the pronoun unlinked."""
    document = Document.from_words([first.split(), second.split()])
    start = len(first.split())
    subject = (0, start - 2)
    decisions = [
        Decision(subject, None, 5.0, False),
        Decision((start, start), None, log_odds, False),
    ]
    if wider:
        decisions.append(Decision((start, start + 1), subject, 0.5, False))
    linked = without_rivals(decisions, {subject: {kind: 1.0}})
    return clusters_of(link_subjects(document, linked).decisions)


def test_a_doubtful_pronoun_goes_to_the_subject_before():
    assert clusters("Paul stayed", "He slept") == [[(0, 0), (2, 2)]]
    assert clusters("Ivan and Petra Berg left", "They both slept") == [[(0, 3), (5, 5)]]


@pytest.mark.parametrize(
    ("first", "second", "settings"),
    [
        ("Paul stayed", "They slept", {}),
        ("Ivan and Petra left", "He slept", {}),
        ("Ivan and I left", "They slept", {}),
        ("Ivan or Petra left", "They slept", {}),
        ("Ivan and Petra left", "They slept", {"log_odds": 3.0}),
        ("Leeds and York grew", "They slept", {"kind": "place"}),
    ],
)
def test_but_not_if_the_subject_is_unlike_it_or_the_model_is_sure(first, second, settings):
    assert clusters(first, second, **settings) == []


def test_a_pronoun_within_a_linked_mention_is_left_alone():
    assert clusters("Ivan and Petra left", "They both slept", wider=True) == [[(0, 2), (4, 5)]]
