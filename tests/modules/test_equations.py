"""Each fast part against its equation, written plainly."""

import math
from itertools import combinations

import numpy as np
import pytest
import torch
from torch.testing import assert_close

import coref_zoo.plugin  # noqa: F401
from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Document
from coref_zoo.modules.antecedent_scorers.biaffine import Biaffine
from coref_zoo.modules.antecedent_scorers.pair_ffnn import PairFfnn
from coref_zoo.modules.calibration import Calibration
from coref_zoo.modules.candidate_selectors import Nearest, NearestAndBest
from coref_zoo.modules.candidate_selectors.similar import NearestBestAndSimilar
from coref_zoo.modules.layers import Dropout, distance_buckets
from coref_zoo.modules.mention_embedders.spans import Endpoints, HeadAttention, Mean, Width
from coref_zoo.modules.mention_proposers import EnumeratedSpans
from coref_zoo.modules.metrics import area_under_curve
from coref_zoo.modules.pair_embedders.base import PairFeatures
from coref_zoo.modules.pair_embedders.blank import BlankPair
from coref_zoo.modules.pair_embedders.discourse import MentionDistance, Nesting, SentenceDistance
from coref_zoo.modules.structures import BlockwiseTensor, Context, Mentions, blocks
from coref_zoo.modules.token_embedders.characters import CharacterCnn

SENTENCES = [(0, 7), (7, 8), (8, 40)]


@pytest.fixture(params=range(3))
def context(request):
    torch.manual_seed(request.param)
    passage = Passage(Document.from_words([["w"] * (b - a) for a, b in SENTENCES]), "en")
    return Context(passage, 0, torch.randn(40, 5), torch.randn(40, 6))


@pytest.fixture
def mentions(context):
    spans = torch.arange(0, 40, 2)[:, None].repeat(1, 2)
    return Mentions(spans, torch.randn(20), torch.randn(20, 7, requires_grad=True))


def test_mention_scores_are_an_ffnn_of_the_span_vectors(context):
    attention, width = HeadAttention(5, 6).eval(), Width().eval()
    embedders = [Endpoints(6), attention, Mean(5), width]
    proposer = EnumeratedSpans(embedders, max_width=4, block_size=7).eval()
    proposals = proposer(context)
    spans = [(s, e) for a, b in SENTENCES for s in range(a, b) for e in range(s, min(s + 4, b))]
    assert list(map(tuple, proposals.spans.tolist())) == spans
    vectors = []
    for start, end in spans:
        words = context.embeddings[start : end + 1]
        weights = attention.word_scores(context)[start : end + 1].softmax(0)
        ends = context.states[start], context.states[end]
        size = width.embedding.weight[end - start]
        vectors.append(torch.cat([*ends, weights @ words, words.mean(0), size]))
    assert_close(
        torch.cat([e(context, proposals.spans) for e in embedders], 1), torch.stack(vectors)
    )
    assert_close(proposals.scores, proposer.scorer(torch.stack(vectors)))


def test_pruning_is_greedy_and_keeps_no_crossing_spans(context):
    proposer = EnumeratedSpans([Endpoints(6)], max_width=6, spans_per_word=0.8).eval()
    proposals = proposer(context)
    spans, kept = proposals.spans.tolist(), []
    for index in proposals.scores.argsort(descending=True).tolist():
        pairs = (sorted([spans[index], spans[other]]) for other in kept)
        if len(kept) < 32 and not any(a < c <= b < d for (a, b), (c, d) in pairs):
            kept.append(index)
    assert proposer.prune(context, proposals).tolist() == sorted(kept)


def plain_biaffine(scorer, anaphor, antecedent, features):
    a, b = scorer.anaphor(anaphor), scorer.antecedent(antecedent)
    paper = b @ scorer.bilinear.weight @ a + scorer.prior.weight[0] @ a
    if scorer.diagonal is not None:
        paper = paper + anaphor @ torch.diag(scorer.diagonal) @ antecedent
    return paper if scorer.features is None else paper + features @ scorer.features(a)


def plain_ffnn(scorer, anaphor, antecedent, features):
    i, j = scorer.reduce(anaphor), scorer.reduce(antecedent)
    product = [i * j] if scorer._dims[2] else []
    return scorer.network(torch.cat([i, j, *product, features])[None])[0]


