"""Names and replacements with the shipped models."""

import re

import pytest
import spacy

import coref_zoo
from coref_zoo.integrations import spacy_component
from tests.helpers import ROOT
from tests.shipped.helpers import shipped

pytestmark = pytest.mark.usefixtures("encoders")

REPLACED = {
    "en": {
        "World War I began in 1914. It lasted four years.": "World War I lasted four years.",
        "The crown passed to Charles I. He lost it.": "Charles I lost the crown.",
        "Pia: My laptop died.\nRaj: I can repair it.": "repair Pia's laptop.",
        '"My laptop died," said Pia. "I can repair it," said Raj.': "Pia's laptop,\" said Raj.",
        "The company's founder, Ida Berg, resigned. She was 70.": "Ida Berg was 70.",
        "Rival Kestrel Auto declined to comment on its offer.": "on Kestrel Auto's offer.",
        "We booked our room. It was dirty. Nobody checked the room being cleaned.": (
            "Our room was dirty. Nobody checked the room being cleaned."
        ),
        "We chose plan B. It was cheap.": "Plan B was cheap.",
        "we thanked greta because she fixed the tap.": "because greta fixed the tap.",
        "Ivan and Petra went hiking. They both got blisters.": "Ivan and Petra both got blisters.",
        "NORA FIXED THE GATE. SHE OILED IT.": "NORA OILED THE GATE.",
    },
    "ru": {
        "Полиция допросила журналиста Олега Тихонова (Oleg Tikhonov). Посылку прислали ему.": (
            "прислали Олегу Тихонову."
        ),
        "Сама посылка пришла в июле. В ней оказался журнал.": "В посылке оказался журнал.",
        "Анна: Мой ноутбук сломался.\nБорис: Я могу его починить.": "ноутбук Анны починить.",
    },
}
UNCHANGED = {
    "en": [
        "Few voters said they trust the mayor.",
        "Ida and Tom came. The two of them ate.",
        'Environment Minister Adam Roe ordered a review. "We take security seriously," she said.',
    ],
    "ru": [
        "Яндекс — российская компания. Она основана в 1997 году.",
        "Многие избиратели сказали, что они доверяют мэру.",
    ],
}


@pytest.mark.parametrize("name", REPLACED)
def test_default_replacements(name):
    for result in shipped(name).pipe(list(REPLACED[name])):
        assert result.resolved.endswith(REPLACED[name][result.text])
    assert [result.resolved for result in shipped(name).pipe(UNCHANGED[name])] == UNCHANGED[name]


def test_the_tutorial_on_chunks(monkeypatch, capsys):
    monkeypatch.setattr(coref_zoo, "load", shipped)
    page = (ROOT / "docs" / "tutorials" / "retrieval-chunks.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert printed.startswith(re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0])
    assert "She [Ida Berg] sold" in printed


def test_spacy_has_entities_and_edits(monkeypatch):
    given = {}
    monkeypatch.setattr(
        spacy_component, "load", lambda model, **settings: given.update(settings) or shipped("en")
    )
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo", config={"edit_threshold": 0.8})
    doc = nlp("Ada Byron left. Byron said she was tired.")
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    attrs = doc.spans["coref_clusters_1"].attrs
    assert (attrs["name"], list(attrs["aliases"]), attrs["count"]) == ("Ada Byron", ["Byron"], 3)
    assert doc._.coref_resolved == "Ada Byron left. Byron said Ada Byron was tired."
    assert [edit["text"] for edit in doc._.coref_edits] == ["Ada Byron"]
    assert given["edit_threshold"] == 0.8
