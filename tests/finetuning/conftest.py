from itertools import islice

import pytest

from coref_zoo import corpora, formats

PRONOUNS = {"he", "she", "it", "they", "his", "her", "its", "their", "him", "them"}


def with_marked_articles(document):
    """A scheme that no fixture model knows: pronouns in one chain, and each "the" a singleton."""
    words = [word.lower() for word in document.words]
    chain = [(i, i) for i, word in enumerate(words) if word in PRONOUNS]
    singletons = [[(i, i)] for i, word in enumerate(words) if word == "the"]
    return document.with_clusters([cluster for cluster in (chain, *singletons) if cluster])


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    """A folder with `train.jsonl` and `dev.jsonl` in that scheme."""
    folder = tmp_path_factory.mktemp("own")
    documents = [with_marked_articles(one) for one in islice(corpora.read("sample:train"), 12)]
    formats.write(documents[:9], folder / "train.jsonl")
    formats.write(documents[9:], folder / "dev.jsonl")
    return folder
