"""A conversation whose turns are added one at a time."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coref_zoo import CorefZooError
from coref_zoo.inference.resolver import Resolver
from tests.inference.test_zeros import VerbsLinker
from tests.rules.stories import NaiveLinker

NAMES = ["Eva Holm", "Tom Holm", "Ms. Holm", "Holm", "Eva", "Ida", "Sam", "the CFO"]


def new_chat(linker=None, prefix="c", markup=None, **options):
    resolver = Resolver(linker or NaiveLinker(NAMES, log_odds=6.0), **options)
    return resolver.conversation(prefix=prefix, markup=markup)


def ids(turn):
    return {mention.text: turn.entities[mention.cluster].id for mention in turn.mentions}


def talk_of_nothing(chat):
    """For longer than the model looks back."""
    chat.add(None, "It rained all day. " * 60)


def test_a_turns_result_is_for_its_own_text_and_knows_the_earlier_turns():
    chat = new_chat(edit_threshold=0)
    eva = ids(chat.add("Ida", "We met Eva Holm."))["Eva Holm"]
    turn = chat.add(None, "Well, she sings.")
    assert (turn.text, turn.words) == ("Well, she sings.", ["Well", ",", "she", "sings", "."])
    [mention], [entity] = turn.mentions, turn.entities
    assert (mention.chars, mention.span, mention.antecedent) == ((6, 9), (2, 2), None)
    assert (entity.id, entity.name, entity.cluster, entity.count) == (eva, "Eva Holm", 0, 1)
    assert turn.to_json()["resolved"] == "Well, Eva Holm sings."
    assert [(edit.chars, edit.cluster) for edit in turn.edits] == [((6, 9), 0)]
    assert turn.rewrite(6, 15, brackets=True) == "she [Eva Holm] sings"
    assert pickle.loads(pickle.dumps(turn)).to_json() == turn.to_json()


@pytest.mark.parametrize(
    "speakers", [("Ida", "Sam"), ("user", "assistant"), (1, 2), ("ida", "Ida")]
)
def test_each_speaker_keeps_an_id_of_their_own(speakers):
    chat = new_chat()
    first = [ids(chat.add(speaker, "I ran."))["I"] for speaker in speakers]
    assert first[0] != first[1]
    assert ids(chat.add(speakers[0], "Did you?")) == {"you": first[1]}
    for speaker, id in zip(speakers, first, strict=True):
        talk_of_nothing(chat)
        assert ids(chat.add(speaker, "I sat.")) == {"I": id}


def test_a_name_is_found_again_long_after_and_a_shared_surname_joins_nobody():
    chat = new_chat()
    ida = ids(chat.add("Ida", "I ran."))["I"]
    eva = ids(chat.add("Sam", "We met Eva Holm."))["Eva Holm"]
    tom = ids(chat.add("Sam", "We met Tom Holm."))["Tom Holm"]
    found = []
    for name in ("Ida", "Eva", "Ms. Holm", "Tom Holm", "Holm"):
        talk_of_nothing(chat)
        found.append(ids(chat.add("Sam", f"We met {name} there."))[name])
    assert found[:4] == [ida, eva, eva, tom]
    assert len({ida, eva, tom, found[4]}) == 4


def test_pronouns_carry_an_entity_on_after_its_name_is_out_of_sight():
    chat = new_chat()
    eva = ids(chat.add(None, "We met Eva Holm."))["Eva Holm"]
    for _ in range(4):
        [entity] = chat.add(None, "And she sang. " + "It rained. " * 40).entities
    assert (entity.id, entity.name) == (eva, "Eva Holm")


def test_a_fuller_name_takes_over():
    chat = new_chat()
    eva = ids(chat.add(None, "We met Eva."))["Eva"]
    chat.add(None, "We like Eva Holm.")
    talk_of_nothing(chat)
    [entity] = chat.add(None, "We saw Ms. Holm.").entities
    assert (entity.id, entity.name) == (eva, "Eva Holm")


def test_known_entities_keep_their_ids_and_chats_share_nothing():
    known = [{"id": "c1", "name": "Eva Holm", "aliases": ["the CFO"]}]
    resolver = Resolver(NaiveLinker(NAMES), known=known)
    assert ids(resolver.conversation().add("Ida", "I met the CFO.")) == {"I": "c2", "the CFO": "c1"}
    assert ids(resolver.conversation(prefix="b").add(None, "We met Ida.")) == {"Ida": "b1"}
    assert resolver.predict("We met Ida.").entities == []


def test_the_model_reads_no_more_late_than_early():
    linker = NaiveLinker(NAMES)
    chat = new_chat(linker)
    for number in range(60):
        chat.add(("Ida", "Sam")[number % 2], "Hi.")
    assert linker.lengths[59] == linker.lengths[49] > linker.lengths[9]
    chat.add("Ida", "It rained. " * 500)
    chat.add("Sam", "Hi.")
    assert linker.lengths[-1] < linker.lengths[-2] / 4


def test_a_bad_turn_changes_nothing():
    chat = new_chat()
    eva = ids(chat.add(None, "We met Eva."))["Eva"]
    for speaker, text in (("Sam", None), (["Sam"], "Hi.")):
        with pytest.raises(CorefZooError, match="of turn 2 is"):
            chat.add(speaker, text)
    assert ids(chat.add(None, "And she left.")) == {"she": eva}
    with pytest.raises(CorefZooError, match="`markup` is"):
        new_chat(markup="html")


def test_a_turn_has_its_quotations_and_leaves_code_alone():
    chat = new_chat(markup="markdown")
    chat.add("Ida", 'Sam said, "It is late."')
    [quotation] = (turn := chat.add("Sam", 'Eva said, "Go home now." `she`')).quotations
    assert (quotation.chars, turn.entities[quotation.cluster].name) == ((10, 24), "Eva")
    assert "she" not in turn.words


def test_zeros_count_in_the_turn():
    chat = new_chat(VerbsLinker())
    chat.add(None, "Vamos ya. Marta canta.")
    zeros = chat.add(None, "Vamos con Marta. Llegó hoy.").zeros
    assert [(one.before, one.cluster, one.first_zero) for one in zeros] == [(0, None, 0), (4, 0, 4)]


TEXTS = st.lists(st.sampled_from([*NAMES, "I", "you", "she", *'.":\n', "so " * 200]), max_size=6)


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from(["Ida", "Eva Holm", "A", None]), TEXTS), max_size=5))
def test_every_turn_is_a_whole_result(turns):
    chat = new_chat()
    for speaker, pieces in turns:
        turn = chat.add(speaker, " ".join(pieces))
        assert turn.to_json()["text"] == " ".join(pieces)
        assert all(turn.text[slice(*one.chars)] == one.text for one in turn.mentions)
        assert len({entity.id for entity in turn.entities} - {None}) == len(turn.clusters)
        assert [entity.count for entity in turn.entities] == list(map(len, turn.clusters))
