from xml.etree import ElementTree

import pytest

from coref_zoo.report.listing import Described, listing
from tests.report.helpers import cut_from
from tests.scoring.helpers import document


def plain(block):
    return "".join(ElementTree.fromstring(f"<p>{block}</p>").itertext())


@pytest.mark.parametrize("end", ["\n", "\r\n\r\n", "\n\n  ", " "])
def test_blocks_are_short_and_add_up_to_the_text(end):
    text = f"one <two> & four{end}" * 1000
    blocks = listing(Described(cut_from(text, text, [[(290, 3100)]]))).blocks
    assert "".join(map(plain, blocks)) == text.replace("\r", "")
    assert max(len(plain(block).split()) for block in blocks) == (3000 if end == " " else 300)
    assert end == " " or all(block.endswith("\n") for block in blocks[:-1])


def test_a_chain_with_no_name_goes_by_its_first_words():
    (row,) = listing(Described(document([[11, (0, 9)]], " ".join("abcdefghijkl")))).rows
    assert row == {"chain": 1, "count": 2, "opening": "a b c d e f g h…", "places": [0, 916]}
