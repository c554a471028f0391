from dataclasses import replace

import pytest
import torch
from torch.testing import assert_close

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Document
from coref_zoo.entities.profile import EntityProfile
from coref_zoo.inference.decisions import clusters_of
from coref_zoo.lang import get_language
from coref_zoo.modules.candidate_selectors import Nearest
from coref_zoo.modules.decoders import BestChain
from coref_zoo.modules.entity_scorers import ClusterRanking
from coref_zoo.modules.entity_scorers.clauses import POSITIONS, clause_neighbours
from coref_zoo.modules.entity_scorers.names import NAME_FEATURES, compare_names, name_parts
from coref_zoo.modules.entity_scorers.walk import FEATURES
from coref_zoo.modules.structures import Context, Links, Mentions, Proposals


def table(words, spans=None, speakers=None, count=4, score=None):
    """Each word is a mention unless `spans` says otherwise. Links score `score`, or at random."""
    document = Document.from_words([words])
    if speakers:
        tokens = (replace(t, speaker=s) for t, s in zip(document.tokens, speakers, strict=True))
        document = replace(document, tokens=tuple(tokens))
    states = torch.zeros(len(words), 1)
    context = Context(Passage(document, "en"), 0, states, states)
    spans = torch.tensor(spans or [(i, i) for i in range(len(words))])
    mentions = Mentions(spans, torch.zeros(len(spans)), states[: len(spans)], context)
    candidates = Nearest(count)(mentions)
    shape = candidates.mask.shape
    scores = 2 * torch.randn(shape) if score is None else torch.full(shape, score)
    scores = torch.nn.functional.pad(scores.masked_fill(~candidates.mask, -torch.inf), (1, 0))
    return context, Links(Proposals(spans, mentions.scores), mentions, candidates, scores)


def chains(context, links, **settings):
    found = clusters_of(BestChain()(context, ClusterRanking(**settings)(context, links)))
    return [[start for start, _ in cluster] for cluster in found]


