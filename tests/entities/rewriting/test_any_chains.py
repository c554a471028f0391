"""A model's chains can be any spans at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coref_zoo.document import Document
from coref_zoo.entities.rewriting import rewrite
from coref_zoo.text.heads import find_head
from coref_zoo.text.profiles import profile
from coref_zoo.text.speech import speech_turns

MARKS = ["", " ", *[".", ",", "-", "—", "(", ")", '"', "«", "»", ":", "?", "7", "$", "★"]]
WORDS = {
    "en": [
        "Eva",
        "the",
        "a",
        "owls",
        "and",
        "who",
        "he",
        "her",
        "his",
        "it",
        "they",
        "their",
        "'s",
        "'re",
        "my",
        "of",
        "she",
    ],
    "ru": [
        "Нина",
        "Олег",
        "Кворк",
        "дом",
        "старые",
        "и",
        "он",
        "она",
        "его",
        "её",
        "их",
        "им",
        "ней",
        "о",
        "с",
        "видел",
        "МГУ",
        "мой",
    ],
}


@pytest.mark.parametrize("language", WORDS)
@settings(max_examples=150)
@given(random=st.randoms(use_true_random=True))
def test_nothing_fails_and_no_other_word_is_lost(language, random):
    vocabulary = WORDS[language] * 2 + MARKS
    sentences = [random.choices(vocabulary, k=random.randint(1, 12)) for _ in range(4)]
    document = Document.from_words(sentences)
    size = len(document.tokens)
    spans = [(i, min(size - 1, i + random.choice([0, 0, 0, 1, 2, 5]))) for i in range(size)]
    random.shuffle(spans)
    resolved = rewrite(document.with_clusters([spans[0::3], spans[1::3]]), language)
    for word in ("★", "owls", "Eva", "видел", "МГУ"):
        assert resolved.lower().count(word.lower()) >= document.words.count(word)
    assert len(speech_turns(document)) == size
    for start, end in spans:
        head = profile(document, start, end, coordination=True).head
        assert start <= head == find_head(document, start, end) <= end
