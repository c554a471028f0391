from benchmarks.running_chat import all_at_once, counts_of, turn_by_turn, turns_of
from coref_zoo.inference.resolver import Resolver
from tests.entities.helpers import marked_result
from tests.rules.stories import NaiveLinker


def test_both_ways_are_scored_on_the_keys_tokens():
    marked = "{1 I} ran.\nSo did {2 I}.\nBut {1 I} beat {2 you}."
    key = marked_result(marked, speakers=["Ida", "Sam", "Ida"]).document
    for way in (turn_by_turn, all_at_once):
        found = way(Resolver(NaiveLinker([])), list(turns_of(key)))
        assert counts_of(key, found).scores()["conll"] == 1
