"""The page of entities, as Chromium shows it."""

import io
from dataclasses import replace

import pytest

import coref_zoo
from coref_zoo.inference.resolver import Resolver
from coref_zoo.report import Described, Failure, write_page
from tests.collection.helpers import answer
from tests.report.helpers import (
    HOSTILE,
    click,
    current_is_in_view,
    cut_from,
    double_click,
    find,
    is_too_wide,
    press,
    texts,
    value,
    where,
)
from tests.scoring.helpers import document
from tests.server.helpers import FakeLinker, until

Keys = pytest.importorskip("selenium.webdriver").Keys

WORDS = "Pëtr met Ida Lund . Lund fed her cat . It purred at her ."
PETR = {"name": "Pëtr", "aliases": [], "type": "person", "gender": "masculine", "number": None}
IDA = {"name": "Ida Lund", "aliases": ["Lund"], "type": "person", "gender": "feminine"}
# The chains are not in the order of the text.
STORY = Described(
    document([[(7, 8), 10], [0], [(2, 3), 5, 7, 13]], WORDS, "story"),
    [{"name": None}, PETR, IDA | {"number": "singular"}],
)


def page(*documents):
    stream = io.StringIO()
    write_page(documents, stream)
    return stream.getvalue()


def book():
    """150 paragraphs. Each has a singleton, and every tenth of the last half has Ida."""
    text = "".join(f"Ida saw thing{n} {'and more ' * 10}.\n\n" for n in range(150))
    chains = [[24 * n + 2] for n in range(150)] + [[24 * n for n in range(75, 150, 10)]]
    return Described(cut_from(text, text, chains), [{}] * 150 + [IDA])


def test_entities_are_listed_by_count_and_stepped_through_by_keyboard(browser, show):
    show(page(STORY))
    assert [row.splitlines() for row in texts(browser, ".cz-list button")] == [
        ["Ida Lund", "4", "also Lund", "person · feminine · singular"],
        ["her cat", "2"],
        ["Pëtr", "1", "person · masculine"],
    ]
    press(browser, Keys.TAB, Keys.TAB, Keys.DOWN, Keys.ENTER)
    assert texts(browser, ".cz-chosen") == ["her cat", "It"]
    press(browser, Keys.UP, Keys.SPACE, Keys.RIGHT)
    assert texts(browser, ".cz-chosen") == ["Ida Lund", "Lund", "her", "her"]
    assert (texts(browser, ".cz-current"), where(browser)) == (["Lund"], "Ida Lund 2 of 4")
    assert texts(browser, "[aria-pressed=true] .cz-name") == ["Ida Lund"]
    press(browser, Keys.LEFT, Keys.LEFT)
    assert where(browser) == "Ida Lund 4 of 4"
    press(browser, Keys.ESCAPE)
    assert not find(browser, ".cz-chosen, .cz-current, [aria-pressed=true]")

    for query, names in [(" PETR", ["Pëtr"]), ("person lund", ["Ida Lund"]), ("(", [])]:
        press(browser, "/", query)
        assert texts(browser, ".cz-name") == names
        assert texts(browser, ".cz-found") == [f"{len(names)} of 3 entities"]
        browser.execute_script("document.activeElement.blur()")


def test_a_book_on_a_phone(browser, show, phone):
    described = book()
    show(page(described))
    assert find(browser, ".cz-text")[0].get_property("textContent") == described.document.text
    assert len(find(browser, ".cz-text > div")) > 10 and not is_too_wide(browser)
    assert texts(browser, ".cz-found") == ["151 entities"]
    bars = browser.execute_script("return document.querySelector('.cz-strip path').getBBox()")
    assert (bars["x"], bars["x"] + bars["width"]) == (50, 97)

    find(browser, ".cz-list button")[0].click()
    assert where(browser) == "Ida Lund 1 of 8" and current_is_in_view(browser)
    find(browser, "[data-step='-1']")[0].click()
    assert where(browser) == "Ida Lund 8 of 8" and current_is_in_view(browser)
    find(browser, ".cz-track")[0].click()  # in its middle
    assert where(browser) == "Ida Lund 1 of 8" and current_is_in_view(browser)
    find(browser, ".cz-close")[0].click()
    assert browser.execute_script("return scrollY") < 300

    assert len(find(browser, ".cz-list button")) == 100
    browser.execute_script("document.querySelector('.cz-list').lastChild.focus()")
    press(browser, Keys.DOWN, Keys.ENTER)
    assert where(browser) == "thing99 1 of 1"
    press(browser, "/", "thing149", Keys.ENTER)
    assert where(browser) == "thing149 1 of 1" and current_is_in_view(browser)


