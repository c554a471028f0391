import logging

import pytest

from coref_zoo.document import Document
from coref_zoo.inference import parts
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.resolver import Resolver
from tests.rules.stories import NaiveLinker, chains

RAIN = " The rain fell on the long road." * 40 + " "


@pytest.fixture(autouse=True)
def _small_books(monkeypatch):
    monkeypatch.setattr(parts, "LONG", 600)
    monkeypatch.setattr(parts, "PART", 400)


def cast(chapters, names, language="en"):
    """Each chain's distinct names."""
    found = chains((RAIN + "\n\n").join(chapters) + RAIN, NaiveLinker(names, language))
    return sorted(sorted(set(chain) & set(names)) for chain in found if set(chain) & set(names))


def test_a_character_is_one_entity_under_every_alias_and_a_family_is_several():
    chapters = [
        "Then Ida Lund came, and she sang. Then Tom Lund came, and he sat.",
        "Now Mrs. Lund scolded Miss Lund. So Mrs. Lund left.",
        "Then Ida wept, and she hid. But Tom laughed, and he ran.",
        '"Are you ill, Miss Lund?" said Tom.\n\n"No," said Ida.',
        '"Will you sing, Miss Lund?" said Tom.\n\n"Yes," said Ida.',
        "At last Mr. Lund came. Then Mrs. Lund kissed Ida Lund. So Mrs. Lund kissed Ida again.",
    ]
    names = ["Ida Lund", "Tom Lund", "Mrs. Lund", "Miss Lund", "Mr. Lund", "Ida", "Tom"]
    assert cast(chapters, names) == [
        ["Ida", "Ida Lund", "Miss Lund"],
        ["Mr. Lund", "Tom", "Tom Lund"],
        ["Mrs. Lund"],
    ]


def test_a_surname_does_not_join_two_who_bear_it():
    chapters = ["Then Al Roe came. Then Roe sat.", "Then Ed Roe came. Then Roe sat."] * 2
    found = chains(RAIN.join(chapters), NaiveLinker(["Al Roe", "Ed Roe", "Roe"]))
    assert found == [["Al Roe", "Roe"] * 2, ["Ed Roe", "Roe"] * 2]


@pytest.mark.parametrize(
    ("chapter", "name", "sizes"),
    [
        ("So the captain came, and the captain sat.", "the captain", [4]),
        ("So the man came, and he sat.", "the man", [2, 2]),
        ("So a man came, and a man sat.", "a man", [2, 2]),
        ("So the Doctor came.", "the Doctor", [2]),
        ("So this lease ran, and this lease grew.", "this lease", [4]),
        ("They wrote to NASA.", "NASA", [2]),
    ],
)
def test_a_steady_description_goes_on_in_a_later_part(chapter, name, sizes):
    found = chains(chapter + RAIN * 3 + chapter, NaiveLinker([name]))
    assert [len(chain) for chain in found] == sizes


class PairLinker(NaiveLinker):
    """Links only the given pairs of words, the second to the latest first, and equal names."""

    def __init__(self, names, pairs=()):
        super().__init__(names)
        self.pairs = dict(pairs)

    def _decide(self, words):
        found, latest = super()._decide(words), {}
        for place, decision in enumerate(found[0]):
            text = " ".join(words[decision.span[0] : decision.span[1] + 1])
            antecedent = latest.get(self.pairs.get(text)) or latest.get(text)
            found[0][place] = decision._replace(antecedent=antecedent)
            latest[text] = decision.span
        return found


@pytest.mark.parametrize(
    ("text", "size"), [("So we sat, and we ate.", 4), ('Then "so we sat, and we ate."', 2)]
)
def test_the_authors_we_goes_on_but_not_a_quoted_one(text, size):
    assert len(chains(text + RAIN * 3 + text, PairLinker(["we"]))[0]) == size


def test_a_description_goes_on_only_with_the_same_owner():
    class Owners(PairLinker):
        def _decide(self, words):
            decisions, types = super()._decide(words)
            for place, one in enumerate(decisions[:]):
                if words[one.span[0]] == "her":
                    own = one._replace(antecedent=decisions[place - 1].span)
                    decisions[place] = own
                    decisions.append(Decision((one.span[0], one.span[0] + 1), None, 2.0, False))
            return sorted(decisions), types

    chapters = [f"Then {name} met her mother." for name in ("Ida", "Eva", "Ida")]
    result = Resolver(Owners(["Ida", "Eva"])).predict((RAIN * 2).join(chapters))
    mothers = [one.chars[0] for one in result.mentions if one.text == "her mother"]
    assert mothers == [result.text.index("her mother"), result.text.rindex("her mother")]


@pytest.mark.parametrize(
    ("one", "other"), [("John Roe", "Jack Roe"), ("Elizabeth Roe", "Lizzy"), ("Dr. Roe", "Roe")]
)
def test_a_nickname_that_the_model_links_is_the_same_character(one, other):
    text = (RAIN * 2).join([f"Then {one} came. So {other} sat.", f"Then {other} left.", ""])
    assert chains(text, PairLinker([one, other], {other: one})) == [[one, other, other]]


def test_an_epithet_is_a_name_and_does_not_follow_a_wrong_link():
    names = ["Kemp", "the Invisible Man"]
    text = (RAIN * 2).join(["Then Kemp came. So the Invisible Man sat."] * 3)
    assert chains(text, PairLinker(names, {names[1]: names[0]})) == [[name] * 3 for name in names]


