"""The server's page, as Chromium shows it."""

import json
from contextlib import contextmanager

import pytest

from coref_zoo.inference.resolver import Resolver
from coref_zoo.lang import get_language
from tests.report.helpers import HOSTILE, actions, click, find, is_too_wide, press, texts, value
from tests.server.helpers import TEXT, FakeLinker, served, until

Keys = pytest.importorskip("selenium.webdriver").Keys

# Marks of direction, a character outside the basic plane, a no-break space and a control.
CHAT = "\u202a+47 22\u202c 🙂 wrote to \u2068Ida\u2069:\n\n\tNora\xa0left. She waved\x07. She ran. "


@contextmanager
def visited(browser, linkers, **limits):
    for linker in linkers.values():  # as `serve` does, so that no request waits for imports
        Resolver(FakeLinker(linker.language)).predict(TEXT).to_json()
    with served(linkers, **limits) as client:
        browser.get(f"http://127.0.0.1:{client.port}/")
        browser.execute_script("sessionStorage.clear()")  # a port can come round again
        yield client
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


@pytest.fixture
def linker():
    return FakeLinker()


@pytest.fixture
def client(browser, linker):
    with visited(browser, {"zoo://en": linker}, body=2000) as client:
        yield client


def paste(browser, text):
    script = """const box = document.getElementById("text");
        box.value = arguments[0];
        box.dispatchEvent(new Event("input"));"""
    browser.execute_script(script, text)


def submit(browser, text):
    paste(browser, text)
    find(browser, "#text")[0].send_keys(Keys.CONTROL, Keys.ENTER)


def answered(browser, selector):
    until(lambda: texts(browser, "#waiting") == [""])
    return texts(browser, selector)


def clipboard(browser):
    """What a paste gives."""
    browser.execute_script(
        """window.pasted = null;
        document.activeElement.blur();
        document.onpaste = (event) => window.pasted = event.clipboardData.getData("text/plain");"""
    )
    actions(browser).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    return browser.execute_script("return window.pasted")


def test_a_visit_on_a_phone(browser, phone):
    english, russian = FakeLinker(), FakeLinker("ru")
    with visited(browser, {"zoo://en": english, f"{HOSTILE}&ru": russian}):
        text = f"Nora left. She said:\n{HOSTILE} Wait"
        submit(browser, text)
        assert texts(browser, "#waiting") == ["Waiting for the model…"]
        english.gate.set()
        assert answered(browser, ".cz-text") == [text]
        assert texts(browser, "#resolved mark, .cz-name") == ["Nora", "Nora"]
        assert texts(browser, "#resolved") == [text.replace("She", "Nora")]
        assert "has HTML tags" in texts(browser, "#warning")[0]
        assert find(browser, "#resolved")[0].rect["y"] < 640
        click(browser, ".cz-list button")
        assert texts(browser, ".cz-chosen") == ["Nora", "She"]
        assert not is_too_wide(browser) and browser.execute_script("return window.ran") is None

        submit(browser, "Вера ушла домой, и она очень устала.")
        assert "Russian" in " ".join(answered(browser, "#error, #warning"))
        click(browser, "button[data-language=ru]")
        assert answered(browser, "#error, #stale, #warning") == ["", "", ""]
        assert texts(browser, ".cz-text") == [get_language("ru").example] and russian.batches == [1]
        assert not find(browser, "[src], [href]:not([href^='data:'])")
        click(browser, "option")
        assert "from another model" in texts(browser, "#stale")[0]


def test_no_text_is_lost_to_an_example_or_a_reload(browser, client):
    restore = find(browser, "#restore")[0]
    find(browser, "#text")[0].send_keys("My first")
    assert not restore.is_displayed()
    for _ in range(2):
        click(browser, "button[data-language=en]")
    assert answered(browser, ".cz-text") == [get_language("en").example]
    paste(browser, "My second")
    browser.refresh()
    assert value(browser, "#text") == "My second"
    for expected in ("My first", "My second"):
        click(browser, "#restore")
        assert value(browser, "#text") == expected


def test_a_result_is_marked_once_the_text_differs(browser, client, linker):
    submit(browser, TEXT)
    assert answered(browser, "#stale") == [""]
    find(browser, "#text")[0].send_keys("!")
    assert "is for another text" in texts(browser, "#stale")[0]
    assert find(browser, "#resolved")[0].value_of_css_property("opacity") != "1"
    press(browser, Keys.BACKSPACE)
    assert texts(browser, "#stale") == [""]

    submit(browser, "Nora said Wait")
    press(browser, "ing")  # while the model works
    linker.gate.set()
    assert answered(browser, "#resolved") == ["Nora said Wait"]
    assert "is for another text" in texts(browser, "#stale")[0]


