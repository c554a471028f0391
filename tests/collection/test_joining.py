import random

import pytest

import coref_zoo
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.resolver import Resolver
from tests.collection.helpers import answer, groups, places
from tests.rules.stories import NaiveLinker


@pytest.mark.parametrize(
    "documents",
    [
        ("Ida Berg/she", "IDA BERG", "Berg, Ida", "Dr. Ida Berg", "Ida Berg/untyped", "ida berg"),
        ("Ida Berg", "Ida M. Berg", "Ida Marie Berg"),
        ("Renée Marsh", "Renee Marsh"),
        ("Robert Lund|Bob Lund", "Bob Lund"),
        ("Henry VIII", "King Henry VIII"),
        ("Acme/org", "The ACME/org", "Acme, Inc./org", "Acme/other"),
        ("Marks & Spencer/org", "Marks and Spencer/org"),
        ("U.S./place", "USA/place", "United States/place"),
        ("WHO/org", "WHO|World Health Organization/org", "World Health Organization/org"),
        ("U.S. Congress/org", "the United States Congress|Congress/org", "Congress/org"),
        ("these United States/place", "America/place"),
        ("Peru/place", "Peru/place", "Peru/place", "Peru/place", "Peru/org"),
        ("Пётр Иванов", "Петр Иванов", "Иванов Пётр", "Пётр Ильич Иванов"),
        ("Ida Berg; Norvik/org", "Berg; Norvik/org"),
        ("the Hatter; Kemp; Adye", "The Hatter; Kemp; Adye"),
        ("Ida Berg=p7", "the CFO=p7", "Ida Berg"),
    ],
)
def test_names_that_are_one_entity(documents):
    assert groups(*documents) == [list(range(len(documents)))]


@pytest.mark.parametrize(
    "documents",
    [
        ("Ida Berg", "Tom Berg", "Berg", "Berg", "Mrs. Berg", "Mrs. Berg", "Ida", "Ida"),
        ("Alex Berg/she", "Alex Berg/he", "Alex Berg"),
        ("John Lund/he", "Mrs. John Lund", "John Lund Jr./he"),
        ("Ida M. Berg", "Ida K. Berg", "Ida Berg"),
        ("Robert Lund", "Bob Lund", "R. Lund"),
        ("Henry VII", "Henry VIII", "Henry"),
        ("Jordan/he", "Jordan/place", "Jordan/org"),
        ("the Invisible Man", "the Invisible Man"),
        ("Senate/org", "Senate/org"),
        ("C/other", "C++/other", "C#/other"),
        ("WHO/org", "World Health Organization/org"),
        ("ACA/org", "Arts Council Asia|ACA/org", "Atlantic Cod Association|ACA/org"),
        ("Apollo 11|Apollo/other", "Apollo/other"),
        ("West Virginia|Virginia/place", "Virginia/place"),
        ("South America/place", "America/place"),
        ("Ida Berg|Tom Hale", "Tom Hale"),
        ("Tom; Anna; London/place", "Tom; Anna; London/place"),
        ("Иван Петров", "Анна Петрова", "Петров"),
        ("Ida Berg=p1", "Ida Berg=p2", "Ida Berg"),
    ],
)
def test_names_that_stay_apart(documents):
    assert groups(*documents) == [[number] for number in range(len(documents))]


def test_what_has_no_proper_name_is_left_out():
    things = ["the company/org", "Monday/other", "March 3, 2020/other", "Acme's founder"]
    things += ["the Vice President"]
    found = coref_zoo.link([answer("a", *things, "SPEAKER_01", "Customer", "President", "Oslo")])
    assert [entity.name for entity in found] == ["Oslo"]


def test_a_short_name_is_one_person_in_each_story():
    one = ["Ida Lund; Mr. Roe; Kemp", "Ida; Mr. Roe; Kemp", "Ida; Kemp; Roe"]
    other = ["Ida Hale; Adye; Mrs. Hiller", "Ida; Adye; Mrs. Hiller"]
    assert groups(one[0], other[0], one[1], other[1], one[2]) == [[0, 2, 4], [1, 3]]