def test_many_documents_share_the_list_and_keep_their_chains_apart(browser, show):
    name = f"</script>{HOSTILE}"
    other = Described(
        document([[0, 1, 2]], HOSTILE, HOSTILE), [{"name": name, "aliases": [name, "\u202e\ud800"]}]
    )
    show(page(STORY, document([], ""), other))
    assert texts(browser, ".cz-name") == ["Ida Lund", name, "her cat", "Pëtr"]
    assert texts(browser, ".cz-aliases")[1] == f"also {name}, \\u202e\\ud800"
    assert texts(browser, ".cz-source")[:2] == ["in story", f"in {HOSTILE}"]

    find(browser, "section:last-of-type [data-chain]")[1].click()
    assert where(browser) == f"{name} 2 of 3"
    assert texts(browser, ".cz-chosen") == HOSTILE.split()[:3]
    find(browser, "option")[3].click()
    assert texts(browser, ".cz-name") == [name]
    assert browser.execute_script("return window.ran") is None


def tall_book():
    """Its blocks are far taller than a browser guesses. Ida is in every twentieth paragraph."""
    text = "".join(f"Ida saw thing{n} {'and more ' * 2}.\n\n\n\n" for n in range(1200))
    chains = [[8 * n for n in range(0, 1200, 20)], [2, 8 * 700 + 2], [8 * 1100 + 2]]
    return Described(cut_from(text, text, chains), [IDA, {"name": "Max"}, PETR])


def test_a_far_mention_comes_into_view_wherever_the_focus_is(browser, show):
    show(page(tall_book()))
    press(browser, Keys.TAB, Keys.TAB, Keys.DOWN, Keys.ENTER, Keys.TAB, Keys.RIGHT)
    assert where(browser) == "Max 2 of 2" and current_is_in_view(browser)
    click(browser, ".cz-list button")
    press(browser, Keys.TAB, Keys.LEFT)
    assert where(browser) == "Ida Lund 60 of 60" and current_is_in_view(browser)
    click(browser, ".cz-track")
    assert where(browser) == "Ida Lund 31 of 60" and current_is_in_view(browser)


def test_back_and_reload_lead_to_the_mention(browser, show):
    show(page(tall_book()))
    click(browser, ".cz-list button", 1)
    press(browser, Keys.RIGHT)
    click(browser, ".cz-list button", 2)
    assert where(browser) == "Pëtr 1 of 1"
    for move, expected in [
        (browser.back, "Max 2 of 2"),
        (browser.refresh, "Max 2 of 2"),
        (browser.forward, "Pëtr 1 of 1"),
    ]:
        move()
        assert where(browser) == expected and current_is_in_view(browser)
    browser.get(browser.current_url.split("#")[0] + "#document=9&entity=1.99&mention=x")
    assert not find(browser, ".cz-chosen") and texts(browser, ".cz-found") == ["3 entities"]


def test_a_double_click_chooses_its_own_row(browser, show):
    described = book()
    show(page(described))
    double_click(browser, find(browser, ".cz-list button")[0])
    assert where(browser) == "Ida Lund 1 of 8" and current_is_in_view(browser)
    assert browser.switch_to.active_element == find(browser, ".cz-list button")[0]
    double_click(browser, find(browser, "[data-step='1']")[0])
    assert where(browser) == "Ida Lund 3 of 8"


def test_the_menu_and_the_list_agree_after_back(browser, show, publish):
    def chosen():
        return value(browser, "select"), texts(browser, ".cz-found")[0]

    show(page(STORY, document([[0, 1]], "Eva ran", "other")))
    click(browser, "option", 2)
    browser.get(publish(page(STORY)))
    browser.back()
    assert chosen() == ("2", "1 entity")
    click(browser, "section [data-chain]")  # of the other document
    assert chosen() == ("1", "3 entities") and where(browser) == "Pëtr 1 of 1"
    browser.back()
    until(lambda: chosen() == ("2", "1 entity"))
    browser.back()
    until(lambda: chosen() == ("", "4 entities"))


def test_the_search_puts_the_very_name_first(browser, show):
    names = ["Joanna", "Anna", "Ann Vik", "Ann"]
    chains = [[0, 1, 2, 3], [4, 5, 6], [7, 8], [9]]
    show(page(Described(document(chains, "w " * 10), [{"name": name} for name in names])))
    press(browser, "/", "ann", Keys.ENTER)
    assert texts(browser, ".cz-name") == names[::-1] and where(browser) == "Ann 1 of 1"


