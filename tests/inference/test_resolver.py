import gc
import itertools
import json
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from allennlp.predictors import Predictor

from coref_zoo import CorefZooError, corpora, load
from coref_zoo.text.detokenization import raw_text
from tests.helpers import ENGLISH, RUSSIAN, python

FERRY = [["The", "old", "ferry", "sank", "."], ["It", "was", "empty", "."]]
TEXTS = [raw_text(document).text for document in corpora.read(ENGLISH)]


@pytest.fixture(scope="module", params=["biaffine", "transformer_en"])
def resolver(request, trained):
    return load(trained(request.param))


def chances(result):
    return [mention.probability for mention in result.mentions]


def test_tiny_texts_get_one_result_each_alone_or_beside_a_long_one(resolver):
    texts = ["", "  \n", "Rain", "Да.", TEXTS[0], "Он и я .", " ".join(TEXTS * 3)]
    results = list(resolver.pipe(texts, batch_size=4))
    assert [result.text for result in results] == texts
    for together, alone in zip(results, map(resolver.predict, texts), strict=True):
        assert together.clusters == alone.clusters
        assert chances(together) == pytest.approx(chances(alone), abs=2e-3)
    assert results[4].clusters and results[1].resolved == "  \n"


@pytest.mark.parametrize("gap", ["  ", "\t", "\xa0"])
def test_spacing_changes_no_cluster(gap, resolver):
    assert (
        resolver.predict(TEXTS[0].replace(". ", "." + gap)).clusters
        == resolver.predict(TEXTS[0]).clusters
    )


@pytest.mark.parametrize("prefix", ["🙂👍🏽 ", "Hi.\r\n\r\n", "Cafe\u0301. ", "\ufeff"])
def test_offsets_are_exact_and_links_make_the_clusters(prefix, resolver):
    text = prefix + TEXTS[0]
    result = resolver.predict(text)
    assert len(result.mentions) == sum(map(len, result.clusters)) > 2
    for mention in result.mentions:
        (start, end), cluster = mention.span, result.clusters[mention.cluster]
        assert text[slice(*mention.chars)] == mention.text
        assert mention.text.replace(" ", "") == "".join(result.words[start : end + 1]) or start < 3
        assert (mention.antecedent is None) == (mention.span == cluster[0])
        assert mention.antecedent in [None, *cluster] and 0 <= mention.probability <= 1


def test_exactly_the_given_mentions_are_clustered(resolver):
    for sentences, spans in [
        (FERRY, [(5, 5), (0, 2), (5, 5)]),
        (FERRY * 3, [(0, 14), (23, 23)]),
        (FERRY, []),
    ]:
        result = resolver.predict({"sentences": sentences, "mentions": spans})
        assert sorted(itertools.chain(*result.clusters)) == sorted(set(spans))


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"mentions": [[5, 9]]}, r"\[5, 9\] is not within the document's 9 tokens"),
        ({"mentions": [[2, 1]]}, "not within"),
        ({"mentions": [[0, 1.5]]}, "pair of tokens"),
        ({"speakers": ["a", "b", "c"]}, "2 sentences.*9 tokens"),
        ({"speakers": [["a"], ["b"]]}, "2 sentences"),
        ({"genre": 3}, "Give a string"),
        ({"sentences": ["The", "ferry"]}, "list of lists"),
        ({"sentences": [["a", None]]}, "not a word"),
        ({"sentences": [["a"] * 1_000_001]}, "limit of 1,000,000"),
        ({"document": "Rain."}, "both"),
    ],
)
def test_bad_input_is_explained(extra, message, resolver):
    with pytest.raises(CorefZooError, match=message):
        resolver.predict({"sentences": FERRY} | extra)


def test_speakers_count_but_their_names_do_not(resolver):
    def decisions(speakers):
        inputs = {"sentences": FERRY, "mentions": [[0, 2], [5, 5]], "speakers": speakers}
        return [mention.probability for mention in resolver.predict(inputs).mentions]

    assert decisions(["Ann", "Bo"]) == decisions(["z"] * 5 + ["y"] * 4) != decisions(["Ann", "Ann"])


