"""LangChain, LlamaIndex and `datasets`, each the real library."""

import multiprocessing
import os
import pickle
import shutil

import pytest

import coref_zoo
from coref_zoo.inference.resolver import Resolver
from tests.bulk.helpers import NamesLinker

TINY = "fixtures/archives/format_1/biaffine.tar.gz"
TEXT = "Nora left early.\n\nShe ran home.\n\nNora ran home."
CHUNKS = ["Nora left early.", "Nora ran home.", "Nora ran home."]
GATE = "Nora fixed the gate. She oiled it."


def given_chains():
    return Resolver(NamesLinker(), edit_threshold=0)


def test_langchain_documents_keep_their_metadata_and_tell_their_places():
    splitters = pytest.importorskip("langchain_text_splitters")
    from langchain_core.documents import Document

    from coref_zoo.integrations.langchain import CorefSplitter

    splitter = CorefSplitter(resolver := given_chains(), max_chars=20)
    assert isinstance(splitter, splitters.TextSplitter)
    documents = [Document(TEXT, metadata={"source": "a"}), Document(""), Document("Rain.")]
    chunks = splitter.transform_documents(documents)
    assert len(resolver.linker.batches[0]) == 3
    assert [chunk.page_content for chunk in chunks] == [*CHUNKS, "Rain."]
    own = {"entities": ["Nora"], "original_text": "She ran home.", "start_index": 18}
    assert chunks[1].metadata == {"source": "a"} | own
    assert documents[0].metadata == {"source": "a"}
    assert splitter.split_text(TEXT) == CHUNKS


def test_a_splitter_passes_on_its_markup_and_options():
    pytest.importorskip("langchain_text_splitters")
    from coref_zoo.integrations.langchain import CorefSplitter

    options = {"brackets": True, "first_only": False}
    splitter = CorefSplitter(given_chains(), markup="markdown", options=options)
    found = splitter.split_text("Nora left. She ran.\n\n```\nShe ran\n```")
    assert found == ["Nora left. She [Nora] ran.\n\n```\nShe ran\n```"]
    with pytest.raises(coref_zoo.CorefZooError, match="max_chars is 0"):
        CorefSplitter("no such model", max_chars=0)


def test_llama_index_nodes_are_placed_and_linked_and_embed_only_their_text():
    core = pytest.importorskip("llama_index.core")
    from coref_zoo.integrations.llama_index import CorefNodeParser

    document = core.Document(text=TEXT, metadata={"source": "a"})
    parser = CorefNodeParser(given_chains(), max_chars=20)
    first, second, third = core.ingestion.IngestionPipeline(transformations=[parser]).run(
        documents=[document]
    )
    assert [node.text for node in (first, second, third)] == CHUNKS
    assert TEXT[second.start_char_idx : second.end_char_idx] == "She ran home."
    assert second.metadata == {
        "source": "a",
        "entities": ["Nora"],
        "original_text": "She ran home.",
    }
    assert second.get_content("embed") == second.get_content("llm") == f"source: a\n\n{CHUNKS[1]}"
    assert (second.ref_doc_id, second.prev_node.node_id) == (document.doc_id, first.node_id)
    assert document.excluded_embed_metadata_keys == []


def test_llama_index_tells_parsers_apart_for_its_cache_and_can_send_them_to_workers():
    core = pytest.importorskip("llama_index.core")
    from coref_zoo.integrations.llama_index import CorefNodeParser

    settings = [{}, {}, {"threshold": 0.5}]
    one, same, other = (CorefNodeParser(coref_zoo.load(TINY, **own)) for own in settings)
    nodes = one([core.Document(text=GATE)])
    assert one.to_dict() == same.to_dict() != other.to_dict()
    for parser in (pickle.loads(pickle.dumps(one)), CorefNodeParser(TINY)):
        assert [node.text for node in parser([core.Document(text=GATE)])] == [nodes[0].text]


def test_a_resolver_pickles_as_its_name_and_options_and_is_loaded_once(monkeypatch, tmp_path):
    resolver = coref_zoo.load(TINY, threshold=0.01, names=True)
    pickled = pickle.dumps(resolver)
    expected = resolver.predict({"text": GATE, "genre": "unheard of"})
    assert pickle.dumps(resolver) == pickled and len(pickled) < 1000
    monkeypatch.chdir(tmp_path)
    one, other = pickle.loads(pickled), pickle.loads(pickled)
    assert one.linker is other.linker
    assert vars(one) | {"linker": None} == resolver.__getstate__() | {"linker": None}
    assert one.predict(GATE).mentions == expected.mentions != []


def test_the_pickle_changes_with_the_models_file(tmp_path):
    path = shutil.copy(TINY, tmp_path)
    before = pickle.dumps(coref_zoo.load(path))
    old = pickle.loads(before)
    os.utime(path, (0, 0))
    after = pickle.dumps(coref_zoo.load(path))
    assert after != before and pickle.loads(after).linker is not old.linker


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_datasets_maps_in_several_processes_and_finds_its_cache_again():
    datasets = pytest.importorskip("datasets")
    resolver = coref_zoo.load(TINY)
    table = datasets.Dataset.from_dict({"text": [GATE, "Rain.", "Tom left. He ran.", GATE]})

    def resolve(batch):
        resolved = [result.resolved for result in resolver.pipe(batch["text"])]
        return {"resolved": resolved, "process": [os.getpid()] * len(resolved)}

    fingerprint = datasets.fingerprint.Hasher.hash(resolve)
    expected = resolve(table[:])["resolved"]
    mapped = table.map(resolve, batched=True, num_proc=2)
    assert list(mapped["resolved"]) == expected
    assert os.getpid() not in list(mapped["process"])
    assert datasets.fingerprint.Hasher.hash(resolve) == fingerprint
