"""Known entities: how they guide the links, and come back on the entities."""

import pickle
import re
from types import MappingProxyType

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import coref_zoo
from coref_zoo import CorefZooError
from coref_zoo.inference.resolver import Resolver
from coref_zoo.integrations import spacy_component
from tests.rules.stories import NaiveLinker

IDA = {"id": "e17", "name": "Ida Berg", "aliases": ["the CFO"], "gender": "feminine"}
TOM = {"id": 0, "name": "Tom Berg", "type": "person", "gender": "masculine"}
NAMES = ["Ida Berg", "Tom Berg", "Eva Berg", "Ms. Berg", "Berg", "Ida", "Ann", "The CFO"]


def chains(inputs, known=(IDA, TOM), names=NAMES, language="en", **settings):
    result = Resolver(NaiveLinker(names, language), known=known, **settings).predict(inputs)
    return [
        (entity.id, [one.text for one in result.mentions if one.cluster == entity.cluster])
        for entity in result.entities
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ida Berg came. The CFO sat. She ate.", [("e17", ["Ida Berg", "The CFO", "She"])]),
        ("Ida Berg met Tom Berg. He sat.", [("e17", ["Ida Berg"]), (0, ["Tom Berg", "He"])]),
        ("Ida Berg met Tom Berg. She sat.", [("e17", ["Ida Berg", "She"]), (0, ["Tom Berg"])]),
        ("Then Ms. Berg left. Ann said she ran.", [("e17", ["Ms. Berg"]), (None, ["Ann", "she"])]),
        ("We saw Berg. He ran.", [(None, ["Berg", "He"])]),
        ("Tom Berg came. Then Berg ran.", [(0, ["Tom Berg", "Berg"])]),
        ("We saw Eva Berg. She ran.", [(None, ["Eva Berg", "She"])]),
    ],
)
def test_names_aliases_and_genders_guide_the_links(text, expected):
    assert chains(text) == expected


def test_another_persons_full_name_leaves_a_known_chain():
    assert chains("Ida Berg met Eva Berg. She ran.") == [
        ("e17", ["Ida Berg"]),
        (None, ["Eva Berg", "She"]),
    ]


def test_a_name_that_the_model_missed_is_added_unless_it_is_a_part_or_a_common_word():
    known = [{"id": "f", "name": "Acme"}, {"id": "b", "name": "Bill"}]
    text = "We paid the bill of Acme Foods. Then we paid Acme."
    assert chains(text, known, names=[]) == [("f", ["Acme"])]


def test_the_entity_has_what_the_user_said_and_the_texts_names():
    resolver = Resolver(NaiveLinker(NAMES), known=[IDA | {"type": "Person"}])
    result = resolver.predict("Then Ms. Berg left.")
    assert result.to_json()["entities"] == [
        {"cluster": 0, "type": "person", "count": 1, "name": "Ida Berg", "aliases": ["Ms. Berg"]}
        | {"gender": "feminine", "number": "singular", "id": "e17"}
    ]
    assert result.to_records()[0]["entity_id"] == "e17"
    assert pickle.loads(pickle.dumps(result)).entities == result.entities


def test_a_russian_name_is_found_in_any_case():
    known = [{"id": 1, "name": "Анна Петрова"}]
    found = chains("Мы видели Анну Петрову.", known, ["Анну Петрову"], "ru")
    assert found == [(1, ["Анну Петрову"])]


def test_a_speaker_is_known_by_the_label_and_two_speakers_stay_two():
    turns = [{"speaker": "Ida", "text": "I ran."}, {"speaker": "Ida Berg", "text": "I sat."}]
    assert chains({"turns": turns}) == [(None, ["Ida", "I"]), ("e17", ["Ida Berg", "I"])]
    words = {"sentences": [["I", "ran", "."]], "speakers": ["Tom_Berg"]}
    assert chains(words) == [(0, ["I"])]


def test_a_threshold_does_not_part_a_known_entity():
    found = chains("Ida Berg came. She sat. The CFO ate.", threshold=0.99)
    assert found == [("e17", ["Ida Berg", "The CFO"])]


def test_without_rules_the_links_are_the_models():
    text = "Ida Berg met Tom Berg and Tom Berg."
    assert chains(text, rules=False) == [(0, ["Ida Berg", "Tom Berg", "Tom Berg"])]


def test_an_inputs_own_list_takes_the_place_of_the_resolvers():
    text = "We saw Ida Berg."
    assert chains({"text": text, "known": [IDA | {"id": "x"}]}) == [("x", ["Ida Berg"])]
    assert chains({"text": text, "known": []}) == []
    assert chains(MappingProxyType({"text": text, "known": "yes"})) == [("e17", ["Ida Berg"])]


def test_link_keeps_the_ids():
    resolver = Resolver(NaiveLinker(NAMES), known=[IDA, TOM])
    texts = ["The CFO came.", "We saw Ida Berg.", "We saw Tom Berg."]
    linked = coref_zoo.link(resolver.pipe(texts))
    assert {one.id: len(one.clusters) for one in linked} == {"e17": 2, "0": 1}


def test_spacy_takes_them(monkeypatch):
    def load(model, device, **settings):
        return Resolver(NaiveLinker(NAMES), **settings)

    monkeypatch.setattr(spacy_component, "load", load)
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo", config={"known": [IDA]})
    assert nlp("The CFO came.").spans["coref_clusters_1"].attrs["id"] == "e17"


@pytest.mark.parametrize(
    ("known", "message"),
    [
        ("people.json", "not a list"),
        (IDA, "not a list"),
        (["Ida"], "entity 1: 'Ida' is not an object"),
        ([{"name": "Ida"}], "entity 1: `id` is missing"),
        ([IDA | {"id": True}], "`id` is True"),
        ([TOM, {"id": 1, "name": " "}], "entity 2: `name` is"),
        ([IDA | {"aliases": "Ida"}], "`aliases` is 'Ida'"),
        ([IDA | {"alias": []}], "nearest is `aliases`"),
        ([IDA | {"gender": "f"}], "masculine, feminine"),
        ([IDA | {"type": ["person"]}], "`type` is"),
        ([IDA, TOM, IDA | {"name": "A\nB"}], "entity 3: the id 'e17' is already that of"),
        ([TOM, IDA | {"id": "0"}], "already that of 'Tom Berg'"),
    ],
)
def test_a_malformed_entity_or_a_repeated_id_gets_one_line(known, message):
    for inputs, own in (("Hi.", known), ({"text": "Hi.", "known": known}, None)):
        with pytest.raises(CorefZooError, match=re.escape(message)) as raised:
            chains(inputs, own)
        assert "\n" not in str(raised.value)


PIECES = [*NAMES, "the CFO", "I", "he", "she", "said", "and", *',."', "\nIda: ", "\nTom Berg: "]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_an_id_is_on_one_entity_at_most(pieces):
    ids = [id for id, _ in chains(" ".join(pieces)) if id is not None]
    assert len(ids) == len(set(ids))