def test_an_unknown_genre_gets_a_warning_and_another_language_an_error(trained, caplog):
    resolver = load(trained("biaffine"))
    assert (
        resolver.predict({"document": TEXTS[0], "genre": "recipe"}).mentions
        == resolver.predict(TEXTS[0]).mentions
    )
    assert ["recipe" in message for message in caplog.messages] == [True]
    with pytest.raises(CorefZooError, match="in Russian, and .* reads English. Use zoo://ru"):
        resolver.predict("Вера купила лампу. Она поставила её на стол.")


def test_a_given_mentions_model_analyses_bare_words_and_asks_for_mentions(trained):
    resolver, document = load(trained("rucor_model2")), next(corpora.read(RUSSIAN))
    sentences = [document.words[s.start : s.stop] for s in document.sentences]
    spans = sorted(itertools.chain(*document.clusters()))
    clusters = resolver.predict({"sentences": sentences, "mentions": spans}).clusters
    assert sorted(itertools.chain(*clusters)) == spans and 1 < len(clusters) < len(spans)
    with pytest.raises(CorefZooError, match="zoo://ru"):
        resolver.predict({"sentences": sentences})


def test_eight_threads_get_the_serial_results(resolver):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(resolver.predict, TEXTS * 6)) == list(map(resolver.predict, TEXTS * 6))
        batches = [TEXTS[n:] + TEXTS[:n] for n in range(4)] * 2
        piped = pool.map(lambda texts: list(resolver.pipe(texts)), batches)
        assert list(piped) == [list(resolver.pipe(texts)) for texts in batches]


def test_pipe_is_lazy_and_memory_levels_off(trained):
    results = load(trained("biaffine")).pipe(
        f"Nora fixed gate {n % 9} and she left" for n in itertools.count()
    )
    sizes = []
    tracemalloc.start()
    for _ in range(2):
        assert sum(1 for _ in itertools.islice(results, 128)) == 128
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 100_000


def test_loading_is_quiet_leaves_no_trace_and_survives_a_fork(trained):
    code = f"""
import logging, os, random, signal, numpy, torch, coref_zoo
logging.basicConfig(level=logging.INFO)
def state():
    root = logging.getLogger()
    return (list(root.handlers), root.level, logging.getLoggerClass(),
            logging.getLogger("allennlp").level,
            random.getstate(), numpy.random.get_state()[1].tolist(), torch.get_rng_state().tolist())
before = state()
resolver = coref_zoo.load({str(trained("transformer_en"))!r})
text = {" ".join(TEXTS * 5)!r}
expected = resolver.predict(text).clusters
assert state() == before
if os.fork() == 0:
    signal.alarm(60)
    os._exit(resolver.predict(text).clusters != expected)
assert os.wait()[1] == 0
"""
    result = python(code, {"OMP_NUM_THREADS": "2", "PYTHONWARNINGS": "ignore:This process"})
    assert result.stdout + result.stderr == b""


def test_a_result_shows_as_html_with_the_text_as_text(resolver):
    page = resolver.predict(TEXTS[0] + " <blink>")._repr_html_()
    assert "&lt;blink&gt;" in re.sub("<[^>]*>", "", page) and "<blink>" not in page


def test_the_predictor_has_upstreams_methods_and_keys(trained):
    predictor = Predictor.from_path(trained("biaffine") / "model.tar.gz", details=True)
    answer = predictor.predict(document=TEXTS[0])
    assert json.loads(predictor.dump_line(answer)) == answer
    assert predictor.predict_tokenized(answer["document"])["clusters"] == answer["clusters"]
    assert predictor.coref_resolved(TEXTS[0]) == answer["resolved"] != TEXTS[0]
    spans = answer["top_spans"]
    links = [
        (span, spans[row[column]])
        for span, row, column in zip(
            spans, answer["antecedent_indices"], answer["predicted_antecedents"], strict=True
        )
        if column >= 0
    ]
    assert links == [(m["span"], m["antecedent"]) for m in answer["mentions"] if m["antecedent"]]
