from concurrent.futures import ThreadPoolExecutor

import pytest

from coref_zoo.document import Document, Sentence, Token
from coref_zoo.errors import CorefZooError
from coref_zoo.lang.ru import morphology as russian
from coref_zoo.text.analysis import analyse
from tests.text.helpers import document_of


def test_russian_in_context():
    document = analyse(document_of("Дети стали ждать Анну Громову .", "Нож из стали ."), "ru")
    lemmas = " ".join(token.lemma for token in document.tokens)
    assert lemmas == "ребенок стать ждать анна громова . нож из сталь ."
    name = document.tokens[4]
    assert (name.upos, name.feats) == ("PROPN", "Animacy=Anim|Case=Acc|Gender=Fem|Number=Sing")


def test_annotation_is_kept_unless_replaced():
    given = Token("Коты", "котый", "NOUN", feats="Number=Sing")
    document = Document("d", (given, Token("спят")), (Sentence(0, 2),))
    filled = analyse(document, "ru")
    assert (filled.tokens[0], filled.tokens[1].lemma) == (given, "спать")
    replaced = analyse(document, "ru", replace=True).tokens[0]
    assert replaced.lemma == "кот" and "Number=Plur" in replaced.feats


def test_odd_words():
    document = Document.from_words([["", " ", "<pad>", "я" * 500, "\U00017000", "🙂", "кот"]])
    tokens = analyse(document, "ru").tokens
    assert all(token.upos for token in tokens) and tokens[-1].lemma == "кот"


def test_windows_do_not_change_tags(monkeypatch):
    words = ["мы", "стали", "точить", "нож", "из", "стали", "и"] * 6
    whole = russian.tag([words])
    monkeypatch.setattr(russian, "_WINDOW", 5)
    assert russian.tag([words]) == whole


def test_threads():
    documents = [document_of(f"Нина купила {n} ламп .") for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(analyse, documents, ["ru"] * 16))
    assert results == [analyse(document, "ru") for document in documents]


def test_other_languages_must_bring_their_own():
    with pytest.raises(CorefZooError, match="no tagger for"):
        analyse(document_of("Owls hunt ."), "en")
    document = Document(
        "d", (Token("Owls", "owl", "NOUN", feats="Number=Plur"),), (Sentence(0, 1),)
    )
    assert analyse(document, "en") is document