@pytest.mark.parametrize(
    ("kind", "plain", "settings"),
    [
        (Biaffine, plain_biaffine, {}),
        (Biaffine, plain_biaffine, {"use_features": False}),
        (Biaffine, plain_biaffine, {"diagonal": True, "equal_start": True}),
        (PairFfnn, plain_ffnn, {}),
        (PairFfnn, plain_ffnn, {"product": False}),
        (PairFfnn, plain_ffnn, {"reduced_dim": 4}),
    ],
)
def test_antecedent_scores_and_their_gradients(kind, plain, settings, context, mentions):
    embedders = [MentionDistance(3).eval(), SentenceDistance(2).eval()]
    features = PairFeatures(embedders, context, mentions)
    scorer = kind(7, 5, hidden_dims=[8, 8], block_size=9, **settings).eval()
    candidates, vectors = Nearest(4)(mentions), mentions.vectors
    fast = scorer(vectors, candidates, features)[candidates.mask]
    pairs = [(i, j) for i in range(20) for j in range(i - 1, max(i - 5, -1), -1)]
    slow = torch.stack(
        [
            plain(scorer, vectors[i], vectors[j], features.vectors(*torch.tensor([i, j])))
            for i, j in pairs
        ]
    )
    assert_close(fast, slow)
    inputs = [vectors, *scorer.parameters()]
    assert_close(*(torch.autograd.grad(s.square().sum(), inputs) for s in (fast, slow)))
    with torch.no_grad():  # as in prediction
        assert_close(scorer(vectors, candidates, features)[candidates.mask], slow)


class Doubled(MentionDistance):
    def forward(self, *arguments):
        return 2 * super().forward(*arguments)


@pytest.mark.parametrize("embedders", [[], [Doubled(3)], [BlankPair(2), Nesting(3)], [Nesting(3)]])
def test_prediction_scores_pairs_alike_with_any_kind_of_feature(embedders, context, mentions):
    features = PairFeatures([one.eval() for one in embedders], context, mentions)
    scorer = PairFfnn(7, sum(one.output_dim for one in embedders)).eval()
    inputs = mentions.vectors, Nearest(4)(mentions), features
    expected = scorer(*inputs)
    with torch.no_grad():
        assert_close(scorer(*inputs), expected)


def test_far_candidates_are_the_best_of_a_bounded_pool(mentions):
    selector = NearestAndBest(7, count=2, best=3, pool=6, size=4, block_size=4).eval()
    candidates = selector(mentions)
    products = selector.queries(mentions.vectors) @ selector.keys(mentions.vectors).T / 2
    for i in range(20):
        pool = range(max(i - 8, 0), max(i - 2, 0))
        far = sorted(pool, key=lambda j: -(products[i, j] + mentions.scores[j]).item())[:3]
        expected = [j for j in (i - 1, i - 2) if j >= 0] + far
        assert candidates.indices[i][candidates.mask[i]].tolist() == expected
        assert_close(candidates.scores[i][candidates.mask[i]], products[i, expected])
    assert_close(selector.rescore(mentions, candidates).scores, candidates.scores)


@pytest.mark.parametrize(("length", "block_size"), [(20, 1), (20, 4), (20, 99), (3, 4), (0, 4)])
def test_similar_candidates_share_words_and_gain_a_bonus(mentions, length, block_size):
    vocabulary = ["a", "b", "c", "d", "Ida", "Tom"]
    words = [vocabulary[n] for n in torch.randint(6, (45,))]
    passage = Passage(Document.from_words([words]), "en")
    spans = mentions.spans + torch.randint(2, (20, 1)) * torch.tensor([0, 1])
    context = Context(passage, 5, torch.zeros(40, 1), torch.zeros(40, 1))
    mentions = Mentions(
        spans[:length], mentions.scores[:length], mentions.vectors[:length], context
    )
    settings = {"count": 2, "best": 1, "pool": 12, "size": 4, "block_size": block_size}
    selector = NearestBestAndSimilar(
        7, similar=2, min_overlap=0.4, bonus=3, name_bonus=5, **settings
    ).eval()
    plain = NearestAndBest(7, **settings).eval()
    plain.load_state_dict(selector.state_dict())
    learned, found = plain(mentions), selector(mentions)

    weights = torch.tensor([math.log(41 / max(words[5:].count(w), 1)) for w in vocabulary])
    bags = [
        weights * torch.tensor([words[5 + s : 6 + e].count(w) for w in vocabulary])
        for s, e in spans
    ]
    named = torch.tensor([bool(bag[4:].any()) for bag in bags[:length]])
    products = selector.queries(mentions.vectors) @ selector.keys(mentions.vectors).T / 2
    for i in range(length):
        overlap = torch.zeros(length)
        for j in range(max(i - 14, 0), max(i - 2, 0)):
            cosine = torch.cosine_similarity(bags[i], bags[j], dim=0)
            overlap[j] = cosine if cosine >= 0.4 else 0
        taken = learned.indices[i][learned.mask[i]].tolist()
        expected = found.indices[i][found.mask[i]].tolist()
        eligible = {j for j in range(length) if overlap[j] and j not in taken}
        added = expected[len(taken) :]
        assert expected[: len(taken)] == taken and set(added) <= eligible
        assert len(set(added)) == len(added) == min(len(eligible), 2)
        assert_close(
            found.scores[i][found.mask[i]],
            (products[i] + (3 + 5 * named * named[i]) * overlap)[expected],
        )
    assert (found.mask.sum() > learned.mask.sum()) == (length == 20)
    assert_close(selector.rescore(mentions, found).scores, found.scores)
    assert selector.train()(mentions).indices.shape == learned.indices.shape


