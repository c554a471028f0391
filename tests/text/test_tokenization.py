import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo import corpora as named
from coref_zoo.errors import CorefZooError
from coref_zoo.lang import tokens
from coref_zoo.lang.en import tokens as english
from coref_zoo.text import tokenization
from coref_zoo.text.sentences import LONGEST_SENTENCE
from coref_zoo.text.tokenization import raw_text, tokenize


def cut(text, language="en"):
    document = tokenize(text, language)
    return " | ".join(" ".join(document.words[s.start : s.stop]) for s in document.sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \r\n\ufeff", ""),
        ("Hail", "Hail"),
        ("Eva didn't, and I cannot.", "Eva did n't , and I can not ."),
        ("Her well-read co-author’s id", "Her well - read co-author ’s id"),
        ("Dr. J. Lund got a Ph.D. in 1990–94.", "Dr. J. Lund got a Ph.D. in 1990 – 94 ."),
        ("He left the U.S. She stayed.", "He left the U.S. | She stayed ."),
        ('"Stop!" Max said. "Why?" she asked.', '" Stop ! " Max said . | " Why ? " she asked .'),
        ("It fell. [3] It broke.", "It fell . [ 3 ] | It broke ."),
        ("it fell. it broke.", "it fell . | it broke ."),
        ("one\r\n\r\ntwo\r\nthree", "one | two three"),
        ("Flood shuts school\nEva Lund is upset.", "Flood shuts school | Eva Lund is upset ."),
        (
            "Spring flood shuts the last school in the valley\nThe head is upset.",
            "Spring flood shuts the last school in the valley | The head is upset .",
        ),
        ("We sent it to\nEva and Max\nlast week.", "We sent it to Eva and Max last week ."),
        (
            "The head of the last school in the valley thanked\nEva Lund for the sandbags.",
            "The head of the last school in the valley thanked Eva Lund for the sandbags .",
        ),
        ("Bring:\n- rope\n- a lamp", "Bring : | - rope | - a lamp"),
    ],
)
def test_english(text, expected):
    assert cut(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Нет.", "Нет ."),
        ("Кто-то ушёл из-за нас. Жаль!", "Кто - то ушёл из-за нас . | Жаль !"),
        ("Он жил в г. Туле, см. site.ru.", "Он жил в г . Туле , см . site.ru ."),
        (
            "Паводок закрыл школу\nНина\xa0Громова огорчена.",
            "Паводок закрыл школу | Нина Громова огорчена .",
        ),
        ("Мы писали об этом\nв газету.", "Мы писали об этом в газету ."),
        ("Ни\u0301на и мои\u0306 пе\xadтух", "Нина и мой петух"),
    ],
)
def test_russian(text, expected):
    assert cut(text, "ru") == expected


def test_another_language():
    assert cut("Er kam z.B. heute. Gut!", "de") == "Er kam z.B. heute . | Gut !"


@pytest.mark.parametrize("code", ["qq", "English", "", "punctuation"])
def test_unknown_language(code):
    with pytest.raises(CorefZooError, match="no tokenizer for the language"):
        tokenize("", code)


@pytest.mark.parametrize("gap", ["  ", "\t", "\xa0", "\r\n", "\u200b "])
def test_any_space_is_a_space(gap):
    assert cut(f"Eva sat.{gap}She read.") == "Eva sat . | She read ."


def test_offsets_after_emoji_and_combining_marks():
    text = "👩\u200d🔧 Zoe\u0308's\r\nvan \ud83d"
    document = tokenize(text, "en")
    assert document.words[-4:] == ["Zoë", "'s", "van", "\ufffd"]
    assert [text[slice(*t.chars)] for t in document.tokens[-4:-1]] == ["Zoe\u0308", "'s", "van"]


@pytest.mark.parametrize("language", ["en", "ru"])
@given(text=st.text("aZ яЁ1.,-'\"«(\n\t/@🙂") | st.text())
def test_tokens_cover_the_text_in_order(language, text):
    position, skipped = 0, ""
    for token in tokenize(text, language).tokens:
        start, stop = token.chars
        assert position <= start < stop
        assert token.text.split() == [token.text]
        skipped, position = skipped + text[position:start], stop
    assert not any(map(str.isalnum, skipped + text[position:]))


