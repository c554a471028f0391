import pytest

from coref_zoo.corpora.mixture import ingredients_of, training_mixture
from coref_zoo.corpora.overlap import Texts
from coref_zoo.corpora.schemes import Scheme
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError

STORY = (
    "The ferry didn't leave the harbour at dawn , and its captain watched the gulls over the "
    "breakwater while the passengers counted their bags and argued about the price of coffee ."
)
OTHER = "A miller sold his mill to a stranger , who paid him in salt and was never seen again ."


def document(text):
    return Document.from_words([text.split()])


def test_a_value_is_split_at_commas_unless_it_is_a_path(tmp_path):
    (odd := tmp_path / "a,b.conll").touch()
    assert [one.path for one in ingredients_of(str(odd))] == [str(odd)]
    found = ingredients_of(f"gum:train, {odd},LitBank:train,")
    assert [(one.name, one.scheme.name) for one in found] == [
        ("gum", "gum"),
        ("a_b", "own"),
        ("litbank", "litbank"),
    ]


def test_a_config_gives_weights_schemes_and_names():
    legal = {"name": "legal", "singletons": True}
    first, second = ingredients_of(
        [{"path": "x.conll", "weight": 0.5, "scheme": legal, "name": "laws"}, "gap:train"]
    )
    assert (first.name, first.weight, first.scheme) == ("laws", 0.5, Scheme("legal", True))
    assert (second.weight, second.scheme.name) == (None, "ontonotes")


def test_corpora_of_one_name_are_scored_apart():
    assert [one.name for one in ingredients_of("a/dev.conll,b/dev.conll")] == ["dev_1", "dev_2"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        *(({"path": "gum", "weight": w}, "above 0") for w in (0, -1, "2", True, float("nan"))),
        ({"path": "gum", "scheme": "gmu"}, "no scheme 'gmu'"),
        ({"path": "gum", "scheme": {"name": "My scheme"}}, "lower-case"),
        ({"path": "gum", "wieght": 1}, "wieght"),
        ({"path": "gum", "part": "half"}, "held_out or rest"),
        ("gum:dev,gum:dev", "named twice"),
        ([], "names no corpus"),
    ],
)
def test_mistakes_are_named(data, message):
    with pytest.raises(CorefZooError, match=message):
        ingredients_of(data)


def test_test_splits_are_held_out_even_if_the_run_does_not_score_them():
    mixture = training_mixture("litbank:train:3,mine.conll", ["gum:dev"])
    assert [one.path for one in mixture.held_out] == ["gum:dev", "litbank:dev:3", "litbank:test:3"]


@pytest.mark.parametrize(
    ("train", "dev", "is_checked"),
    [
        ("rucor:train", "rucor:dev", False),
        ("train.conll", "dev.conll", False),
        ("edition.conllu", "rucor:dev", True),
        ("litbank:train", "litbank:dev:3", True),
    ],
)
def test_one_corpus_is_left_to_its_own_splits(train, dev, is_checked):
    assert bool(training_mixture(train, [dev]).held_out) == is_checked


@pytest.mark.parametrize(
    ("text", "is_found"),
    [
        (STORY.upper(), True),
        (STORY.replace("didn't", "did n’t").replace(" ,", ","), True),
        (" ".join(STORY.split()[:18]), True),
        (f"{OTHER} {STORY} {OTHER}", True),
        (OTHER, False),
        (f"{' '.join(STORY.split()[:10])} {OTHER}", False),
    ],
)
def test_a_text_is_found_in_another_edition(text, is_found):
    assert (document(text) in Texts([document(STORY)])) == is_found