def test_failures_are_listed_first_with_their_errors(browser, show, phone):
    show(page(STORY, Failure(HOSTILE, f"It is {HOSTILE}."), book()))
    assert texts(browser, ".cz-failures li") == [f"{HOSTILE}: It is {HOSTILE}."]
    assert find(browser, ".cz-failures")[0].rect["y"] < find(browser, "nav")[0].rect["y"]
    assert not is_too_wide(browser) and browser.execute_script("return window.ran") is None


def test_results_from_python_go_by_their_ids_or_numbers(browser, show):
    inputs = ["Nora left. She ran.", {"id": "b", "text": "Hi."}, {"text": 1}, "Bye."]
    results = list(Resolver(FakeLinker()).pipe(inputs, errors="yield"))
    by_hand = Described(results[0].document, results[0].to_json()["entities"])
    show(page(*results, by_hand))
    assert texts(browser, "section h2") == ["document-1", "b", "document-4", "document-5"]
    assert texts(browser, ".cz-failures b") == ["document-3"]
    assert texts(browser, ".cz-name") == ["Nora", "Nora"]
    assert browser.title == "Who is who in “Nora left. She ran.”"


def test_each_quotation_shows_who_speaks_it(browser, show):
    words = '" I go , " said Ida . " Why ? " | " Because , " she said .'
    text = '"I go," said Ida. "Why?"\n"Because," she said.'
    starts = [0, text.index('"Why'), text.index('"Bec')]
    quotations = [
        {"chars": [start, start + 6], "cluster": cluster, "probability": 0.9}
        for start, cluster in zip(starts, [0, None, 0], strict=True)
    ]
    story = cut_from(text, words.replace("| ", ""), [[1, 6, 16]])
    show(page(Described(story, [{"name": '"Ida" <b>'}], quotations)))
    labels = find(browser, ".cz-speaker")
    assert [label.get_attribute("data-name") for label in labels] == ['"Ida" <b>', "?", '"Ida" <b>']
    after = "return arguments[0].map(label => label.nextSibling.data.slice(0, 4))"
    assert browser.execute_script(after, labels) == ['"', '"Why', '"Bec']
    assert texts(browser, ".cz-speaks, .cz-text") == ["2 quotations", text]
    labels[2].click()
    assert where(browser).endswith("2 of 2") and find(browser, ".cz-current") == labels[2:]
    click(browser, ".cz-quotations")
    assert where(browser).endswith("1 of 3") and texts(browser, ".cz-current") == ["I"]


FIRST_CAST = ("Ida Berg/she", "Tom Hale", "Dr. Ida Berg")


def linked(id, text, chains, *entities):
    """A document with an answer whose entities are given as `tests.collection` gives them."""
    return Described.of(replace(cut_from(text, text, chains), id=id), answer(id, *entities))


def test_the_entities_that_link_joins_are_followed_across_documents(browser, show):
    documents = [
        linked("a", "Ida met Tom . Berg left . She ran", [[0, 7], [2], [4]], *FIRST_CAST),
        linked("b", "Eva stayed", [[0]], "Eva Lund"),
        linked("c", "Oslo liked IDA", [[0], [2]], "Oslo/place", "Ida Berg"),
    ]
    entities = coref_zoo.link(one.answer for one in documents)
    show(page(documents[0], Failure("x", "It is empty."), *documents[1:]))
    assert sorted(texts(browser, ".cz-name")) == sorted(entity.name for entity in entities)
    assert texts(browser, ".cz-list button")[0].splitlines() == [
        *("Ida Berg", "4", "also Dr. Ida Berg", "person · feminine", "in 2 documents: a, c")
    ]
    click(browser, ".cz-list button")
    visited = []
    for _ in range(4):
        visited += texts(browser, ".cz-current")
        press(browser, Keys.RIGHT)
    assert visited == ["Ida", "Berg", "She", "IDA"]
    painted = find(browser, ".cz-chosen, .cz-list [aria-pressed=true]")
    assert len({one.value_of_css_property("--hue") for one in painted}) == 1
    click(browser, "section:last-of-type [data-chain]", 1)
    browser.refresh()
    assert where(browser) == "Ida Berg 4 of 4" and current_is_in_view(browser)
    click(browser, "option", 3)
    assert texts(browser, ".cz-name, .cz-source") == [
        "Oslo",
        "Ida Berg",
        "also in 1 other document",
    ]

    show(page(documents[0]))
    assert texts(browser, ".cz-found") == ["3 entities"]
