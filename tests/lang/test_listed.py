"""The languages that are nearly all data."""

import pytest

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Document
from coref_zoo.lang import get_language
from coref_zoo.text.tokenization import tokenize
from tests.entities.helpers import marked_result


def traits_of(code, text):
    """Of the words in square brackets."""
    before, mention, after = (part.split() for part in text.replace("]", "[").split("["))
    analysis = Analysis(Document.from_words([before + mention + after]), get_language(code))
    return analysis.traits.read((len(before), len(before + mention) - 1))


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("de", "Da kam [die alte Mutter]", (Role.DESCRIPTION, "Fem", ())),
        ("de", "Da kam [Frau Lund]", (Role.NAME, "Fem", ("lund",))),
        ("de", "Kommen [Sie] ?", (Role.YOU, None, ())),
        ("de", "Gut . [Sie] kam", (Role.PRONOUN, None, ())),
        ("es", "Habló [el presidente de Francia]", (Role.DESCRIPTION, None, ())),
        ("es", "Habló [la señora Ruiz]", (Role.NAME, "Fem", ("ruiz",))),
        ("fr", "Oui , dit [-elle]", (Role.PRONOUN, "Fem", ())),
        ("nl", "Toen kwam ['k]", (Role.ME, None, ())),
        ("no", "Lunde tok [Lundes] bil", (Role.NAME, None, ("lunde",))),
        ("nn", "Så kom [ho]", (Role.PRONOUN, "Fem", ())),
    ],
)
def test_traits(code, text, expected):
    traits = traits_of(code, text)
    assert (traits.role, traits.gender, traits.name_in_order) == expected


@pytest.mark.parametrize(
    ("code", "marked", "name"),
    [
        ("de", "Gestern kam {1 Ida Berg}. Dann ging {1 sie}.", "Ida Berg"),
        ("es", "Ayer vino {1 Ana Ruiz}. Luego {1 ella} se fue.", "Ana Ruiz"),
        ("fr", "Hier {1 Marie Roux} est venue. Puis {1 elle} est partie.", "Marie Roux"),
        ("nl", "Gisteren kwam {1 Jan de Wit}. Toen ging {1 hij}.", "Jan de Wit"),
        ("no", "I går kom {1 Kari Lunde}. Så gikk {1 hun}.", "Kari Lunde"),
    ],
)
def test_entities_are_named_and_the_text_stays(code, marked, name):
    result = marked_result(marked, code)
    assert [entity.name for entity in result.entities] == [name]
    assert result.resolved == result.text
    assert result.rewrite(descriptions=True, brackets=True, speakers=True) == result.text


@pytest.mark.parametrize(
    ("code", "marked", "name", "gender"),
    [
        ("de", "Da kam {1 Frau Kim Berg}.", "Kim Berg", "feminine"),
        ("de", "{1 Die Regierung} tagt.", "die Regierung", None),
        ("de", "Da bellt {1 der Hund von Karl Lund}.", "der Hund von Karl Lund", None),
        ("es", "Habló {1 el jefe del Gobierno, Ana Ruiz}.", "Ana Ruiz", "feminine"),
        ("es", "Votó {1 la Junta de Extremadura}.", "Junta de Extremadura", None),
        ("es", "Habló {1 el presidente de Francia}.", "el presidente de Francia", None),
        ("es", "{1 La mujer que vino ayer} habló.", "la mujer", "feminine"),
        ("fr", "{1 L'Allemagne} vote.", "Allemagne", None),
        ("fr", "Voici {1 madame Roux}.", "madame Roux", "feminine"),
        ("fr", "Elle {1 en} parle.", None, None),
        ("nl", "Daar zijn {1 Jan en Piet}.", "Jan en Piet", None),
        ("no", "Her er {1 statsminister Jens Holm}.", "Jens Holm", "masculine"),
        ("no", "Lunde tok {1 Kari Lundes} bil.", "Kari Lunde", "feminine"),
        ("no", "Her er {1 Lars Nes}.", "Lars Nes", "masculine"),
        ("no", "Her er {1 den som vant}.", None, None),
    ],
)
def test_a_name_or_a_description(code, marked, name, gender):
    [entity] = marked_result(marked, code).entities
    assert (entity.name, entity.gender) == (name, gender)


@pytest.mark.parametrize("code", ["de", "es", "fr", "it", "nl", "no", "xx"])
def test_no_option_rewrites_a_language_whose_edits_were_not_measured(code):
    result = marked_result("A: {1 Ida Berg}, {1 Berg}, {1 Berg}.", code, speakers=["Ida Berg"])
    for brackets in (False, True):
        options = {"descriptions": True, "speakers": True, "brackets": brackets}
        assert result.rewrite(**options, edit_threshold=0) == result.text


@pytest.mark.parametrize(
    ("code", "text", "sentences"),
    [
        (
            "es",
            "La Sra. Ruiz fue a EE. UU. ayer. Bien.",
            ["La Sra. Ruiz fue a EE. UU. ayer .", "Bien ."],
        ),
        ("de", "Sie kam am 3. Mai. »Gut.«", ["Sie kam am 3. Mai .", "» Gut . «"]),
        ("fr", "« Où est-elle ? » a-t-il dit.", ["« Où est -elle ? » a -t -il dit ."]),
        ("fr", "« Donne-le-moi. » Il part.", ["« Donne -le -moi . »", "Il part ."]),
        ("fr", "Un rendez-vous à Bourg-la-Reine.", ["Un rendez-vous à Bourg-la-Reine ."]),
    ],
)
def test_words_and_sentences(code, text, sentences):
    document = tokenize(text, code)
    assert [" ".join(document.words[s.start : s.stop]) for s in document.sentences] == sentences
