"""Who each chain is."""

import time

import pytest

from coref_zoo.document import Document
from tests.entities.helpers import marked_result, result_from


def entity(marked, language="en", kind=None, **settings):
    return marked_result(marked, language, types=[kind] if kind else (), **settings).entities[0]


@pytest.mark.parametrize(
    ("mention", "kind", "name"),
    [
        ("Trade Minister Kwame Osei", "person", "Kwame Osei"),
        ("Dr. Ida Berg, a surgeon,", "person", "Ida Berg"),
        ("The firm's founder, Ida Berg,", "person", "Ida Berg"),
        ("Secretary of State Ida Berg", "person", "Ida Berg"),
        ("The young poet Ida van Berg", "person", "Ida van Berg"),
        ("Acme's Ida Berg", "person", "Ida Berg"),
        ("Ida Berg of Acme", "person", "Ida Berg"),
        ("Cartoonist Ida Berg", "person", "Ida Berg"),
        ("President Osei", "person", "Osei"),
        ("Mrs. Lund", "person", "Mrs. Lund"),
        ("Mrs. John Lund", "person", "Mrs. John Lund"),
        ("Martin Luther King Jr.", "person", "Martin Luther King Jr."),
        ("Joan of Arc", "person", "Joan of Arc"),
        ("King Henry VIII", "person", "Henry VIII"),
        ("The Prime Minister", "person", "the Prime Minister"),
        ("General Motors", "organization", "General Motors"),
        ("Toymaker Finch Brothers", "organization", "Finch Brothers"),
        ("The Dutch company Vega", "organization", "Vega"),
        ("The Bank of England", "organization", "Bank of England"),
        ("A mill that burned", "other", "the mill"),
        ("Few voters", "person", "few voters"),
    ],
)
def test_english_names(mention, kind, name):
    assert entity(f"{{1 {mention}}} came.", kind=kind).name == name


@pytest.mark.parametrize(
    ("marked", "name", "gender", "number"),
    [
        ("Ждали {1 Анну Петровну Громову}.", "Анна Петровна Громова", "feminine", "singular"),
        ("Писали {1 министру финансов Олегу Громову}.", "Олег Громов", "masculine", "singular"),
        ("Пришёл {1 глава Росстата Иван Кворк}.", "Иван Кворк", "masculine", "singular"),
        ("Я был с {1 Джоном Кворком}.", "Джон Кворк", "masculine", "singular"),
        ("Письмо от {1 А. С. Петрова}. {1 Он} ждёт.", "А. С. Петров", "masculine", "singular"),
        ("Мы ждали {1 леди Грей}. {1 Она} опоздала.", "леди Грей", "feminine", "singular"),
        ("Мы жили в {1 Нижнем Новгороде}.", "Нижний Новгород", "masculine", "singular"),
        ("Мы плыли по {1 реке Волге}.", "Волга", "feminine", "singular"),
        ("Я служил в {1 компании «Нева»}.", "компания «Нева»", "feminine", "singular"),
        ("Мы сидели у {1 окна}. {1 Оно} скрипело.", "окно", "neuter", "singular"),
        ("Мы звонили {1 Олегу и Нине}.", "Олег и Нина", None, "plural"),
        ("Вошёл {1 врач}. {1 Она} села.", "врач", "feminine", "singular"),
    ],
)
def test_russian_names_are_in_the_nominative(marked, name, gender, number):
    found = entity(marked, "ru")
    assert (found.name, found.gender, found.number) == (name, gender, number)


def test_the_fullest_name_and_its_aliases():
    found = entity("{1 Byron} left. {1 Ada Byron} said {1 she} knew {1 Ada's} aim. {1 Byron} won.")
    assert (found.name, found.aliases, found.count) == ("Ada Byron", ["Byron", "Ada"], 5)
    assert (found.gender, found.number) == ("feminine", "singular")
    found = entity("{1 NHS} staff and {1 NHS} beds are {1 the National Health Service's} cost.")
    assert (found.name, found.aliases) == ("National Health Service", ["NHS"])


def test_a_full_name_accounts_for_its_nickname():
    found = entity("{1 Elizabeth Roe} came. Then {1 Lizzy} sat, and {1 Lizzy} ate.", kind="person")
    assert (found.name, found.aliases) == ("Elizabeth Roe", ["Lizzy"])


def test_pronouns_alone_have_no_name_unless_their_speaker_is_known():
    assert entity("{1 She} sat and {1 she} ate.").name is None
    assert entity("{1 I} sold {1 my} van.").name is None
    assert entity("{1 I} sold {1 my} van.", speakers=["Ida_Berg"]).name == "Ida Berg"
    assert entity("{1 I} sold {1 my} van.", speakers=["spk_01"]).name == "spk_01"
    assert entity('Max said, "{1 I} sold {1 my} van."', speakers=["Ida"]).name is None


def test_a_name_in_the_text_beats_an_id_and_joins_a_label():
    marked = "Hello, {1 Ida}.\nHere {1 I} am, and {1 I} have {1 my} van."
    assert entity(marked, speakers=["A", "Speaker 2"]).name == "Ida"
    found = entity(marked, speakers=["A", "Ida Berg"])
    assert (found.name, found.aliases) == ("Ida Berg", ["Ida"])


def book(*chains):
    """Each chain is a dict of mentions with their counts."""
    sentences, clusters, size = [], [], 0
    for chain in chains:
        clusters.append([])
        for text, count in chain.items():
            for _ in range(count):
                sentences.append(["Then", *text.split(), "left", "."])
                clusters[-1].append((size + 1, size + len(text.split())))
                size += len(sentences[-1])
    document = Document.from_words(sentences).with_clusters(clusters)
    return result_from(document, "en", types=["person"] * len(chains))


def test_a_few_wrong_mentions_do_not_rename_a_character():
    strays = {
        "Sir Hugo Osei Vik": 1,
        "Ida Berg": 2,
        "Tom Quill Lund": 1,
        "Tom and Ida": 3,
        "she": 4,
    }
    own = {"Tom": 200, "Tom Lund": 5, "Mr. Lund": 20, "Tommy": 30, "he": 300}
    tom, ida, sailor = book(strays | own, {"Ida Berg": 9}, {"Tom": 2, "the sailor": 90}).entities
    assert (tom.name, tom.aliases) == ("Tom Lund", ["Tom", "Tommy", "Mr. Lund"])
    assert (tom.gender, ida.name, sailor.name) == ("masculine", "Ida Berg", "the sailor")


def test_time_is_linear_in_the_length_of_a_chain():
    def seconds(size):
        names = {f"Tom Lund{number}": 1 for number in range(size)}
        things = {f"the mill{number}": 1 for number in range(size)}
        start = time.process_time()
        result = book(names | {"he": size}, things | {"it": size})
        for place in range(0, len(result.text) - 100, 100):
            result.rewrite(place, place + 100, descriptions=True, first_only=True)
        return time.process_time() - start

    assert seconds(1000) < 25 * seconds(100)
