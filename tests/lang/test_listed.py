"""The languages that are nearly all data."""

import pytest

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Document
from coref_zoo.lang import get_language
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