def plain_scores(scorer, context, links):
    """The docstring's equation, with each entity described anew from all of its mentions."""
    spans = context.passage_spans(links.mentions.spans)
    traits = [context.passage.trait_reader.read(span) for span in spans]
    neighbours = clause_neighbours(context.passage.document, spans, get_language("en"))
    names = [name_parts(context.passage.trait_reader, span) for span in spans]
    entity_of, scores = [], []
    for i, mention in enumerate(traits):
        masses = {}
        for column, j in enumerate(links.candidates.indices[i][links.candidates.mask[i]].tolist()):
            profile = EntityProfile()
            for k in range(i):
                if entity_of[k] == entity_of[j]:
                    profile.add(traits[k])
            features = [FEATURES[pair] for pair in profile.compare(mention).items()]
            bonus = (scorer.shared + scorer.by_role[mention.role])[features].sum()
            if scorer.in_clause is not None:
                own = (at for other, at in neighbours[i] if entity_of[other] == entity_of[j])
                bonus = bonus + scorer.in_clause[next(own, 0)]
            if scorer.name_weights is not None:
                known = [names[k] for k in range(i) if entity_of[k] == entity_of[j]]
                bonus = bonus + scorer.name_weights[list(compare_names(names[i], known))].sum()
            scores.append(links.scores[i, 1 + column] + bonus)
            masses[entity_of[j]] = masses.get(entity_of[j], 0) + scores[-1].exp().item()
        best = max(masses, key=masses.get, default=None)
        entity_of.append(best if masses and masses[best] > 1 else i)
    return torch.stack(scores), entity_of


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("clauses", [False, True])
@pytest.mark.parametrize("names", [False, True])
def test_scores_gradients_and_chains_follow_the_equation(seed, clauses, names):
    torch.manual_seed(seed)
    pool = ["I", "you", "he", "she", "they", "Ida", "Tom", "boats", "we", "him", "her"]
    pool += ["Thomas", "11", "12"]
    words = [pool[i] for i in torch.randint(len(pool), (30,))]
    context, links = table(words, speakers=["ABC"[i // 4 % 3] for i in range(30)])
    scorer = ClusterRanking(rules=False, clauses=clauses, names=names)
    scorer.shared.data.normal_(std=0.3)
    rescored = scorer(context, links)
    fast = rescored.scores[:, 1:][rescored.candidates.mask]
    slow, entity_of = plain_scores(scorer, context, links)
    assert_close(fast, slow)
    weights = list(scorer.parameters())
    gradients = [torch.autograd.grad(s.square().sum(), weights) for s in (fast, slow)]
    assert_close(*gradients, rtol=1e-4, atol=1e-4)
    for chain in clusters_of(BestChain()(context, rescored)):
        assert [i for i, entity in enumerate(entity_of) if entity == chain[0][0]] == [
            start for start, _ in chain
        ]


@pytest.mark.parametrize("score", [-20.0, 9.0])
def test_i_is_its_speaker_whatever_the_pairs_say_and_however_far_back(score):
    speakers = ["Ida", "Sam", "Sam", "Sam", "Ida"]
    found = chains(*table(["I", "I", "my", "me", "I"], speakers=speakers, count=1, score=score))
    assert found == [[0, 4], [1, 2, 3]]


def test_the_rules_can_be_turned_off():
    assert chains(*table(["I", "I"], speakers=["Ida", "Sam"], score=9.0), rules=False) == [[0, 1]]


def test_a_mr_does_not_reach_a_mrs_through_a_pronoun():
    words = ["Mrs.", "Lund", "they", "Mr.", "Lund"]
    assert chains(*table(words, [(0, 1), (2, 2), (3, 4)], count=1, score=9.0)) == [[0, 2]]


def test_only_one_of_two_overlapping_names_is_the_speaker():
    words, spans = ["I", "Ida", "'s"], [(0, 0), (1, 1), (1, 2)]
    context, links = table(words, spans, ["Ida", "Sam", "Sam"], score=-20.0)
    links.mentions.scores[2] = 1
    found = clusters_of(BestChain()(context, ClusterRanking()(context, links)))
    assert found == [[(0, 0), (1, 2)]]


def test_work_grows_in_step_with_the_document(monkeypatch):
    calls = []
    for name in ("add", "compare"):
        method = getattr(EntityProfile, name)
        monkeypatch.setattr(EntityProfile, name, lambda *a, m=method: calls.append(1) or m(*a))
    for length in (100, 1000):
        calls.clear()
        assert chains(*table(["she"] * length, score=3.0)) == [list(range(length))]
        assert len(calls) == 2 * length - 1


@pytest.mark.parametrize(
    ("text", "is_parted"),
    [
        ("he asked him", True),
        ("Tom asked him", True),
        ("she thanked her .", True),
        ("she thanked her aunt", False),
        ("he asked himself", False),
        ("he left , and him", False),
        ("he said he", False),
    ],
)
def test_an_object_is_parted_from_the_subject_of_its_clause(text, is_parted):
    words = text.split()
    last = max(i for i, word in enumerate(words) if word.startswith(("he", "him")))
    context, links = table(words, spans=[(0, 0), (last, last)], score=2.0)
    assert chains(context, links) == [[0, last]]
    assert chains(context, links, clauses=True) == ([] if is_parted else [[0, last]])


def test_the_start_of_a_clause_is_not_sought_anew_for_each_pronoun(monkeypatch):
    calls = []
    monkeypatch.setattr(
        "coref_zoo.modules.entity_scorers.clauses._ends_clause", lambda *_: calls.append(1)
    )
    document = Document.from_words([["he", "saw", "him"] * 100])
    found = clause_neighbours(document, [(i, i) for i in range(300)], get_language("en"))
    assert [(other, POSITIONS[at][2]) for other, at in found[-1]] == [(297, "near"), (294, "far")]
    assert len(calls) == 300


def test_an_object_cannot_reach_its_subject_through_an_earlier_mention():
    spans = [(0, 0), (3, 3), (5, 5)]
    context, links = table("Tom rang . He asked him".split(), spans=spans, score=2.0)  # noqa: SIM905
    scorer = ClusterRanking(clauses=True)
    rescored = scorer(context, links)
    assert clusters_of(BestChain()(context, rescored)) == [spans[:2]]
    (gradient,) = torch.autograd.grad(rescored.scores[2, 1:3].sum(), scorer.in_clause)
    assert gradient[POSITIONS.index(("object", "after a subject pronoun", "near"))] == 2


@pytest.mark.parametrize(
    ("language", "entity", "mention", "person", "number"),
    [
        ("en", ["William Lund"], "Bill", "short form", "unknown"),
        ("en", ["Bill"], "William Lund", "short form", "unknown"),
        ("en", ["William Lund", "Bill"], "Bill", "unknown", "unknown"),
        ("en", ["William Lund"], "Bill Berg", "unknown", "unknown"),
        ("en", ["Mary Lund", "Lund"], "Anna Lund", "other given name", "unknown"),
        ("en", ["Mary Lund"], "Mary Berg", "other surname", "unknown"),
        ("en", ["Mary Lund"], "Lund", "unknown", "unknown"),
        ("en", ["Mary Lindberg"], "Mary Lindbergh", "unknown", "unknown"),
        ("en", ["City Hall"], "Federal Hall", "unknown", "unknown"),
        ("en", ["Tom Lund Sr."], "Tom Lund Jr.", "unknown", "other"),
        ("en", ["Tom Lund"], "Tom Lund Jr.", "unknown", "unknown"),
        ("en", ["Olaf II"], "Olaf I", "unknown", "other"),
        ("en", ["Olaf II"], "I", "unknown", "unknown"),
        ("en", ["the ferry B-12"], "B-12", "unknown", "same"),
        ("ru", ["Михаила Громова"], "Мише", "short form", "unknown"),
        ("en", ["a tug that sank there in 1990"], "the 2 tugs", "unknown", "unknown"),
        ("ru", ["буксир « Нева - 3 »"], "буксир « Нева - 7 »", "unknown", "other"),
        ("ru", ["Фёдора"], "Федю", "short form", "unknown"),
        ("ru", ["Михаила Громова"], "Олегу Громову", "other given name", "unknown"),
        ("ru", ["Громова-старшего"], "Громову-младшему", "unknown", "other"),
        ("ru", ["Громова-старшего"], "Громову-старшему", "unknown", "same"),
    ],
)
def test_names_are_compared_by_their_parts(language, entity, mention, person, number):
    opening = {"en": ["They", "saw"], "ru": ["Он", "показал"]}[language]
    document = Document.from_words([[*opening, *text.split(), "."] for text in [*entity, mention]])
    reader = Passage(document, language).trait_reader
    *known, own = (name_parts(reader, (one.start + 2, one.stop - 2)) for one in document.sentences)
    expected = NAME_FEATURES["person", person], NAME_FEATURES["number", number]
    assert compare_names(own, known) == expected


def test_a_son_does_not_reach_his_father_through_a_pronoun():
    words, spans = ["Tom", "Lund", "Sr.", "he", "Tom", "Lund", "Jr."], [(0, 2), (3, 3), (4, 6)]
    context, links = table(words, spans, count=1, score=3.0)
    assert chains(context, links) == [[0, 3, 4]]
    assert chains(context, links, names=True) == [[0, 3]]
