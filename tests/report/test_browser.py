"""The pages as Chromium shows them."""

import io

import pytest

from coref_zoo.report import chains_html, comparison, write_page
from tests.report.helpers import (
    HOSTILE,
    actions,
    click,
    current_is_in_view,
    cut_from,
    double_click,
    find,
    is_too_wide,
    press,
    report_html,
    texts,
    where,
)
from tests.scoring.helpers import annotated, document

Keys = pytest.importorskip("selenium.webdriver").Keys

STORY = "Ida fed her cat | It purred at her"


def point_at(browser, element):
    actions(browser).move_to_element(element).perform()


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
        ["1", "12", "80.0", "83.3", "2"],
        ["2", "3", "20.0", "66.7", "1"],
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

    wrong = find(browser, "[data-side=response] [data-wrong]")[0]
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


def flawed_report():
    """Every kind of error, in three documents of which the last is folded."""
    words = f"Ida fed her cat | It purred at her | {'w ' * 600}| Tom saw the cat and his dog"
    tags = (
        "PROPN VERB PRON NOUN PRON VERB ADP PRON" + " X" * 600 + " PROPN VERB DET NOUN X PRON NOUN"
    )
    gold = [[0, 2, 7], [(2, 3), 4, (610, 611)], [608, 613]]
    answers = {
        "a": [[0, 2], [4, 7], [608, (613, 614)]],
        "b": [[0, 2, 7, 613], [(2, 3), 4], [(610, 611), 608]],
        "c": [[0, 2, 7], [(2, 3), 4, (610, 611)], [608, 613, 614]],
    }
    key = [annotated(document(gold, words, id), upos=tags.split()) for id in answers]
    return report_html(key, [document(chains, words, id) for id, chains in answers.items()])


def test_every_count_leads_to_as_many_mentions_whose_tooltips_agree(browser, show):
    show(flawed_report())
    found = browser.execute_script(
        """return Array.from(document.querySelectorAll("[data-count]"), (count) => {
          count.click();
          const titles = Array.from(document.querySelectorAll(".cz-chosen"), (one) => one.title);
          const shown = document.querySelector(".cz-where span").textContent;
          return [parseInt(count.textContent), count.dataset.label, shown, titles];
        })"""
    )
    for amount, label, shown, titles in found:
        assert shown == f"1 of {amount}" and len(titles) == amount
        assert all(label.lower().split(" (")[0] in title.split(", ") for title in titles)
    totals = {label: amount for amount, label, *_ in reversed(found)}
    tooltips = browser.execute_script(
        "return Array.from(document.querySelectorAll('[data-chain]'), (one) => one.title)"
    )
    assert all(tooltips)  # so that a mention within another shows its own
    for name in ("missed", "not in the key", "false new", "false anaphor", "wrong link"):
        assert totals[name.capitalize()] == sum(name in tooltip for tooltip in tooltips)
    nested = find(browser, "[data-side=key] [data-wrong] [data-chain]")[0]
    assert (nested.text, nested.get_attribute("title")) == ("her", "found")


def test_errors_of_one_kind_are_stepped_through_on_a_phone(browser, show, phone, monkeypatch):
    monkeypatch.setattr(comparison, "OPEN_WORDS", 700)
    show(flawed_report())
    for panel in find(browser, ".panels > div"):
        assert panel.get_property("scrollWidth") == panel.get_property("clientWidth") <= 360
    assert not find(browser, "details")[2].get_property("open")

    double_click(browser, find(browser, "#mentions button")[1])
    assert where(browser) == "Not in the key 1 of 2" and current_is_in_view(browser)
    click(browser, "[data-step='1']")
    assert texts(browser, ".cz-current, .cz-about") == ["dog", "c: not in the key, false anaphor"]
    assert current_is_in_view(browser) and not is_too_wide(browser)
    click(browser, "details:last-of-type [data-side=response] [data-mention='7']")
    assert where(browser).startswith("Correct link")
    browser.back()
    assert where(browser) == "Not in the key 2 of 2" and current_is_in_view(browser)
    press(browser, Keys.LEFT)
    assert texts(browser, ".cz-current") == ["his dog"]
    press(browser, Keys.ESCAPE)
    assert browser.switch_to.active_element.text == "2 not in the key"
