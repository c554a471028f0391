"""A result's edits, their probabilities, and the options of `rewrite`."""

import pickle

import pytest

from coref_zoo import CorefZooError
from coref_zoo.inference.resolver import Resolver
from tests.bulk.helpers import NamesLinker
from tests.entities.helpers import marked_result

FIRM = "{1 Ida Berg} owns {2 Acme}.\n{1 Berg} sold {2 the firm}, and {1 she} said {1 she} was glad."


def test_the_json_of_entities_and_edits():
    answer = marked_result("{1 Ada Byron} left. {1 Byron} said {1 she} was tired.").to_json()
    assert answer["entities"] == [
        {"cluster": 0, "name": "Ada Byron", "aliases": ["Byron"], "type": None}
        | {"gender": "feminine", "number": "singular", "count": 3, "id": None}
    ]
    probability = pytest.approx(0.99, abs=0.01)
    assert answer["edits"] == [
        {"chars": [27, 30], "text": "Ada Byron", "cluster": 0, "probability": probability}
    ]


def test_records_are_flat():
    result = marked_result(FIRM, passed={"id": 7, "meta": {"name": "x", "year": 2020}})
    assert len(result.to_records()) == 6
    assert result.to_records()[2] == {
        "id": 7,
        "cluster": 0,
        "text": "Berg",
        "antecedent": "Ida Berg",
        "probability": 0.99,
        "type": None,
        "start": 20,
        "end": 24,
        "first_token": 5,
        "last_token": 5,
        "name": "Ida Berg",
        "aliases": "Berg",
        "gender": "feminine",
        "number": "singular",
        "count": 4,
        "source": "model",
        "entity_id": None,
        "meta.name": "x",
        "year": 2020,
    }


def test_a_sure_link_to_a_doubtful_one_makes_a_doubtful_edit():
    marked = "We met {1 Max}. Then {1 he} fed {1 his} cow."
    result = marked_result(marked, probabilities={"he": 0.2}, edit_threshold=0.0)
    assert [edit.probability < 0.75 for edit in result.edits] == [True, True]
    assert marked_result(marked, probabilities={"he": 0.2}).edits == []


def test_a_long_run_of_sure_pronouns_keeps_its_name_to_the_end():
    marked = "{1 Ida Berg} was born in Leeds. {1 Her} father was a baker."
    marked += " {1 She} wrote a book about the sea." * 40
    result = marked_result(marked, probabilities={"Her": 0.55, "She": 0.9})
    assert result.resolved.count("Ida Berg wrote") == 40


def test_a_link_over_a_long_gap_is_doubted():
    marked = "{1 Max} left." + " The rain fell on the town." * 60 + " Then {1 he} came."
    assert marked_result(marked, probabilities={"he": 0.7}).edits == []
    assert marked_result("{1 Max} left. Then {1 he} came.", probabilities={"he": 0.7}).edits


def test_a_doubt_before_the_nearest_name_does_not_count():
    result = marked_result(
        "{1 Max Lund} sat. {1 Lund} said {1 he} won.", probabilities={"Lund": 0.2}
    )
    assert result.resolved == "Max Lund sat. Lund said Max Lund won."


def test_a_name_within_a_name_adds_its_doubt():
    marked = "{1 Eva} rang {2 {1 her} uncle}. {2 He} was out."
    assert marked_result(marked, probabilities={"her": 0.1}).edits == []


def test_an_inputs_edit_threshold_beats_the_resolvers():
    strict = Resolver(NamesLinker(), edit_threshold=1)
    assert strict.predict("Nora left. She ran.").resolved == "Nora left. She ran."
    own = strict.predict({"text": "Nora left. She ran.", "edit_threshold": 0})
    assert own.resolved == "Nora left. Nora ran."


@pytest.mark.parametrize("value", [-0.1, 1.5, "0.5", True, float("nan")])
def test_a_bad_edit_threshold(value):
    with pytest.raises(CorefZooError, match="edit_threshold .* from 0 to 1"):
        Resolver(NamesLinker(), edit_threshold=value)
    with pytest.raises(CorefZooError, match="edit_threshold .* from 0 to 1"):
        marked_result(FIRM).rewrite(edit_threshold=value)


@pytest.mark.parametrize("bounds", [(-1, 3), (0, 999), (999, None), (5, 2), (0.5, 3), ("0", 3)])
def test_a_range_outside_the_text(bounds):
    with pytest.raises(CorefZooError, match="not within the text's 66 characters"):
        marked_result(FIRM).rewrite(*bounds)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "Berg sold the firm, and Ida Berg said Ida Berg was glad."),
        ("descriptions", "Ida Berg sold Acme, and Ida Berg said Ida Berg was glad."),
        ("first_only", "Berg sold the firm, and she said she was glad."),
        ("descriptions first_only", "Ida Berg sold Acme, and she said she was glad."),
        ("brackets", "Berg sold the firm, and she [Ida Berg] said she [Ida Berg] was glad."),
        (
            "descriptions first_only brackets",
            "Berg [Ida Berg] sold the firm [Acme], and she said she was glad.",
        ),
    ],
)
def test_options(options, expected):
    assert marked_result(FIRM).rewrite(20, **dict.fromkeys(options.split(), True)) == expected


