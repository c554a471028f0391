"""Names and edits that are easy to get wrong, even where the chains are given."""

import pytest

from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.resolver import Resolver
from tests.entities.helpers import marked_result
from tests.rules.stories import NaiveLinker


@pytest.mark.parametrize("marks", ['""', "“”", "''", "()"])
def test_a_nickname_inside_a_name_is_an_alias(marks):
    name = f"Robert {marks[0]}Bobby{marks[1]} Kincaid"
    result = marked_result(f"{{1 {name}}} coaches the team. {{1 He}} is strict.")
    assert (result.entities[0].name, result.entities[0].aliases) == ("Robert Kincaid", ["Bobby"])
    assert result.resolved.endswith("team. Robert Kincaid is strict.")


def test_a_nickname_is_a_form_of_the_name_that_held_it():
    marked = '{1 Ida Berg} came. We met {1 Dr. Ida "Moth" Berg}. Then {1 Moth} left.'
    entity = marked_result(marked, types=["person"]).entities[0]
    assert (entity.name, entity.aliases) == ("Ida Berg", ["Moth"])


@pytest.mark.parametrize(
    ("marked", "name", "gender"),
    [
        ("{1 Белова} открыла кафе. {1 Белова} сама варит кофе.", "Белова", "feminine"),
        ("Вчера {1 Громова} уехала. Мы ждём {1 Громову}.", "Громова", "feminine"),
        ("Кафе открыла {1 Кузьмина}. Мы пишем {1 Кузьминой}.", "Кузьмина", "feminine"),
        ("{1 Александра} открыла кафе. {1 Александра} варит кофе.", "Александра", "feminine"),
        ("{1 Смирнова} работает врачом. {1 Смирнова} живёт в Туле.", "Смирнова", "feminine"),
        ("{1 Орлова} задержали вчера. {1 Орлова} подозревают в краже.", "Орлов", "masculine"),
        ("Мы ждали {1 Белова}. {1 Белов} опоздал.", "Белов", "masculine"),
        ("Жена {1 Белова} открыла кафе. Мы пишем {1 Белову}.", "Белов", "masculine"),
        ("{1 Белова} уволила жена. {1 Он} ушёл.", "Белов", "masculine"),
    ],
)
@pytest.mark.parametrize("types", [(), ["person"]])
def test_a_womans_name_is_not_a_mans_genitive(marked, name, gender, types):
    entity = marked_result(marked, "ru", types=types).entities[0]
    assert (entity.name, entity.gender, entity.aliases) == (name, gender, [])


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "{1 Max} wrote The Man Who Lost {1 His} Hat in May."),
        ("en", '{1 Eva} sang "{1 She} waits for rain" twice.'),
        ("en", "{1 Eva} sang. “{1 She} Waits” was a hit."),
        ("en", '{1 Max} wrote the song "Ask {1 him}."'),
        ("en", "{1 Eva} wrote *{1 She} Waits*."),
        ("en", "{1 Max} was a poet.\n\n{1 His} early life\n\nLeeds was small."),
        ("en", "{1 Max} was a poet.\n\n## What did {1 he} write?\n\nOdes"),
        ("ru", "{1 Нина} написала роман «{1 Она} ждёт»."),
        ("ru", "{1 Нина} была поэтом.\n\nКак {1 она} жила\n\nГород был мал."),
        ("en", "{1 Dave} rang. I will ask {1 him} to call {1 him}."),
        ("en", "{1 Dave} rang. {1 He} had never really liked {1 him}."),
        ("en", "{1 Dave} rang. {1 He} wants to talk to {1 him}."),
        ("en", "{1 Dave} rang. {1 He} called {1 Dave}."),
        ("en", "{1 Eva} rang. Then {1 Eva} thanked {1 her}."),
        ("ru", "{1 Иванов} позвонил Петрову. {1 Он} попросил {1 его} приехать."),
        ("ru", "{1 Нина} пришла. {1 Она} {1 ей} не верит."),
    ],
)
def test_titles_headings_and_a_subject_that_is_its_own_object_stay(language, marked):
    result = marked_result(marked, language)
    assert result.resolved == result.rewrite(brackets=True) == result.text


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("en", '{1 Max} left. Ann said "{1 He} is ill" twice.', '"Max is ill" twice.'),
        ("en", '{1 Max} left. "{1 He} is ill," Ann wrote.', '"Max is ill," Ann wrote.'),
        ("en", "{1 Max} left. {1 His} Oxford years began.", "Max's Oxford years began."),
        ("en", "{1 Max} left.\n\n- {1 He} is ill\n\nWe wait.", "- Max is ill\n\nWe wait."),
        ("en", "{1 Max} left\n{1 He} is ill\nWe wait", "Max is ill\nWe wait"),
        ("ru", "{1 Нина} ушла. «{1 Она} ждёт», — сказал Ян.", "«Нина ждёт», — сказал Ян."),
        ("en", "I rang {1 Dave} to warn {1 him}.", "to warn Dave."),
        ("en", "Those who met {1 Dave} loved {1 him}.", "loved Dave."),
        ("en", "{1 Dave} asked Ann to call {1 him}.", "to call Dave."),
        ("en", "{1 Acme} said {1 it} grew.", "said Acme grew."),
        ("ru", "{1 Олег} попросил Нину помочь {1 ему}.", "помочь Олегу."),
        ("ru", "{1 Олег} попросил помочь {1 ему}.", "помочь Олегу."),
    ],
)
def test_what_only_looks_like_those_is_replaced(language, marked, expected):
    assert marked_result(marked, language).resolved.endswith(expected)