def test_a_name_has_a_capital_inside_a_sentence_and_no_lower_case_form():
    sentences = [["Ida", "and", "I", "met", "Bill"], ["Then", "Ida", "paid", "the", "bill"]]
    assert Passage(Document.from_words(sentences), "en").looks_like_name.nonzero()[0].tolist() == [
        0,
        6,
    ]


def test_the_character_cnn_is_a_convolution_and_a_maximum_over_each_word_alone():
    cnn, words = CharacterCnn(4, 3, [2, 3]), ["a", "gate", "a", "ворота"]
    spelling = torch.tensor([[[*map(ord, word), *[0] * (9 - len(word))] for word in words]])
    for word, vector in zip(words, cnn(spelling)[0], strict=True):
        expected = []
        for width, linear in zip((2, 3), cnn.filters, strict=True):
            letters = cnn.characters(torch.tensor([*map(ord, word.ljust(width, "\0"))]))
            kernel = linear.weight.view(3, 4, width)
            expected.append(torch.conv1d(letters.T, kernel, linear.bias).relu().amax(1))
        assert_close(vector, torch.cat(expected))


@pytest.mark.parametrize("length", [0, 3, 10])
def test_a_tensor_filled_by_blocks_has_their_values_and_gradients(length):
    values, filled = torch.randn(length, 2, requires_grad=True), BlockwiseTensor(length)
    for rows in blocks(length, 4):
        filled[rows] = values[rows] ** 2
    assert_close(filled.tensor, values**2)
    assert_close(torch.autograd.grad(filled.tensor.sum(), values)[0], 2 * values)


def test_distance_buckets_are_the_papers():
    distances = torch.tensor([0, 1, 2, 3, 4, 5, 7, 8, 15, 16, 31, 32, 63, 64, 9999])
    assert distance_buckets(distances).tolist() == [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9]


@pytest.mark.parametrize("rate", [0.2, 0.5])
def test_dropout_drops_its_share_from_every_position_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    output = Dropout(rate)(torch.ones(40_000, 4))
    assert_close((output == 0).float().mean(0), torch.full([4], rate), atol=0.01, rtol=0)
    assert output.mean().item() == pytest.approx(1, abs=0.01)


def test_auc_is_the_share_of_rightly_ordered_pairs():
    generator = np.random.default_rng(0)
    scores, labels = generator.integers(0, 9, 60), generator.random(60) < 0.3
    wins = [
        (np.sign(s - t) * (1 if a else -1) + 1) / 2
        for (s, a), (t, b) in combinations(zip(scores, labels, strict=True), 2)
        if a != b
    ]
    assert area_under_curve(scores, labels) == pytest.approx(np.mean(wins))


def test_calibration_recovers_the_true_probabilities():
    generator = np.random.default_rng(0)
    odds = generator.normal(2, 4, 20_000)
    calibration = Calibration()
    calibration.fit(list(odds), list(generator.random(len(odds)) < 1 / (1 + np.exp(1 - odds / 2))))
    assert calibration.probabilities([2.0, 6.0]) == pytest.approx(
        [0.5, 1 / (1 + math.e**-2)], abs=0.02
    )


def test_the_same_name_is_found_before_a_likelier_mention_with_only_its_surname():
    words = ["so", "Ida", "Berg", "met", "Berg", "a", "b", "c", "Ida", "Berg"]
    passage = Passage(Document.from_words([words]), "en")
    context = Context(passage, 0, torch.zeros(10, 1), torch.zeros(10, 1))
    spans = torch.tensor([(1, 2), (4, 4), (5, 5), (7, 7), (8, 9)])
    mentions = Mentions(spans, torch.tensor([0.0, 2, 9, 0, 0]), torch.zeros(5, 1), context)
    found = NearestBestAndSimilar(1, count=1, best=1, similar=1).eval()(mentions)
    assert found.indices[4].tolist() == [3, 2, 0]  # the nearest, the best, and the most alike
