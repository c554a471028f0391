from dataclasses import replace

import pytest
import torch
from allennlp.common import Params
from allennlp.data import Token, Vocabulary

import coref_zoo.plugin  # noqa: F401
from coref_zoo.dataset_readers.indexers import SpellingIndexer
from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.modules.mention_embedders.base import MentionEmbedder
from coref_zoo.modules.pair_embedders.base import PairEmbedder
from coref_zoo.modules.structures import Context, Mentions
from coref_zoo.modules.token_embedders import Capitals

TEXT = "Вера купила новую лампу . | Она поставила лампу у окна . | Иван и Мария хвалили новую лампу"
SPANS = {
    "Вера": (0, 0),
    "новую лампу": (2, 3),
    "Она": (5, 5),
    "лампу": (7, 7),
    "Иван": (11, 11),
    "Иван и Мария": (11, 13),
    "ту же": (15, 16),
}
DOCUMENT = Document.from_words([sentence.split() for sentence in TEXT.split("|")])


def prepare(document=DOCUMENT, language="ru"):
    words = torch.arange(17.0)[:, None].repeat(1, 2)
    words[:, 1] = 1
    spans = torch.tensor(list(SPANS.values()))
    return Context(Passage(document, language), 0, words, words), Mentions(spans, None, None)


def category(settings, anaphor, antecedent, **options):
    vocab = Vocabulary(tokens_to_add={"genres": ["news"]})
    embedder = PairEmbedder.from_params(Params({"type": settings}), vocab=vocab).eval()
    pair = torch.tensor([list(SPANS).index(anaphor), list(SPANS).index(antecedent)])
    return int(embedder.category(embedder.describe(*prepare(**options)), *pair))


@pytest.mark.parametrize(
    ("name", "anaphor", "antecedent", "expected"),
    [
        ("exact_match", "ту же", "новую лампу", 1),
        ("exact_match", "лампу", "новую лампу", 0),
        ("head_match", "лампу", "новую лампу", 1),
        ("head_match", "лампу", "Вера", 0),
        ("partial_match", "лампу", "новую лампу", 2),
        ("partial_match", "Она", "Вера", 0),
        ("endpoint_match", "лампу", "новую лампу", 1),
        ("mention_distance", "лампу", "Вера", 3),
        ("sentence_distance", "Иван", "Вера", 2),
        ("nesting", "Иван и Мария", "Иван", 2),
        ("nesting", "Иван", "лампу", 0),
        ("gender_match", "Она", "Вера", 1),
        ("gender_match", "Иван", "Вера", 2),
        ("number_match", "Она", "Вера", 1),
        ("animacy_match", "лампу", "Вера", 2),
        ("both_proper", "Иван", "Вера", 1),
        ("both_proper", "Она", "Вера", 0),
        ("both_pronouns", "Она", "Вера", 0),
        ("anaphor_pronoun", "Она", "Вера", 1),
        ("antecedent_pronoun", "Она", "Вера", 0),
        ("antecedent_pronoun", "лампу", "Она", 1),
        ("speaker", "Она", "Вера", 0),
    ],
)
def test_pair_features(name, anaphor, antecedent, expected):
    assert category(name, anaphor, antecedent) == expected


def test_speakers_and_genres():
    tokens = [replace(t, speaker="Ann" if i < 6 else "Bo") for i, t in enumerate(DOCUMENT.tokens)]
    spoken = replace(DOCUMENT, tokens=tuple(tokens), genre="news")
    assert [category("speaker", m, "Вера", document=spoken) for m in ("Она", "лампу")] == [1, 2]
    assert category("genre", "Она", "Вера", document=spoken) == 1
    assert category("genre", "Она", "Вера", document=replace(spoken, genre="recipe")) == 0


def test_head_word_cosine_and_coordination():
    context, mentions = prepare()
    heads = MentionEmbedder.by_name("head_word")(2)(context, mentions.spans)
    assert heads[:4, 0].tolist() == [0, 3, 5, 7]
    cosine = PairEmbedder.by_name("head_cosine")()
    found = cosine(cosine.describe(context, mentions), torch.tensor([3, 2]), torch.tensor([1, 0]))
    torch.testing.assert_close(found[:, 0], torch.cosine_similarity(heads[[3, 2]], heads[[1, 0]]))
    number = MentionEmbedder.by_name("number")
    assert [int(number(c)(context, mentions.spans)[5].argmax()) for c in (False, True)] == [1, 2]


def test_annotation_that_nothing_can_supply_is_refused():
    with pytest.raises(CorefZooError, match="lemma"):
        category("gender_match", "Она", "Вера", language="en")


def test_capitals_tell_four_shapes_apart_in_any_alphabet():
    shapes = [["gate", "вера", "7", "中"], ["Nora", "Вера", "I"], ["iPod", "пРО"], ["NATO", "МГУ"]]
    tokens = [Token(word) for words in shapes for word in words]
    spelling = torch.from_numpy(SpellingIndexer().tokens_to_indices(tokens, None)["spelling"])
    embedder = Capitals()
    rows = [number for number, words in enumerate(shapes) for _ in words]
    assert torch.equal(embedder(spelling[None])[0], embedder.embedding.weight[rows])