@pytest.mark.parametrize(
    ("language", "marked", "aliases"),
    [
        ("en", "{1 Tom Lund} came. {1 Lund} sat. Then {1 Kwame} left.", ["Lund"]),
        ("en", "{1 Tom Lund} came. {1 Tom} called {1 Kwame}.", ["Tom"]),
        ("en", "{1 Tom Lund} came. Then {1 Max Lund} sat, and {1 Tom} ate.", ["Tom"]),
        ("en", '{1 Tom Lund}, also known as "{1 Moth}", came.', ["Moth"]),
        ("en", "{1 Tom Lund} came. Friends call {1 him} {1 Moth}.", ["Moth"]),
        ("en", "{1 Ida Berg}, born {1 Eva Holm}, is {1 Berg}, not {1 Holm}. {1 Ida} won.", None),
        ("en", '{1 Acme Ltd} (the "{1 Supplier}") sells.', ["Supplier"]),
        ("en", "{1 The United States of America} grew. We left {1 the U.S.} then.", ["U.S."]),
        ("ru", "Пришёл {1 Олег Громов}. Потом {1 Громов} сел, а {1 Иван} встал.", ["Громов"]),
        ("ru", "Пришёл {1 Олег Громов}, известный как {1 Иван}.", ["Иван"]),
    ],
)
def test_an_alias_is_a_form_of_the_name_or_is_introduced_as_one(language, marked, aliases):
    aliases = aliases or ["Eva Holm", "Berg", "Holm", "Ida"]
    assert marked_result(marked, language).entities[0].aliases == aliases


class Chaining(NaiveLinker):
    """Links each of the phrases to the one before it."""

    def _decide(self, words):
        starts = [(i, name) for name in self.names for i in range(len(words))]
        spans = sorted((i, i + len(n) - 1) for i, n in starts if words[i : i + len(n)] == n)
        pairs = zip(spans, [None, *spans], strict=False)
        return [Decision(span, antecedent, 2.0, False) for span, antecedent in pairs], {}


def test_without_rules_even_a_fragment_stays():
    resolver = Resolver(Chaining(["I", "you my", "me"], "en"), rules=False)
    result = resolver.predict("I can lend you my ladder and the saw. Call me.")
    assert [mention.text for mention in result.mentions] == ["I", "you my", "me"]


@pytest.mark.parametrize("fragment", ["you my", "you my ladder", "ladder and", "and the"])
def test_a_span_that_cannot_be_a_phrase_is_no_mention(fragment):
    resolver = Resolver(Chaining(["I", fragment, "me"], "en"), details=True)
    result = resolver.predict("I can lend you my ladder and the saw. Call me.")
    assert [(m.text, m.antecedent) for m in result.mentions] == [("I", None), ("me", (0, 0))]
