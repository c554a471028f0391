"""A model's chains can be any spans at all, in any text."""

import re
from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from coref_zoo.document import Document
from coref_zoo.rewriting import Options
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.heads import find_head
from coref_zoo.text.profiles import profile
from coref_zoo.text.resolution import resolve
from coref_zoo.text.speech import speech_turns
from coref_zoo.text.tokenization import tokenize
from tests.entities.helpers import result_from

MARKS = ". , - — ( ) [ ] \" « » ' : ? 7 $ ★ ** ` { } < > /"
WORDS = {
    "en": "Eva Eva Max Lund Mr. Minister B. IT NORA the the a owls owl few and who he her his it "
    "they them both their 's 're 'm my mine I you your of she is am van İ",
    "ru": "Нина Нина Олег Кворк Петрова леди дом дом старые сама многие и он она они его её их им "
    "ней о с из видел вижу МГУ мой я вы тебя А . город Google ß",
}
GAPS = [" "] * 12 + ["", "", "\n", "\r\n\r\n", "\t", "\xa0"]


def any_document(language, random):
    vocabulary = WORDS[language].split() * 2 + MARKS.split()
    sentences = [random.choices(vocabulary, k=random.randint(1, 12)) for _ in range(4)]
    if random.random() < 0.3:
        document = Document.from_words([[*words, random.choice(["", " "])] for words in sentences])
    else:
        text = ". ".join("".join(w + random.choice(GAPS) for w in words) for words in sentences)
        document = tokenize(random.choice([str, str, str, str.upper, str.lower])(text), language)
    if random.random() < 0.5:
        names = random.choices(
            ["Eva", "Нина", "S_1", "ЯН ЛИ", "x", None], k=len(document.sentences)
        )
        spoken = (names[document.sentence_of(i)] for i in range(len(document.tokens)))
        tokens = (replace(t, speaker=s) for t, s in zip(document.tokens, spoken, strict=True))
        document = replace(document, tokens=tuple(tokens))
    size = len(document.tokens)
    spans = [(i, min(size - 1, i + random.choice([0, 0, 0, 0, 1, 2, 5, 14]))) for i in range(size)]
    random.shuffle(spans)
    return raw_text(document).with_clusters([spans[i::8] for i in range(min(7, size))])


def applied(text, edits, start, stop):
    text = text[:stop]
    for edit in reversed(edits):
        text = text[: edit.chars[0]] + edit.text + text[edit.chars[1] :]
    return text[start:]


def check(language, seed):
    random = Random(seed)
    document = any_document(language, random)
    types = random.choices(["person", "organization", "other"], k=random.choice([0, 7]))
    chances = {word: random.random() for word in document.words}
    result = result_from(document, language, chances, types, edit_threshold=0.0)
    text, edits = result.text, result.edits
    assert [entity.cluster for entity in result.entities] == list(range(len(result.clusters)))
    assert applied(text, edits, 0, len(text)) == result.resolved == result.rewrite()
    assert all(0 <= edit.probability <= 1 and edit.text for edit in edits)
    confident = [edit for edit in edits if edit.probability >= 0.6]
    assert result.rewrite(edit_threshold=0.6) == applied(text, confident, 0, len(text))

    start, stop = sorted(random.choices(range(len(text) + 1), k=2))
    inside = [edit for edit in edits if start <= edit.chars[0] and edit.chars[1] <= stop]
    assert result.rewrite(start, stop) == applied(text, inside, start, stop)

    rewriter = result.rewriter
    edges = {edge for token in document.tokens for edge in token.chars}
    for flags in product([False, True], repeat=4):
        found = rewriter.edits(start, stop, Options(0.0, *flags))
        places = [start, *(edge for edit in found for edge in edit.chars), stop]
        assert all(one <= other for one, other in pairwise(places))
        assert edges >= set(places[1:-1])
        options = dict(
            zip(("descriptions", "first_only", "brackets", "speakers"), flags, strict=True)
        )
        assert result.rewrite(start, stop, **options) == applied(text, found, start, stop)

    resolved = resolve(document, language)
    for word in ("★", "owls", "eva", "видел", "мгу"):
        assert resolved.lower().count(word) >= text.lower().count(word)
    assert re.findall("[\n\t\xa0]", resolved) == re.findall("[\n\t\xa0]", text)
    return len(edits)


@pytest.mark.parametrize("language", WORDS)
def test_edits_never_overlap_and_nothing_else_changes(language):
    assert sum(check(language, seed) for seed in range(40)) > 3


@pytest.mark.parametrize("language", WORDS)
def test_every_span_has_a_head(language):
    for seed in range(100):
        document = any_document(language, Random(seed))
        assert len(speech_turns(document)) == len(document.tokens)
        for start, end in (span for cluster in document.clusters() for span in cluster):
            head = profile(document, start, end, coordination=True).head
            assert start <= head == find_head(document, start, end) <= end
