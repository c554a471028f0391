"""Variants of training documents keep their chains true."""

import random
import re
from dataclasses import replace

import pytest

from coref_zoo import CorefZooError, corpora
from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.document import Token
from coref_zoo.lang import get_language
from coref_zoo.variants import variants_of
from coref_zoo.variants.genders import with_other_genders
from coref_zoo.variants.people import people_of
from coref_zoo.variants.renaming import renamed
from coref_zoo.variants.splicing import Splice, spliced
from tests.helpers import ENGLISH
from tests.variants.helpers import document, mentions

EN, RU = get_language("en"), get_language("ru")


def renamings(original, language, count=120):
    people = people_of(original, language)
    for seed in range(count):
        yield spliced(
            original, slice(None), renamed(original, people, language, random.Random(seed))
        )


MEETING = document(
    "Oscar Lund met Hugo Berg . | Lund thanked Berg . | His dog barked at Hugo .",
    [(0, 1), (6, 6), (10, 10)],
    [(3, 4), (8, 8), (14, 14)],
)


def test_mentions_move_with_their_words_and_those_outside_are_dropped():
    splices = [Splice(6, 7, ["Old", "Lund"], after=["(", "Sr.", ")"]), Splice(14, 15, ["him"])]
    found = spliced(MEETING, slice(1, 3), splices)
    assert " ".join(found.words) == "Old Lund ( Sr. ) thanked Berg . His dog barked at him ."
    assert mentions(found) == [["Old Lund", "His"], ["Berg", "him"]]
    assert found.sentence_starts == [0, 8]


def test_two_people_never_get_one_name_and_every_way_is_used():
    texts = []
    for found in renamings(MEETING, EN):
        first, second = mentions(found)
        assert first[2] == "His" and not set(first) & set(second)
        assert not {"Oscar", "Lund", "Hugo", "Berg"} & set(found.words)
        texts.append(" ".join(found.words))
    ways = {
        "relatives": r"^\w+ (\w+) met \w+ \1 ",
        "one given name": r"^(\w+) \w+[a-z] met \1 ",
        "generations": r"^(\w+ \w+) Jr\. met \1 Sr\.",
        "rulers": r"^(\w+) [IV]+ met \1 [IV]+ ",
        "capitals": r"[A-Z]{4} thanked",
    }
    assert [
        way for way, pattern in ways.items() if not any(re.search(pattern, t) for t in texts)
    ] == []
    short = EN.invented_names.short_forms["Masc"]
    assert any(f". {short.get(text.split()[0])} thanked" in text for text in texts)


def test_a_new_russian_name_takes_the_case_and_gender_of_the_old():
    original = document(
        "Вчера министр передал письмо Ольге Тихоновой . | Коллеги гордятся Ольгой Тихоновой .",
        [(4, 5), (9, 10)],
    )
    for found in renamings(original, RU, 30):
        ((dative, instrumental),) = mentions(found)
        assert re.fullmatch(r"\w+[еи] \w+(ой|ко)", dative.lower())
        assert re.fullmatch(r"\w+(ой|ей|ью)( \w+(ой|ко))?", instrumental.lower())


@pytest.mark.parametrize(
    "original",
    [
        document("Oscar Lund left . | He rang Hugo Lund .", [(0, 1), (4, 4)]),
        document("Oscar Lund left . | He rang the Lunds .", [(0, 1), (4, 4)]),
        document("Victoria Station shut . | It was old .", [(0, 1), (4, 4)]),
        document("Oscar Lund left . | Oscar rang .", [(0, 1)], [(0, 0), (4, 4)]),
    ],
)
def test_a_doubtful_name_is_left_as_it_is(original):
    assert people_of(original, EN) == []


def test_other_genders_swaps_pronouns_nouns_and_names_by_their_tags():
    tagged = "Mrs./NNP Anna/NNP Lund/NNP gave/VBD her/PRP$ son/NN his/PRP$ mark/NN and/CC HE/PRP"
    pairs = [word.split("/") for word in f"{tagged} hugged/VBD her/PRP".split()]
    tokens = [Token(w, xpos=tag, upos="PROPN" if tag == "NNP" else "X") for w, tag in pairs]
    original = document(" ".join(word for word, _ in pairs), [(0, 2), (4, 4), (11, 11)])
    found = with_other_genders(replace(original, tokens=tuple(tokens)), EN, random.Random(0))
    title, given, *rest = found.words
    assert (title, " ".join(rest)) == ("Mr.", "Lund gave his daughter her mark and SHE hugged him")
    assert given in EN.invented_names.short_forms["Masc"] and found.chains == original.chains
    assert with_other_genders(original, EN, random.Random(0)) is None


@pytest.mark.parametrize("code", ["en", "xx"])
def test_excerpts_are_short_and_do_not_depend_on_the_other_documents(code):
    documents = list(corpora.read("sample:train"))
    every = list(variants_of(documents, "excerpts", get_language(code), 3, False))
    assert len({one.id for one in every}) == 3 * len(documents)
    assert all(1 <= len(one.sentences) <= 4 for one in every)
    assert {len(chain) > 1 for one in every for chain in one.chains} == {True}
    assert list(variants_of(documents[-1:], "excerpts", get_language(code), 3, False)) == every[-3:]


def test_a_corpus_is_read_beside_its_variants():
    data = [ENGLISH, {"path": ENGLISH, "variant": "excerpts", "copies": 2}]
    names = [gold.ingredient.name for gold, _ in CorefReader().annotated(data)]
    assert names.count("english_excerpts") == 2 * names.count("english") > 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"variant": "excerpt"},
            "Give one of contractions, defined_terms, excerpts, other_genders",
        ),
        ({"copies": 2}, "and a `variant`"),
        ({"variant": "excerpts", "copies": 0}, "above 0"),
        ({"variant": "other_genders", "path": "fixtures/formats/pairs.tsv"}, "No document"),
    ],
)
def test_a_variant_that_cannot_be_made_is_refused(settings, message):
    with pytest.raises(CorefZooError, match=message):
        list(CorefReader().annotated({"path": ENGLISH} | settings))
