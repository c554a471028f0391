"""Names and edits reach the tutorial's recipe and the spaCy component."""

import re
from types import SimpleNamespace

import spacy

import coref_zoo
from coref_zoo.inference.resolver import Resolver
from coref_zoo.integrations import spacy_component
from tests.bulk.helpers import NamesLinker
from tests.entities.helpers import marked_result
from tests.helpers import ROOT

TUTORIAL = """\
{1 Ida Berg} founded {2 Kestrel Marine} in 1998. {2 The company} builds ferries in Bergen.

{1 She} sold {2 it} in 2019. {1 Berg} said that {1 she} had no regrets.

{2 The company} now employs 400 people."""


def test_the_tutorial_on_chunks(monkeypatch, capsys):
    result = marked_result(TUTORIAL, types=["person", "organization"])
    resolver = SimpleNamespace(predict={result.text: result}.get)
    monkeypatch.setattr(coref_zoo, "load", lambda model: resolver)
    page = (ROOT / "docs" / "tutorials" / "retrieval-chunks.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert printed.startswith(re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0])
    assert "She [Ida Berg] sold" in printed


def test_spacy_has_entities_and_edits(monkeypatch):
    given = {}
    resolver = Resolver(NamesLinker())
    monkeypatch.setattr(
        spacy_component, "load", lambda model, **settings: given.update(settings) or resolver
    )
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo", config={"edit_threshold": 0.8})
    doc = nlp("Nora left. She was tired.")
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    attrs = doc.spans["coref_clusters_1"].attrs
    assert (attrs["name"], list(attrs["aliases"]), attrs["count"]) == ("Nora", [], 2)
    assert doc._.coref_resolved == "Nora left. Nora was tired."
    assert [edit["text"] for edit in doc._.coref_edits] == ["Nora"]
    assert given["edit_threshold"] == 0.8
