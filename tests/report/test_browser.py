"""The pages as Chromium shows them."""

import io

import pytest

from coref_zoo.report import chains_html, comparison, write_page
from tests.report.helpers import HOSTILE, cut_from, find, report_html, texts
from tests.scoring.helpers import annotated, document

webdriver = pytest.importorskip("selenium.webdriver")

STORY = "Ida fed her cat | It purred at her"


def point_at(browser, element):
    webdriver.ActionChains(browser, duration=0).move_to_element(element).perform()


def test_the_tables_and_the_order_of_documents(browser, show, monkeypatch):
    monkeypatch.setattr(comparison, "OPEN_WORDS", 16)
    gold = [[0, 2, 7], [(2, 3), 4]]
    tags = ["PROPN", "VERB", "PRON", "NOUN", "PRON", "VERB", "ADP", "PRON"]
    answers = {"perfect": gold, "fair": [[0, 2], [(2, 3), 4, 7]], "poor": [[0, 4]]}
    key = [document([], id="bare")] + [
        annotated(document(gold, STORY, id), upos=tags) for id in answers
    ]
    show(report_html(key, [key[0], *(document(c, STORY, id) for id, c in answers.items())]))

    assert texts(browser, "summary b")[:2] == ["poor", "fair"]
    assert [d.get_property("open") for d in find(browser, "details")] == [True, True, False, False]
    assert texts(browser, "#scores tbody tr")[0].split() == ["MUC", "55.56", "71.43", "62.50"]
    assert [row.split() for row in texts(browser, "#links tbody tr")] == [
        ["Pronoun", "5", "2", "0", "2"],
        ["All", "5", "2", "0", "2"],
    ]
    assert [row.split() for row in texts(browser, "#widths tbody tr")] == [
        ["1", "12", "80.0", "83.3"],
        ["2", "3", "20.0", "66.7"],
    ]
    left, right = (column.rect for column in find(browser, ".cz-text")[:2])
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]


def test_pointing_lights_up_one_chain_of_one_document(browser, show):
    key = [document([[0, 2, 7], [(2, 3), 4]], STORY, id) for id in "ab"]
    show(report_html(key, [document([[0, 2], [(2, 3), 4, 7]], STORY, id) for id in "ab"]))
    ida, _, her, *_ = find(browser, "[data-side=key] [data-chain]")
    before = ida.value_of_css_property("background-color")
    point_at(browser, her)
    assert texts(browser, ".cz-lit") == texts(browser, ".cz-twin") == ["Ida", "her", "her"]
    assert ida.value_of_css_property("background-color") != before

    wrong = find(browser, "[data-side=response] [title]")[0]
    assert wrong.get_attribute("title") == "wrong link"
    point_at(browser, wrong)
    assert texts(browser, "[data-side=response] .cz-lit") == ["her cat", "It", "her"]
    point_at(browser, find(browser, "h1")[0])
    assert not find(browser, ".cz-lit, .cz-twin")


def test_markup_in_words_ids_names_and_warnings_shows_as_typed(browser, show):
    key = document([[0, (1, 2)]], HOSTILE, HOSTILE)
    show(report_html([key], [document([[0, 1], [1, 3]], HOSTILE, HOSTILE)], "</title>" + HOSTILE))
    assert texts(browser, ".cz-text, summary b") == [HOSTILE] * 3
    assert HOSTILE in texts(browser, ".notes")[0]
    assert browser.title.endswith("</title>" + HOSTILE)
    assert browser.execute_script("return window.ran") is None


def test_a_response_with_other_words_shows_its_own(browser, show):
    key = document([[0, 450]], "w " * 500)
    show(report_html([key], [document([[0, (150, 250)]], "v " * 300)]))
    assert [len(row.split()) for row in texts(browser, ".cz-text")] == [200, 200, 200, 100, 100, 0]
    assert set("".join(texts(browser, "[data-side=response]"))) == {"v", " "}


@pytest.mark.parametrize("kind", ["fragments", "page"])
def test_texts_keep_their_spacing_and_light_up_apart(browser, show, kind):
    text = f"Вера  ушла.\n\nЕё книга {HOSTILE}"
    story = cut_from(text, f"Вера ушла . Её книга {HOSTILE}", [[0, 3], [(3, 4), 5]])
    stream = io.StringIO()
    if kind == "page":
        write_page([story, story], stream)
    else:
        stream.write('<!DOCTYPE html><meta charset="utf-8">' + chains_html(story) * 2)
    show(stream.getvalue())
    assert texts(browser, ".cz-text") == [text, text]
    point_at(browser, find(browser, "[data-chain]")[0])
    assert texts(browser, ".cz-lit") == ["Вера", "Её"]
    assert browser.execute_script("return window.ran") is None
