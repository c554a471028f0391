from benchmarks.dialogue import read_scene, score_scene

UTTERANCES = [
    {
        "speakers": ["Ida"],
        "tokens": [["I", "saw", "you", "and", "us"]],
        "character_entities": [[[0, 1, "Ida"], [2, 3, "Sam"], [4, 5, "Ida", "Sam"]]],
    },
    {
        "speakers": ["Sam"],
        "tokens": [["Me", "?"], ["You", "never", "know", "Ida"]],
        "character_entities": [[[0, 1, "Sam"]], [[0, 1, "#GENERAL#"], [3, 4, "Ida"]]],
    },
]


def test_only_mentions_of_one_named_person_count():
    scene = read_scene(UTTERANCES)
    assert scene.speakers == ["Ida", "Sam", "Sam"]
    assert scene.clusters == [[(0, 0), (10, 10)], [(2, 2), (5, 5)]]
    with_others = [[(0, 0), (4, 4), (10, 10)], [(2, 2), (5, 5), (7, 7)], [(1, 1), (8, 8)]]
    assert score_scene(scene, with_others).scores()["conll"] == 1
    assert score_scene(scene, with_others[:1]).scores()["muc"]["recall"] == 0.5