def test_initials_join_the_only_name_that_they_can_stand_for():
    class Things(PairLinker):
        def _decide(self, words):
            decisions, types = super()._decide(words)
            return decisions, {span: {"organization": 1.0} for span in types}

    names = ["Arts Council Asia", "ACA", "Atlantic Cod Association"]
    chapters = [f"They wrote to {name} today." for name in names]
    assert chains((RAIN * 2).join(chapters[:2]), Things(names)) == [names[:2]]
    assert chains((RAIN * 2).join(chapters), Things(names)) == []


@pytest.mark.parametrize(
    ("one", "other", "are_two"),
    [
        ("Halsey", "Thomas", True),
        ("Mr. Roe", "Mr. Hale", True),
        ("Mr. Roe", "Mrs. Roe", True),
        ("Ida Roe", "Eva Roe", True),
        ("Ida Roe", "Mrs. Hale", True),
        ("Mrs. Roe", "Ida", False),
        ("Robert Roe", "Bob", False),
        ("Ida Roe", "Mrs. Roe", False),
    ],
)
def test_a_short_text_parts_only_names_that_cannot_be_one_persons(one, other, are_two):
    text = f"Then {one} came. " * 3 + f"So {other} sat. " * 2
    found = chains(text, PairLinker([one, other], {other: one}))
    assert found == ([[one] * 3, [other] * 2] if are_two else [[one] * 3 + [other] * 2])


def test_a_name_that_is_given_once_may_be_another_name_of_the_same_person():
    text = "Then Ida Roe came. She was born Ida Holm. So Ida Roe sat."
    linker = PairLinker(["Ida Roe", "Ida Holm"], {"Ida Holm": "Ida Roe"})
    assert chains(text, linker) == [["Ida Roe", "Ida Holm", "Ida Roe"]]


@pytest.mark.parametrize(
    ("opening", "count"),
    [
        ("Ida Roe, also known as Moth, came.", 1),
        ("Ida Roe (Moth) came.", 1),
        ("Ida Roe came. Then Moth came.", 2),
        ("Ida Roe came. A boy, known as Moth, came.", 2),
    ],
)
def test_a_name_that_the_text_introduces_as_another_stays_linked(opening, count):
    text = f"{opening} So Moth sat. Then Ida Roe ate. Then Ida Roe left."
    assert len(chains(text, PairLinker(["Ida Roe", "Moth"], {"Moth": "Ida Roe"}))) == count


def test_two_titles_are_two_people():
    chapters = ["Then Captain Roe came. Then General Roe sat."] * 3
    assert cast(chapters, ["Captain Roe", "General Roe"]) == [["Captain Roe"], ["General Roe"]]


def test_russian_names_are_grouped_in_every_case():
    chapters = [
        "Вошёл Олег Тихонов.",
        "Все ждали Олега.",
        "Письмо отдали Тихонову.",
        "Пришла Вера.",
    ]
    names = ["Олег Тихонов", "Олега", "Тихонову", "Вера"]
    assert cast(chapters, names, "ru") == [["Олег Тихонов", "Олега", "Тихонову"]]


@pytest.mark.parametrize("opening", ["On Sunday", "But last Friday", "In March", "At Oak Hall"])
@pytest.mark.parametrize("name", ["Ida", "Mrs. Lund"])
def test_a_time_or_a_place_is_no_part_of_the_name_after_it(opening, name):
    text = RAIN.join([f"Then {name} came.", f"{opening} {name} left.", f"So {name} wept.", ""])
    assert chains(text, NaiveLinker([name])) == [[name] * 3]


def test_the_narrator_is_the_one_who_is_only_called():
    chapter = 'I sat and I ate and I read and I slept. "Get up, Kit," said Bob. I rose and I ran. '
    found = chains(RAIN.join([chapter * 3] * 4), NaiveLinker(["Kit", "Bob"]))
    assert sorted(sorted(set(chain)) for chain in found) == [["Bob"], ["I", "Kit"]]


def test_a_speaker_is_one_entity_through_a_long_conversation():
    sentences = [["I", "see", "it", "now", "."]] * 300
    inputs = {"sentences": sentences, "speakers": ["a", "b", "c"] * 100}
    result = Resolver(NaiveLinker([])).predict(inputs)
    assert [[start // 5 % 3 for start, _ in c] for c in result.clusters] == [
        [n] * 100 for n in range(3)
    ]


def test_the_model_never_sees_more_than_a_part_and_a_chain_crosses_the_cuts(caplog):
    linker = NaiveLinker(["Ida"])
    with caplog.at_level(logging.INFO, "coref_zoo"):
        result = Resolver(linker, details=True).predict("Then Ida came." + " So she sat." * 600)
    assert max(linker.lengths) < 620 < 2400 < sum(linker.lengths)
    assert [entity.count for entity in result.entities] == [601]
    assert "of 2,404 words" in caplog.text
    answer = result.to_json()
    second = answer["antecedent_indices"][1][answer["predicted_antecedents"][1]]
    assert answer["top_spans"][second] == [1, 1]


@pytest.mark.parametrize("sentence", [1, 7, 350, 5000])
def test_parts_cover_a_document_once(sentence):
    document = Document.from_words([["a"] * sentence] * (5000 // sentence))
    found = parts.parts_of(document)
    own = [token for part in found for token in part]
    assert own == list(range(len(document.tokens)))
    for part in found:
        assert 0 < len(parts.excerpt(document, part.start, part.stop).tokens) <= 1200


def test_a_part_that_fails_costs_only_its_book():
    class Failing(NaiveLinker):
        def link(self, requests):
            for linked in super().link(requests):
                yield MemoryError() if self.lengths[-1] > 100 else linked

    found = Resolver(Failing(["Ida"])).pipe([RAIN * 3, "Ida ran. She sat."], errors="yield")
    assert isinstance(next(found), MemoryError) and len(next(found).clusters) == 1
