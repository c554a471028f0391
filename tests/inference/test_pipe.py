"""Many documents at once."""

from collections import UserDict
from math import log

import numpy as np
import pytest

from coref_zoo import CorefZooError, load
from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Document, Sentence, Token
from coref_zoo.encoders.windows import plan_passes
from coref_zoo.inference.answers import answers
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.resolver import Resolver
from coref_zoo.modules.token_embedders import TransformerEmbedder


class FirstTwoWords:
    """Links the second word to the first at 0.45, and the third to the second at 0.9."""

    language, needs_mentions, genres, schemes = "en", False, (), ()

    def probabilities(self, log_odds):
        return [1 / (1 + np.exp(-odds)) for odds in log_odds]

    def link(self, requests):
        links = [((0, 0), None, 3.0), ((1, 1), (0, 0), log(45 / 55)), ((2, 2), (1, 1), log(9))]
        for request in requests:
            if "Boom" in request.document.words:
                yield MemoryError("too big")
            else:
                yield Linked([Decision(*link, False) for link in links], np.zeros((3, 1)), {})


def test_a_cut_link_leaves_its_probability_to_no_antecedent():
    result = Resolver(FirstTwoWords(), threshold=0.5).predict("Ida she her")
    assert [(m.text, m.antecedent, m.probability) for m in result.mentions] == [
        ("she", None, 0.55),
        ("her", (1, 1), 0.9),
    ]


@pytest.mark.parametrize("bad", [{"document": 3}, "Boom a b", 7, {"text": "a b c", "scheme": "x"}])
def test_a_bad_text_costs_its_companions_nothing(bad):
    resolver, texts = Resolver(FirstTwoWords()), ["a b c", bad, "d e f"]
    first, error, last = resolver.pipe(texts, errors="yield")
    assert (first.text, last.text) == ("a b c", "d e f") and isinstance(error, Exception)
    results = resolver.pipe(texts)
    assert next(results).text == "a b c"
    with pytest.raises(type(error)):
        next(results)


def test_texts_before_a_fault_of_the_callers_own_are_answered():
    def texts():
        yield "a b c"
        raise KeyError("the caller's")

    results = Resolver(FirstTwoWords()).pipe(texts(), errors="yield")
    assert next(results).text == "a b c"
    with pytest.raises(KeyError):
        next(results)


@pytest.mark.parametrize(("words", "expected"), [(3, 5), (5000, 2)])
def test_only_one_batch_is_read_ahead(words, expected):
    texts = iter([{"sentences": [["a"] * words]}] * 9)
    next(Resolver(FirstTwoWords()).pipe(texts, batch_size=5))
    assert len(list(texts)) == 9 - expected


def test_id_and_meta_come_back_even_with_an_error():
    inputs = [{"id": 1, "meta": {"row": 2}, "text": text} for text in ("a b c. D e.", "Boom a b")]
    good, bad, unread = answers(Resolver(FirstTwoWords()), [*inputs, CorefZooError("not JSON")])
    assert (good["id"], good["meta"], good["text"]) == (1, {"row": 2}, "a b c. D e.")
    assert bad == {"id": 1, "meta": {"row": 2}, "error": "MemoryError: too big"}
    assert unread == {"id": None, "error": "not JSON"}


@pytest.mark.parametrize("seed", range(5))
def test_passes_hold_every_window_once_within_their_budget(seed):
    lengths = np.random.default_rng(seed).integers(1, 150, 200).tolist()
    passes = list(plan_passes(lengths, 128))
    assert sorted(index for group in passes for index in group) == list(range(200))
    assert len(passes) < 170
    for group in passes:
        own = [lengths[index] for index in group]
        assert len(own) == 1 or len(own) * max(own) <= min(128, sum(own) / 0.85)


@pytest.mark.parametrize("fails_together", [False, True])
def test_short_texts_share_a_pass(fails_together, trained, monkeypatch):
    resolver, sizes, one_pass = load(trained("transformer_en")), [], TransformerEmbedder._pass
    texts = [{"sentences": [["the"] * 9 + [w]], "mentions": [[0, 1], [9, 9]]} for w in "abcde"]
    alone = [resolver.predict(text).mentions[1].probability for text in texts]

    def counted(self, rows):
        if fails_together and len(rows) > 1:
            raise MemoryError
        sizes.append(len(rows))
        return one_pass(self, rows)

    monkeypatch.setattr(TransformerEmbedder, "_pass", counted)
    together = [result.mentions[1].probability for result in resolver.pipe(texts)]
    assert together == pytest.approx(alone, abs=2e-3)
    assert sizes == ([1] * 5 if fails_together else [5])


def test_a_model_sees_no_gold_in_a_tokens_misc():
    token = Token("they", misc="Bridge=e1<e2|SpaceAfter=No|SplitAnte=e1<e3,e2<e3")
    passage = Passage(Document("d", (token,), (Sentence(0, 1),)), "en")
    assert passage.document.tokens[0].misc == "SpaceAfter=No"


def test_a_table_is_refused_and_its_rows_are_inputs():
    class Table(list):
        columns = ("text", "label")

    resolver = Resolver(FirstTwoWords())
    with pytest.raises(CorefZooError, match=r'table\["text"\]'):
        resolver.pipe(Table(Table.columns))
    with pytest.raises(CorefZooError, match=r'batch\["text"\]'):
        resolver.pipe({"text": ["One.", "Two."], "label": [0, 1]})
    row = UserDict(id=3, text="Ida she her", label=1, details="New")
    assert resolver.predict(row).passed == {"id": 3, "meta": {"label": 1, "details": "New"}}
    dataset = type("Dataset", (list,), {"column_names": list(row)})([dict(row)])
    assert next(resolver.pipe(dataset)).passed == resolver.predict(row).passed
    with pytest.raises(CorefZooError, match="many texts"):
        resolver.pipe(row)
    with pytest.raises(CorefZooError, match="'treshold' is not a key"):
        resolver.predict(row | {"treshold": 0.9})
