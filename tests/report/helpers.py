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
