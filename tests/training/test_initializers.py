import pytest

from coref_zoo import CorefZooError
from tests.helpers import PIECES, build

START = {"type": "from_model", "model": "fixtures/archives/format_1/transformer_en.tar.gz"}


@pytest.mark.parametrize(
    ("change", "warns"),
    [
        ({}, False),
        ({"model.entity_typer": {"type": "span_ffnn"}, "model.schemes": ["gum", "own"]}, False),
        ({"model.mention_embedders": ["endpoints", "width"]}, True),
        ({"model.pair_embedders": ["mention_distance"]}, True),
    ],
)
def test_training_warns_when_much_of_the_head_starts_anew(change, warns, caplog):
    build("transformer_en", {"model.initializer": {"regexes": [[".", START]]}} | change)
    warnings = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    assert len(warnings) == warns
    assert all("% of the head" in line and "antecedent_scorer" in line for line in warnings)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({f"{PIECES}.rank": 3}, "adapters.0.up has another shape"),
        ({"model.pair_embedders": ["mention_distance"]}, "antecedent_scorer.* has another shape"),
        ({"model.antecedent_scorer": "biaffine"}, "it has no weights for antecedent_scorer"),
    ],
)
def test_a_start_that_must_fit_is_refused_if_it_does_not(change, message):
    initializer = {"regexes": [[".", START | {"must_fit": True}]]}
    with pytest.raises(CorefZooError, match=f"does not fit this config: .*{message}"):
        build("transformer_en", {"model.initializer": initializer} | change)
