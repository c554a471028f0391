"""Only Markdown's prose becomes tokens."""

import pytest

from coref_zoo.discourse.reading import find_words, layout_of, read_text


def read(text):
    return read_text(text, "ru", layout_of(text, "markdown"))


@pytest.mark.parametrize(
    "text, sentences",
    [
        ("# The gate #\nit opens", ["The gate", "it opens"]),
        ("The gate\n===\nit opens", ["The gate", "it opens"]),
        ("- one\n- two\n  more\n\n  1. 1", ["one", "two more", "1"]),
        ("> it is\n> quoted\n>\n> twice", ["it is quoted", "twice"]),
        ("a | b\n--|--\nb | `x \\| y`\nb |", ["a", "b", "b", "`x \\| y`", "b"]),
        ("Run\n\n```py\nit = 1\n\nit\n```\n\n    it\n\nnow\n~~~\nit", ["Run", "now"]),
        ("\ufeff---\ntitle: It\n---\nText", ["Text"]),
        ("---\nNo front matter\n\n---\nText", ["No front matter", "Text"]),
        ("**Bold _it_**, ~~old~~, 2 * 3, \\*a", ["Bold it , old , 2 * 3 , * a"]),
        ('[The *guide*](http://x/it "It") <http://x/it> ![it](it.png)', ["The guide"]),
        ("[![it](a.svg)](b) [one][it] [two]\n\n[it]: /it\n[two]: /it", ["one two"]),
        ("<p class='it'>One&nbsp;two</p><p>three</p>\n\n<!-- it\n\nit -->", ["One two", "three"]),
        ("Use <code>it</code> <b>now</b>\n\n<script>\nit\n\nit</script>", ["Use it now"]),
        ("- [x] done[^1] {#it}\n\n$$\nit = 2\n$$", ["done"]),
        ("## Шлюз\n**Он** хранит [данные](/он).", ["Шлюз", "Он хранит данные ."]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_sentences(text, sentences, line_end):
    text = text.replace("\n", line_end)
    document = read(text)
    assert [" ".join(document.words[s.start : s.stop]) for s in document.sentences] == sentences
    assert [text[slice(*token.chars)] for token in document.tokens] == document.words
    assert find_words(text, document.words) == [token.chars for token in document.tokens]


def test_inline_code_is_one_token_with_its_marks():
    assert read("Set `it. Or *not*` or ``a`b``.").words == [
        "Set",
        "`it. Or *not*`",
        "or",
        "``a`b``",
        ".",
    ]


def test_a_transcript_in_markdown_has_speakers_and_one_in_code_has_none():
    lines = "**Ann:** I broke it.\n\n**Bob**: I can fix it.\n"
    assert {token.speaker for token in read(lines).tokens} == {"Ann", "Bob"}
    assert {token.speaker for token in read(f"Log\n```\n{lines}```").tokens} == {None}
