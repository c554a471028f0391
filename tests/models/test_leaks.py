import random
import shutil

import pytest

from tests.helpers import RUSSIAN, build, links_of


def scramble(source, target):
    """The same corpus with its rows shuffled, its chains renamed and its labels blank."""
    shutil.copytree(source, target)
    header, *lines = (target / "Groups.txt").read_text("utf-8").splitlines()
    rows = [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]
    generator = random.Random(0)
    chains = [row["chain_id"] for row in rows]
    generator.shuffle(chains)  # so the gold chains themselves are now wrong
    generator.shuffle(rows)
    for number, (row, chain) in enumerate(zip(rows, chains, strict=True)):
        row.update(chain_id=chain, group_id=str(number), link="", attributes="")
    lines = [header, *("\t".join(row.values()) for row in rows)]
    (target / "Groups.txt").write_text("\n".join(lines) + "\n", "utf-8")
    return str(target)


@pytest.mark.parametrize(
    "name", ["rucor_model1", "rucor_model2", "rucor_model3", "rucor_best", "transformer_ru"]
)
def test_no_model_reads_chain_ids_links_attributes_or_row_order(name, tmp_path):
    model, reader, instances = build(name)
    scrambled = list(reader.read(scramble(RUSSIAN, tmp_path / "rucor")))
    model.eval()
    for first, second in zip(instances, scrambled, strict=True):
        assert first["gold"].metadata.chain_of != second["gold"].metadata.chain_of
        assert links_of(model, first).scores.equal(links_of(model, second).scores)