def test_first_only_starts_anew_in_each_range():
    assert marked_result(FIRM).rewrite(44, first_only=True) == "Ida Berg said she was glad."


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("en", "{1 Max} sat. {1 He}'d eaten.", "Max sat. He'd [Max] eaten."),
        ("ru", "Вот {1 столы}. Книги на {1 них}.", "Вот столы. Книги на них [столы]."),
    ],
)
def test_brackets_need_no_grammar(language, marked, expected):
    assert marked_result(marked, language).rewrite(brackets=True) == expected


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("en", "{1 Acme} grew. {1 The firm's} debt fell.", "Acme grew. Acme's debt fell."),
        ("en", "{1 Acme} is {1 the winner}.", "Acme is the winner."),
        ("en", "We met {1 Ida Berg}, {1 the founder}.", "We met Ida Berg, the founder."),
        ("en", "{1 Red Cross} ({1 RC}) grew.", "Red Cross (RC) grew."),
        ("ru", "{1 Олег Громов} ушёл. Спорят о {1 Громове}.", "… Спорят об Олеге Громове."),
        ("ru", "{1 Яндекс} вырос. Я служу в {1 этой компании}.", "… Я служу в Яндексе."),
        ("ru", "{1 Яндекс} вырос. {1 Компания} купила банк.", "… Компания купила банк."),
    ],
)
def test_descriptions(language, marked, expected):
    found = marked_result(marked, language).rewrite(descriptions=True)
    assert found.endswith(expected.removeprefix("…"))


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("I think you're right.", "Ida thinks Tom is right."),
        ("I don't have my keys.", "Ida doesn't have Ida's keys."),
        ("I sold {1 my van} as Max hates {1 it}.", "Ida sold Ida's van as Max hates Ida's van."),
        ("Do you trust me?", "Does Tom trust Ida?"),
        ("I always try, and you went.", "Ida always tries, and Tom went."),
        ("I'll call you tomorrow.", "Ida will call Tom tomorrow."),
        ("Max and I agree.", "Max and Ida agree."),
        ("We read of Charles I in a mine.", "We read of Charles I in a mine."),
        ("I hurt myself.", "I hurt myself."),
    ],
)
def test_english_speakers(said, expected):
    result = marked_result(f"{said}\nYes.", speakers=["Ida", "Tom"])
    assert result.rewrite(speakers=True) == f"{expected}\nYes."
    assert "Ida" not in result.resolved


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Я хочу чаю и иду к тебе.", "Анна хочет чаю и идёт к Борису."),
        ("Ты видел мой отчёт?", "Борис видел отчёт Анны?"),
        ("Вы спрашивали обо мне.", "Борис спрашивал об Анне."),
    ],
)
def test_russian_speakers(said, expected):
    result = marked_result(f"{said}\nДа.", "ru", speakers=["Анна", "Борис"])
    assert result.rewrite(speakers=True).replace("идет", "идёт") == f"{expected}\nДа."


def test_you_among_three_is_nobody_in_particular():
    result = marked_result("I saw you.\nYes.\nNo.", speakers=["spk_1", "Tom", "Max"])
    assert result.rewrite(speakers=True) == "spk_1 saw you.\nYes.\nNo."


@pytest.mark.parametrize(
    ("speakers", "owner", "expected"),
    [
        (["Pia", "Raj"], "My", "Pia's laptop"),
        (["Pia", "Pia"], "My", "my laptop"),
        (["A", "B"], "My", "it"),
        (["Pia", "Raj"], "Your", "Raj's laptop"),
        (["Pia", "Raj"], "Our", "it"),
    ],
)
def test_my_is_never_copied_into_another_speakers_words(speakers, owner, expected):
    result = marked_result(f"{{1 {owner} laptop}} died.\nMax can mend {{1 it}}.", speakers=speakers)
    assert result.resolved.endswith(f"mend {expected}.")


def test_a_russian_my_becomes_its_speaker():
    marked = "{1 Мой ноутбук} сломался.\nЯ починю {1 его}."
    assert marked_result(marked, "ru", ["Анна", "Борис"]).resolved.endswith("починю ноутбук Анны.")
    assert marked_result(marked, "ru", ["Анна", "Анна"]).resolved.endswith("починю мой ноутбук.")


def test_a_result_that_has_been_rewritten_can_be_pickled():
    result = marked_result("{1 Нина} ушла. {1 Она} устала.", "ru")
    assert result.rewrite() == pickle.loads(pickle.dumps(result)).rewrite() != result.text
