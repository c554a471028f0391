from dataclasses import replace

import pytest

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Document
from coref_zoo.entities.profile import COMPARISONS, EntityProfile
from coref_zoo.entities.types import chain_type
from coref_zoo.lang import get_language
from coref_zoo.text.analysis import analyse


def marked(text, language="en"):
    """Lines of words with [mentions], each after its `speaker| ` if it has one."""
    sentences, speakers, spans = [], [], []
    for line in text.split("\n"):
        speaker, _, words = line.rpartition("| ")
        sentences.append([word.strip("[]") for word in words.split()])
        for word in words.split():
            if word.startswith("["):
                start = len(speakers)
            if word.endswith("]"):
                spans.append((start, len(speakers)))
            speakers.append(speaker or None)
    document = Document.from_words(sentences)
    tokens = (replace(t, speaker=s) for t, s in zip(document.tokens, speakers, strict=True))
    document = replace(document, tokens=tuple(tokens))
    return analyse(document, "ru") if language == "ru" else document, spans


def traits(text, language="en"):
    document, spans = marked(text, language)
    return list(map(Analysis(document, get_language(language)).traits.read, spans))


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("We met [Mrs. Lund] .", "en", (Role.NAME, "Fem", None, "mrs", {"lund"})),
        ("We met [Mr . King 's] dog .", "en", (Role.NAME, "Masc", None, "mr", {"king"})),
        ("We met [Tom 's wife] .", "en", (Role.DESCRIPTION, "Fem", "Sing", None, set())),
        ("We met [Ida and Tom] .", "en", (Role.DESCRIPTION, None, "Plur", None, set())),
        ("We met [the men of Rome] .", "en", (Role.DESCRIPTION, None, "Plur", None, set())),
        ("Мы ждали [её] .", "ru", (Role.PRONOUN, "Fem", "Sing", None, set())),
        (
            "Мы ждали [президента России Олега Тихонова] .",
            "ru",
            (Role.NAME, "Masc", "Sing", None, {"олег", "тихонов"}),
        ),
    ],
)
def test_what_a_mention_says_of_itself(text, language, expected):
    (found,) = traits(text, language)
    assert (found.role, found.gender, found.number, found.title, found.name) == expected


@pytest.mark.parametrize(
    ("text", "language", "speakers"),
    [
        ("Ida| [I] lost [my] key .\nSam| — Tell [me] .", "en", ["Ida", "Ida", "Sam"]),
        ('Ida| Tom said , " [I] am late . " [I] was not .', "en", [None, "Ida"]),
        ("Ida| It passed to Charles [I] in a [mine] .", "en", [None, None]),
        ("Ida Berg| Hi , [Sam] .\nSamRoe| Hi , [Ida] .", "en", ["SamRoe", "Ida Berg"]),
        ("Ida Berg| Hi .\nIda Roe| Hi , [Ida] .", "en", [None]),
        ("[I] am alone .", "en", [None]),
        ("Вера| [Я] позову [Олега] .\nОлег| Зови [меня] .", "ru", ["Вера", "Олег", "Олег"]),
        ("Siv| Hon bor [i] Lund .", "sv", [None]),
    ],
)
def test_who_is_certainly_a_speaker(text, language, speakers):
    assert [found.speaker for found in traits(text, language)] == speakers


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ('" [I] am tired , " said [Ann] .\n" [I] am not , " [Bob] replied .', "en"),
        ('[Ann] said , " [I] am tired . "\n[Bob] answered : " [I] am not . "', "en"),
        ("— [Я] устал , — сказал [Пётр] .\n— А [я] нет , — ответила [Маша] .", "ru"),
    ],
)
def test_a_remark_reports_its_own_turn(text, language):
    assert [one.voice.turn or one.reported_turn for one in traits(text, language)] == [1, 1, 2, 2]


def judged(text):
    """The profile of all but the last mention, and the last."""
    *earlier, last = traits(text)
    profile = EntityProfile()
    for one in earlier:
        profile.add(one)
    return profile, last


@pytest.mark.parametrize(
    ("text", "comparison", "value"),
    [
        ("So [Tom Lund] , or [Lund] , met [Ida Lund] .", "name", "rival"),
        ("So [Tom Lund] is [Lund] .", "name", "alias"),
        ("So [Mr. Lund] said [he] was [she] .", "gender", "other"),
        ("So [he] and [he] and [she] and [she] .", "gender", "mostly other"),
        ("Ida| [I] won .\nSam| Did [you] ?\nIda| Yes .", "speaker", "before and after"),
        ("Ida| [I] told [you] .", "speaker", "own"),
        ("Ida| Did [you] ?\nSam| [I] did .", "addressed by", "a neighbour"),
        ('" [I] won , " said [Ann] .', "last me", "reports it"),
    ],
)
def test_a_mention_is_compared_with_the_whole_entity(text, comparison, value):
    profile, mention = judged(text)
    found = profile.compare(mention)
    assert found[comparison] == value
    assert all(found[name] in values for name, values in COMPARISONS.items())


@pytest.mark.parametrize(
    ("text", "is_excluded"),
    [
        ("So [Mrs. Lund] , [she] , met [Mr. Lund] .", True),
        ("So [Miss Roe] is now [Mrs. Lund] .", False),
        ("So [Dr. Lund] is [Mrs. Lund] .", False),
        ("Ida| [I] won .\nSam| [I] lost .", True),
    ],
)
def test_what_is_certain(text, is_excluded):
    profile, mention = judged(text)
    assert profile.excludes(mention) == is_excluded


def test_russian_types_come_from_names():
    text = "[Анна Петрова] из [компании « Нева »] отвезла в [Москву] [лампу] .\n[Я] видел [её] ."
    document, spans = marked(text, "ru")
    votes = get_language("ru").guess_types(document, spans)
    types = [chain_type([votes.get(span, {})]) for span in spans]
    assert types == ["person", "organization", "place", None, "person", None]