def test_one_wrong_link_does_not_join_two_characters():
    chapters = ["Ida; Kemp; Adye"] * 3 + ["Ida|Eva; Kemp; Adye"] + ["Eva; Kemp; Adye"] * 3
    assert groups(*chapters) == [[0, 1, 2, 3], [4, 5, 6]]


def test_one_wrong_link_does_not_join_a_common_name_to_another():
    documents = ["Oslo|Oslo Airport/place", "Oslo Airport/place"] + ["Oslo/place"] * 6
    assert groups(*documents) == [[0, 1], [2, 3, 4, 5, 6, 7]]


def test_results_and_their_json_give_the_same_entities():
    resolver = Resolver(NaiveLinker(["Ida Berg", "Berg", "Tom Hale"]), names=True)
    texts = ["Then Ida Berg came. So she sat. Then Berg sang.", "Then Tom Hale met Ida Berg."]
    results = list(resolver.pipe(texts))
    found = coref_zoo.link(iter(results))
    assert found == coref_zoo.link(result.to_json() for result in results)
    assert found[0].to_json() == {
        "id": "e1",
        "name": "Ida Berg",
        "aliases": ["Berg"],
        "type": "person",
        "count": 4,
        "clusters": [
            {"document": "document-1", "cluster": 0},
            {"document": "document-2", "cluster": 1},
        ],
        "gender": "feminine",
        "language": "en",
    }


def test_a_new_id_is_never_that_of_a_known_entity():
    found = coref_zoo.link([answer("a", "Tom Hale", "Ida Berg=e1")])
    assert [(entity.id, entity.name) for entity in found] == [
        ("e2", "Tom Hale"),
        ("e1", "Ida Berg"),
    ]


def test_new_documents_join_earlier_entities():
    earlier = coref_zoo.link([answer("a", "Ida", "Kemp", "Adye", "Acme/org")])
    found = coref_zoo.link(
        [answer("b", "Ida Lund|Ida", "Kemp", "Adye"), answer("c", "Oslo/place", "Acme/org")],
        extend=earlier,
    )
    assert [(e.id, e.name, e.count, len(e.clusters)) for e in found] == [
        ("e1", "Ida Lund", 4, 2),
        ("e2", "Kemp", 4, 2),
        ("e3", "Adye", 4, 2),
        ("e4", "Acme", 4, 2),
        ("e5", "Oslo", 2, 1),
    ]


def test_documents_with_no_id_are_numbered_on_from_the_earlier_ones():
    earlier = coref_zoo.link([answer(None, "Tom Hale"), answer(None, "Ida Berg")])
    found = coref_zoo.link([answer(None, "Ida Berg")], extend=earlier)
    assert places(found)["e2"] == [("document-2", 0), ("document-3", 0)]


@pytest.mark.parametrize("seed", range(10))
def test_extending_moves_no_earlier_cluster_and_loses_none(seed):
    names = "Ida Berg; Ida M. Berg|Ida; Berg; Tom Berg|Berg; Mrs. Berg; Kemp; Adye; Oslo/place"
    names += "; Oslo/org; Acme Steel|Acme/org; Acme/org; Eva Lund=p1; Eva Lund=p2; Eva Lund"
    choose, entities = random.Random(seed), []
    for batch in range(4):
        answers = [answer(3 * batch + n, *choose.sample(names.split("; "), 4)) for n in range(3)]
        before, entities = places(entities), coref_zoo.link(answers, extend=entities)
        after = places(entities)
        assert all(after[id][: len(own)] == own for id, own in before.items())
        everywhere = sorted(place for own in after.values() for place in own)
        assert everywhere == [(n, cluster) for n in range(3 * batch + 3) for cluster in range(4)]
        assert all(entity.count == 2 * len(entity.clusters) for entity in entities)
        assert coref_zoo.link([], extend=entities) == entities


@pytest.mark.parametrize("results", [answer("a"), "A text.", ["A text."], [{"entities": [1]}]])
def test_what_is_no_list_of_results_is_refused(results):
    with pytest.raises(CorefZooError, match="result"):
        coref_zoo.link(results)
