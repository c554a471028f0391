"""The lookup of languages, and the plain base."""

import pickle

import pytest

from coref_zoo.document import Document
from coref_zoo.lang import Language, get_language, known_languages
from tests.entities.helpers import marked_result


def test_the_base_knows_no_english():
    plain = get_language("sv")
    assert type(plain) is Language
    assert (plain.pronouns, plain.titles) == ({}, {})
    assert plain.number_of_noun("bus") is plain.gender_of_noun("man") is None
    assert not plain.words.determiners and not plain.words.possessive_endings


def test_the_base_names_by_capitals_and_makes_no_edits():
    marked = "Gestern kam {1 Ludwig van Beethoven}. Dann ging {1 Beethoven}, und {1 he} blieb."
    result = marked_result(marked, "sv")
    entity = result.entities[0]
    assert (entity.name, entity.aliases) == ("Ludwig van Beethoven", ["Beethoven"])
    assert result.rewrite(descriptions=True, brackets=True, speakers=True) == result.text


@pytest.mark.parametrize(
    ("code", "phrase", "head"),
    [
        ("en", "the old mill of Leeds", "mill"),
        ("ru", "старый дом у реки", "дом"),
        ("ru", "the old mill of Leeds", "mill"),
        ("de", "das alte Haus am Fluss", "Haus"),
        ("es", "el nuevo molino blanco de Soria", "molino"),
        ("es", "la portavoz Ana Ruiz , que llegó", "Ana"),
        ("nl", "de oude molen die daar staat", "molen"),
        ("no", "den gamle mølla i Voss", "mølla"),
    ],
)
def test_each_language_finds_its_own_heads(code, phrase, head):
    document = Document.from_words([phrase.split()])
    assert (
        document.words[get_language(code).find_head(document, 0, len(document.words) - 1)] == head
    )


@pytest.mark.parametrize(
    ("text", "is_pronoun"),
    [("It passed to Charles I", False), ("Then I", True), ("So it was I", True), ("I", True)],
)
def test_a_numeral_is_no_pronoun(text, is_pronoun):
    document = Document.from_words([text.split()])
    assert bool(get_language("en").pronoun_at(document, len(document.words) - 1)) == is_pronoun


@pytest.mark.parametrize("language", known_languages(), ids=lambda language: language.code)
def test_the_data_files_hold_only_known_values(language):
    for word, pronoun in language.pronouns.items():
        assert word.lower() == language.normalized(word)
        assert pronoun.person in ("1", "2", "3", None) and pronoun.number in ("Sing", "Plur", None)
        assert pronoun.gender in ("Masc", "Fem", "Neut", None)
    for word, title in language.titles.items():
        assert word == language.normalized(word)
        assert title.kind in ("honorific", "kin", "office")
        assert title.gender in ("Masc", "Fem", None)
        assert title.standard is None or title.standard in language.titles
    assert language.words.masculine_names.isdisjoint(language.words.feminine_names)


def test_a_language_that_has_been_used_can_be_pickled():
    english = get_language("en")
    name = english.parse_name("Dr. Ida Berg")
    assert pickle.loads(pickle.dumps(english)).parse_name("Dr. Ida Berg") == name