@pytest.mark.parametrize(("language", "word"), [("en", "owl "), ("ru", "сова "), ("en", "!")])
def test_text_without_full_stops(language, word):
    document = tokenize(word * 2500, language)
    assert document.tokens[-1].chars[1] == len((word * 2500).rstrip())
    assert max(s.stop - s.start for s in document.sentences) <= LONGEST_SENTENCE


def test_ordinary_words_are_cut_as_spacy_would():
    stems = ["owl", "Eva", "US", "I", "Mr", "cannot", "wed", "42", "don't", "Eva’s", "we'll"]
    for parts in product(["", '"', "("], stems, ["", ".", ",", "?", '."', "”,", "!”"]):
        run = "".join(parts)
        assert english.cut_words(run) == english._like_ontogum(english._spacy()(run)), run


def test_ordinary_text_loads_no_library():
    code = (
        "import sys; from coref_zoo.text import resolution, tokenization;"
        "resolution.resolve(tokenization.tokenize(\"Eva's van sank, Dr. Li said.\", 'en'), 'en');"
        "sys.exit(bool({'spacy', 'torch', 'numpy', 'pymorphy3'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_threads_share_a_tokenizer_that_forgets(monkeypatch):
    spacy = english._spacy()
    first = spacy._tokenizer
    monkeypatch.setattr(tokens, "_MOST_STRINGS", len(first.vocab.strings) + 300)
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(cut, [f"w{n}x-ray" for n in range(200)]))
    assert results == [f"w{n}x - ray" for n in range(200)]
    assert spacy._tokenizer is not first


def test_agreement_with_ontogum(corpora):
    gold, found = set(), set()
    for document in map(raw_text, list(named.read("ontogum:dev"))[::4]):
        gold |= {(document.id, token.chars) for token in document.tokens}
        found |= {(document.id, token.chars) for token in tokenize(document.text, "en").tokens}
    assert len(gold & found) > 0.99 * max(len(gold), len(found))


def test_agreement_with_rucor(corpora):
    folder = corpora / "rucor"

    def rows(name):
        return [line.split("\t") for line in (folder / name).read_text("utf-8").split("\n")[1:-1]]

    ids = set((folder / "splits" / "dev.ids").read_text().split())
    gold = {(row[0], int(row[1]), int(row[2])) for row in rows("Tokens.txt") if row[0] in ids}
    found = set()
    for id, path, *_ in rows("Documents.txt"):
        if id in ids:
            text = (folder / "rucoref_texts" / path).read_bytes().decode("utf-8-sig")
            found |= {(id, a, b - a) for a, b in (t.chars for t in tokenize(text, "ru").tokens)}
    assert len(gold & found) > 0.99 * max(len(gold), len(found))


def test_a_text_past_the_limit_is_refused_before_any_word_is_cut(monkeypatch):
    monkeypatch.setattr(tokenization, "get_language", None)
    with pytest.raises(CorefZooError, match="limit of 1,000,000 tokens"):
        tokenize("a " * 1_000_001, "en")


def test_punctuation_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(tokenization, "MOST_TOKENS", 4)
    assert tokenize("Go, now.", "en").words == ["Go", ",", "now", "."]
    with pytest.raises(CorefZooError, match="limit of 4 tokens"):
        tokenize("Go, go now.", "en")


@given(st.text("ае\u0301\u0308\xad\u200d\ud800 .-\n\u200bя", max_size=12))
def test_words_are_found_again_where_they_were_cut(text):
    document = tokenize(text, "ru")
    places = tokenization.place_words(text, document.words)
    assert places == [token.chars for token in document.tokens]


@pytest.mark.parametrize("dash", ["—", "--"])
@pytest.mark.parametrize("marks", [",", "?", ".", ",”"])
def test_marks_before_a_dash_are_no_part_of_the_word(marks, dash):
    words = tokenize(f"Tell me{marks}{dash}I'm here", "en").words
    assert words == ["Tell", "me", *marks, dash, "I", "'m", "here"]
