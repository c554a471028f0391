"""The server's page, as Chromium shows it."""

import pytest

from tests.report.helpers import HOSTILE, find, is_too_wide, texts
from tests.server.helpers import FakeLinker, served, until

Keys = pytest.importorskip("selenium.webdriver").Keys


def submit(browser, text):
    browser.execute_script("document.getElementById('text').value = arguments[0]", text)
    find(browser, "#text")[0].send_keys(Keys.CONTROL, Keys.ENTER)


def answered(browser, selector):
    until(lambda: texts(browser, "#waiting") == [""])
    return texts(browser, selector)


def test_a_visit_on_a_phone(browser, phone):
    english, russian = FakeLinker(), FakeLinker("ru")
    with served({"zoo://en": english, f"{HOSTILE}&ru": russian}) as client:
        browser.get(f"http://127.0.0.1:{client.port}/")
        text = f"Nora left. She said:\n{HOSTILE} Wait"
        submit(browser, text)
        assert texts(browser, "#waiting") == ["Waiting for the model…"]
        english.gate.set()
        assert answered(browser, ".cz-text") == [text]
        assert texts(browser, ".cz-name, #resolved mark") == ["Nora", "Nora"]
        assert texts(browser, "#resolved") == [text.replace("She", "Nora")]
        find(browser, ".cz-list button")[0].click()
        find(browser, "#threshold")[0].send_keys(Keys.END)
        assert answered(browser, "#least, #edits, #resolved") == ["1", "0 edits", text]
        assert texts(browser, ".cz-chosen") == ["Nora", "She"]

        submit(browser, "Вера ушла домой, и она очень устала.")
        assert "seems to be in Russian" in answered(browser, "#error")[0]
        find(browser, "button[data-language=ru]")[0].click()
        assert answered(browser, "#error") == [""]
        assert texts(browser, ".cz-text [data-chain]") == ["Вера", "Она"] and russian.batches == [1]
        assert not is_too_wide(browser) and browser.execute_script("return window.ran") is None
        assert not find(browser, "[src], [href]:not([href^='data:'])")
        assert browser.get_log("browser") == []

        submit(browser, "Boom")
        assert "KeyError" in answered(browser, "#error")[0]
        assert not find(browser, "main")[0].is_displayed()
    submit(browser, text)
    assert answered(browser, "#error") == ["The server cannot be reached."]
    browser.get_log("browser")  # which now has the two failed requests
