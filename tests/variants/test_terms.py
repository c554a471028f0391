"""A defined term takes the place of a name's later mentions, and the chains stay true."""

import random
import re
from dataclasses import replace

import pytest

from coref_zoo.lang import get_language
from coref_zoo.variants.terms import with_defined_terms
from tests.variants.helpers import document, mentions

EN, RU = get_language("en"), get_language("ru")


def variants(original, language=EN):
    return [with_defined_terms(original, language, random.Random(seed)) for seed in range(40)]


def with_tags(original, tags):
    tokens = (
        replace(one, upos=tag) for one, tag in zip(original.tokens, tags.split(), strict=True)
    )
    return replace(original, tokens=tuple(tokens))


def test_each_name_gets_its_own_term_and_keeps_its_pronouns():
    original = document(
        "Today Norvik Steel sued Ada Lund . | The firm says that Lund took its plans .",
        [(1, 2), (7, 8), (13, 13)],
        [(4, 5), (11, 11)],
    )
    for found in variants(original):
        (firm, firms_term, pronoun), (woman, womans_term) = mentions(found)
        assert (firm, pronoun, woman) == ("Norvik Steel", "its", "Ada Lund")
        first, second = firms_term.split()[-1], womans_term.split()[-1]
        assert first != second and firms_term[0].isupper()
        text = " ".join(found.words)
        assert re.match(rf"Today Norvik Steel .*{first}.* sued Ada Lund .*{second}[^,]* \. ", text)
    texts = [" ".join(found.words) for found in variants(original)]
    assert any(re.search(r'Steel \( the " (\w+) " \) sued .* The \1 says', one) for one in texts)
    assert any(re.search(r"Steel , also known as (\w+) , sued .* \1 says", one) for one in texts)


def test_a_russian_term_has_the_gender_of_the_name_and_the_case_of_the_later_mention():
    original = document(
        "Вчера суд оштрафовал Ольгу Тихонову . | Коллеги гордятся Тихоновой .", [(3, 4), (8, 8)]
    )
    for found in variants(original, RU):
        ((name, term),) = mentions(found)
        (defined,) = set(found.words) & set(RU.invented_names.terms["Fem"])
        assert name == "Ольгу Тихонову" and term in (f"{defined[:-1]}ой", f"{defined[:-1]}ей")


@pytest.mark.parametrize(
    "original",
    [
        document("We rang Lund . | He came .", [(2, 2), (4, 4)]),
        document("Water froze . | The ice held .", [(0, 0), (3, 4)]),
        document("We met the mayor of Oslo . | Oslo slept .", [(2, 5)], [(5, 5), (7, 7)]),
        with_tags(
            document("We left Oslo . | The Oslo team stayed .", [(2, 2), (5, 5)]),
            "PRON VERB PROPN PUNCT DET PROPN NOUN VERB PUNCT",
        ),
    ],
    ids=["only pronouns follow", "no name", "two mentions end together", "a modifier"],
)
def test_no_term_is_defined_where_it_would_mislead(original):
    assert set(variants(original)) == {None}