def test_neither_the_threshold_nor_a_reload_runs_the_model(browser, client, linker):
    submit(browser, TEXT)
    assert answered(browser, "#edits") == ["1 edit"]
    click(browser, ".cz-list button")
    find(browser, "#threshold")[0].send_keys(Keys.END)
    assert texts(browser, "#resolved, #least, #edits") == [TEXT, "1", "0 edits"]
    assert texts(browser, ".cz-chosen") == ["Nora", "She"]
    browser.refresh()
    assert texts(browser, "#stale, #resolved, #least") == ["", TEXT, "1"]
    find(browser, "#threshold")[0].send_keys(Keys.HOME)
    assert texts(browser, "#resolved") == [TEXT.replace("She", "Nora")]
    assert linker.batches == [1]

    browser.execute_script(
        """const key = "coref_zoo / result", result = JSON.parse(sessionStorage[key]);
        result.input.start = "of an earlier server";
        sessionStorage[key] = JSON.stringify(result);"""
    )
    browser.refresh()
    assert "before a restart" in texts(browser, "#stale")[0]


def test_what_is_copied_and_saved_is_the_servers_answer(browser, client, linker, tmp_path):
    linker.probabilities = lambda log_odds: [0.97, 0.97, 0.5][: len(log_odds)]
    download = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", download)
    submit(browser, CHAT)
    assert "\u2068Ida\u2069" in answered(browser, ".cz-text")[0]
    edits = client.ask({"text": CHAT, "edit_threshold": 0})[1]["edits"]
    between = int(100 * max(edit["probability"] for edit in edits)) / 100
    script = """const slider = document.getElementById("threshold");
        slider.value = arguments[0];
        slider.dispatchEvent(new Event("input"));"""
    browser.execute_script(script, between)
    answer = client.ask({"text": CHAT, "edit_threshold": between})[1]
    assert (len(answer["edits"]), len(edits)) == (1, 2)

    def copied(what):
        browser.execute_script("document.getElementById('taken').textContent = ''")
        click(browser, f"[data-how=copy][data-what={what}]")
        until(lambda: texts(browser, "#taken") != [""])
        return clipboard(browser)

    assert copied("text") == answer["resolved"]
    assert json.loads(copied("json")) == answer
    browser.execute_script("delete Navigator.prototype.clipboard")  # as on another host, by HTTP
    assert copied("text") == answer["resolved"]
    assert json.loads(copied("json")) == answer
    browser.execute_script("getSelection().selectAllChildren(document.getElementById('resolved'))")
    actions(browser).key_down(Keys.CONTROL).send_keys("c").key_up(Keys.CONTROL).perform()
    assert clipboard(browser) == answer["resolved"]

    for what in ("text", "json"):
        click(browser, f"[data-how=save][data-what={what}]")
    until(lambda: {path.name for path in tmp_path.iterdir()} == {"resolved.txt", "answer.json"})
    assert (tmp_path / "resolved.txt").read_bytes() == answer["resolved"].encode()
    assert json.loads((tmp_path / "answer.json").read_bytes()) == answer


def test_a_cancelled_request_leaves_the_queue(browser, client, linker):
    submit(browser, TEXT)
    before = answered(browser, "#resolved")
    other = client.send({"text": "Wait"})
    linker.holding.acquire()
    submit(browser, "Nora left.")
    client.until_waiting(short=1)
    click(browser, "#cancel")
    client.until_waiting(short=0)
    other.close()
    assert texts(browser, "#waiting, #error, #resolved") == ["", "", *before]
    assert value(browser, "#text") == "Nora left." and texts(browser, "#stale") != [""]


def test_each_failure_says_what_to_do_and_leaves_the_result(browser, linker):
    def fails(text, cause, advice):
        submit(browser, text)
        (message,) = answered(browser, "#error")
        assert cause in message and advice in message
        assert find(browser, "#resolved")[0].text == TEXT.replace("She", "Nora")
        assert value(browser, "#text") == text

    with visited(browser, {"zoo://en": linker}, body=2000):
        submit(browser, TEXT)
        assert answered(browser, "#error") == [""]
        fails("\n<p>Nora <b>Vik</b> left.</p>", "The text is HTML.", "Paste its text")
        fails("word " * 500, "limit of 2,000 bytes", "--max-body")
        assert linker.batches == [1]
        fails("Boom", "KeyError", "Try again")
    fails(TEXT, "cannot be reached", "Check that the server is running")
    browser.get_log("browser")  # which now has the failed request
