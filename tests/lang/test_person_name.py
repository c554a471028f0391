import pytest

from coref_zoo.lang import get_language


@pytest.mark.parametrize(
    ("code", "text", "parts"),
    [
        ("en", "Ludwig van Beethoven", (None, "ludwig", "van", "beethoven", None, None)),
        ("en", "Mayor Ida Berg", ("mayor", "ida", None, "berg", None, None)),
        ("en", "Trade Minister Adam Roe", ("minister", "adam", None, "roe", None, None)),
        ("en", 'Robert "Bobby" Kincaid', (None, "robert", None, "kincaid", "bobby", None)),
        ("en", "Martin Luther King, Jr.", (None, "martin luther", None, "king", None, "jr")),
        ("en", "Berg, Ida", (None, "ida", None, "berg", None, None)),
        ("en", "ida.berg@example.org", (None, "ida", None, "berg", None, None)),
        ("en", "Mr. King", ("mr", "", None, "king", None, None)),
        ("en", "Aunt Polly", ("aunt", "polly", None, None, None, None)),
        ("en", "King Charles I", ("king", "charles", None, None, None, "i")),
        ("en", "Van Morrison", (None, "van", None, "morrison", None, None)),
        ("en", "_", (None, "", None, None, None, None)),
        ("ru", "леди Грей", ("леди", "", None, "грей", None, None)),
        ("ru", "Громова Анна Петровна", (None, "анна петровна", None, "громова", None, None)),
        ("ru", "Пётр Ильич", (None, "петр ильич", None, None, None, None)),
        ("sv", "Major van der Berg", (None, "major", "van der", "berg", None, None)),
    ],
)
def test_the_parts_of_a_name(code, text, parts):
    name = get_language(code).parse_name(text)
    title, given = name.title and name.title.word, " ".join(name.given)
    assert (title, given, name.particle, name.surname, name.nickname, name.suffix) == parts


@pytest.mark.parametrize(
    ("code", "text", "gender"),
    [
        ("en", "Dr. Ida Berg", "Fem"),
        ("en", "Mrs. John Lund", "Fem"),
        ("en", "Dr. Rose", None),
        ("en", "Alex Roe", None),
        ("ru", "Ольге", "Fem"),
        ("ru", "Саша", None),
        ("sv", "Peter Lund", None),
    ],
)
def test_the_gender_of_a_name(code, text, gender):
    assert get_language(code).parse_name(text).gender == gender


@pytest.mark.parametrize(
    ("code", "one", "other", "expected"),
    [
        ("en", "Ludwig van Beethoven", "Beethoven", True),
        ("en", "Mayor Ida Berg", "Dr. Berg", True),
        ("en", "Ida_Berg", "Berg, Ida", True),
        ("en", "I. Berg", "Ida Berg", True),
        ("en", 'Robert "Bobby" Kincaid', "Bobby Kincaid", True),
        ("en", "Larry Lund", "Lawrence Lund", True),
        ("en", "Lizzy", "Miss Elizabeth Roe", True),
        ("en", "Larry Lund", "Lawrence Roe", False),
        ("en", "Martin", "Mrs. Martin", True),
        ("en", "Ida Smith-Jones", "Jones", True),
        ("en", "Ida Berg", "Tom Berg", False),
        ("en", "Ida Berg", "Mr. Berg", False),
        ("en", "Mrs. John Lund", "John Lund", False),
        ("en", "Tom Berg Jr.", "Tom Berg Sr.", False),
        ("en", "B", "Ida Berg", False),
        ("en", "_", "Ida Berg", False),
        ("ru", "Ольге", "Ольга Белова", True),
        ("ru", "Олег Белов", "Ольга Белова", False),
        ("ru", "Олю", "Ольга Белова", True),
        ("ru", "Лёша Белов", "Алексей Белов", True),
        ("ru", "Лёша Белов", "Александр Белов", False),
        ("ru", "Олег Белов старший", "Олег Белов младший", False),
    ],
)
def test_whether_two_names_may_be_one_person(code, one, other, expected):
    one, other = map(get_language(code).parse_name, (one, other))
    assert one.may_be_one_person(other) == other.may_be_one_person(one) == expected
