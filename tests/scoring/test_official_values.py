import csv
from functools import cache

import pytest

from coref_zoo import formats
from coref_zoo.scoring import score_corpus


@pytest.mark.parametrize(("name", "size"), [("conll", 180), ("corefud", 3276), ("real", 82)])
def test_every_reference_value(scorer_cases, name, size):
    folder = scorer_cases / name
    read = cache(lambda path: list(formats.read(folder / path)))

    @cache
    def scores(key, response, match, singletons):
        return score_corpus(read(key), read(response), match=match, singletons=singletons).scores()

    with open(folder / "expected.tsv", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    assert len(rows) == size
    for row in rows:
        settings = row.get("match", "exact"), row.get("singletons", "keep")
        expected = {part: float(row[part]) for part in ("recall", "precision", "f1")}
        found = scores(row["key"], row["response"], *settings)[row["metric"]]
        assert found == pytest.approx(expected, abs=1e-6), row
