import pytest

from coref_zoo.text import profiles
from coref_zoo.text.analysis import analyse
from tests.text.helpers import document_of


def profile_of(phrase, **options):
    document = document_of(phrase)
    if not phrase.isascii():
        document = analyse(document, "ru")
    return profiles.profile(document, 0, len(document.tokens) - 1, **options)


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("старая лампа", "noun Fem Sing Inan 3"),
        ("Олег Громов", "name Masc Sing Anim 3"),
        ("моя", "possessive unknown Sing Anim 1"),
        ("свою", "reflexive unknown unknown unknown unknown"),
        ("которая", "relative Fem Sing unknown unknown"),
        ("She", "pronoun Fem Sing Anim 3"),
        ("the US", "name unknown unknown unknown unknown"),
    ],
)
def test_categories(phrase, expected):
    tables = ("WORD_CLASSES", "GENDERS", "NUMBERS", "ANIMACIES", "PERSONS")
    values = zip(tables, profile_of(phrase)[1:6], strict=True)
    assert " ".join(getattr(profiles, table)[value] for table, value in values) == expected


def test_a_given_head_wins():
    found = profile_of("директор школы", heads=(1, 0))
    assert (found.head, profiles.CASES[found.case]) == (1, "Gen")


@pytest.mark.parametrize("phrase", ["Олег и Нина", "Олег с Ниной", "мы с братом", "Eva and Max"])
def test_coordination_is_plural(phrase):
    found = profile_of(phrase, coordination=True)
    assert (found.coordinated, profiles.NUMBERS[found.number], found.gender) == (True, "Plur", 0)
    assert not profile_of(phrase).coordinated


@pytest.mark.parametrize(
    "phrase",
    [
        "Олег с топором",
        "старый и добрый сосед",
        "министр науки и культуры",
        "писатель и врач Чехов",
        "a box of pens and pins",
    ],
)
def test_not_coordination(phrase):
    assert not profile_of(phrase, coordination=True).coordinated
