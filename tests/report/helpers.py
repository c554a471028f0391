import io
from dataclasses import replace

from coref_zoo.report.comparison import Report
from coref_zoo.scoring.corpus import Scorer, run
from tests.scoring.helpers import annotated, document

HOSTILE = '<script>window.ran=1</script> &amp; <b>bold</b> "quoted" {{7*7}} </span> <!--'


def report_html(key, response, name="response.jsonl"):
    scorer, report, stream = Scorer("exact", "keep", "key.conllu", name), Report(), io.StringIO()
    report.write(stream, scorer, None, run(key, response, scorer, watch=report.add))
    return stream.getvalue()


def cut_from(text, words, chains):
    """A document whose words were cut from raw text."""
    chars, position = [], 0
    for word in words.split():
        start = text.index(word, position)
        position = start + len(word)
        chars.append((start, position))
    return replace(annotated(document(chains, words), chars=chars), text=text)


def find(browser, selector):
    return browser.find_elements("css selector", selector)


def texts(browser, selector):
    script = "return Array.from(document.querySelectorAll(arguments[0]), e => e.innerText)"
    return browser.execute_script(script, selector)


def is_too_wide(browser):
    return browser.execute_script(
        "let e = document.body.parentNode; return e.scrollWidth > e.clientWidth"
    )


def click(browser, selector, number=0):
    find(browser, selector)[number].click()


def press(browser, *keys):
    actions(browser).send_keys(*keys).perform()


def actions(browser):
    from selenium.webdriver import ActionChains

    return ActionChains(browser, duration=0)


def double_click(browser, element):
    """The page may move under the pointer between the two. They are numbered as a system numbers
    them, since on a busy machine the driver's clicks come too far apart to count as one."""
    x, y = browser.execute_script(
        """arguments[0].scrollIntoView({block: "nearest"});
        const box = arguments[0].getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];""",
        element,
    )
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
            browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        browser.execute_async_script("requestAnimationFrame(arguments[0])")


def value(browser, selector):
    return find(browser, selector)[0].get_property("value")


def where(browser):
    return " ".join(texts(browser, ".cz-where > *"))


def current_is_in_view(browser):
    """After some frames, in which the blocks around it get their real height."""
    return browser.execute_async_script(
        """const [done] = arguments;
        (async () => {
          for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame);
          const mention = document.querySelector(".cz-current");
          const box = mention.getClientRects()[0];
          done(mention.contains(document.elementFromPoint(box.x + 2, box.y + 8)));
        })()"""
    )
