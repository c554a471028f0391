"""The page of entities, as Chromium shows it."""

import io

import pytest

from coref_zoo.report import Described, write_page
from tests.report.helpers import HOSTILE, cut_from, find, is_too_wide, texts
from tests.scoring.helpers import document

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys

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


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def where(browser):
    return " ".join(texts(browser, ".cz-where > *"))


def current_is_in_view(browser):
    """After two frames, in which the blocks around it get their real height."""
    return browser.execute_async_script(
        """requestAnimationFrame(() => requestAnimationFrame(() => {
          const mention = document.querySelector(".cz-current");
          const box = mention.getClientRects()[0];
          arguments[0](mention.contains(document.elementFromPoint(box.x + 2, box.y + 8)));
        }))"""
    )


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
