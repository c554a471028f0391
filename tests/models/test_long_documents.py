import pytest
import torch

from coref_zoo import load
from coref_zoo.dataset_readers.passage import Gold, Passage
from coref_zoo.document import Document
from coref_zoo.modules import context_encoder
from coref_zoo.modules.cropping import Crop
from tests.helpers import build, instance_of, links_of, tensors

STORY = ["Nora", "fixed", "the", "gate", "and", "she", "oiled", "it", "."]


@pytest.mark.parametrize("name", ["biaffine", "pair_ffnn", "transformer_en"])
def test_blocks_and_windows_change_nothing(name, monkeypatch):
    model, _, instances = build(name)
    whole = links_of(model.eval(), instances[0])
    for module in model.modules():
        if hasattr(module, "_block_size"):
            module._block_size = 3
    monkeypatch.setattr(context_encoder, "WINDOW_WORDS", 5)
    blocked = links_of(model, instances[0])
    assert blocked.mentions.spans.equal(whole.mentions.spans)
    torch.testing.assert_close(blocked.proposals.scores, whole.proposals.scores)
    torch.testing.assert_close(blocked.scores.sort().values, whole.scores.sort().values)


@pytest.mark.parametrize("name", ["biaffine", "transformer_en"])
@pytest.mark.parametrize("sentences", [[STORY] * 600, [STORY[:-1] * 600]], ids=["stops", "none"])
def test_a_long_document_is_read_to_its_last_line(name, sentences, trained):

    result = load(trained(name)).predict({"sentences": sentences})
    assert result.mentions[-1].span[1] > len(result.words) - 300


def test_training_crops_and_counts_while_evaluation_counts_all_gold():
    model, reader, _ = build("biaffine", {"model.crop": {"max_words": 90}})
    document = Document.from_words([STORY * 2] * 50).with_clusters([[(0, 14), (890, 890)]])
    inputs = tensors(model, [instance_of(reader, document, gold=Gold(document))])
    model.train()(**inputs)
    cuts = {"cropped_documents": 1, "cropped_words": 810, "too_wide_mentions": 1}
    assert model.get_metrics(reset=True) == cuts
    model.eval()(**inputs)
    assert model.get_metrics(reset=True)["mention_recall"] <= 0.5
    assert model.metrics.last.gold_mentions == 2


def test_crops_are_full_and_reach_every_sentence():
    passage = Passage(Document.from_words([STORY] * 6), "en")
    torch.manual_seed(0)
    crop, cuts = Crop(max_sentences=4), context_encoder.sentence_cuts(passage)
    assert {crop.draw(passage, cuts) for _ in range(50)} == {(0, 36), (9, 45), (18, 54)}
