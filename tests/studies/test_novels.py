import pytest

from benchmarks.novels import b_cubed, read_novel, score_novel


def test_b_cubed():
    # Precision is (2/3 + 2/3 + 1/3 + 1) / 4, and recall (1 + 1 + 1/2 + 1/2) / 4.
    assert b_cubed([("a", 1), ("a", 1), ("b", 1), ("b", 2)]) == pytest.approx(12 / 17)


def test_a_novel_is_scored_over_its_main_characters(tmp_path):
    text = 'Ida\nLund met Bo. "I like my hat," said Ida.'
    (tmp_path / "novel_text.txt").write_text(text)
    (tmp_path / "character_info.csv").write_text(
        "Main Name,Aliases,Category\nIda,\"{'Ida', 'Ida Lund'}\",major\nBo,['Bo'],minor\n"
    )
    (tmp_path / "quotation_info.csv").write_text('quoteByteSpans,speaker\n"[[18, 32]]",Ida\n')
    clusters = {(0, 8): 0, (13, 15): 1, (18, 19): 0, (25, 27): 1, (39, 42): 0}
    assert list(score_novel(read_novel(tmp_path), clusters).values()) == pytest.approx(
        [1, 2 / 3, 1 / 2]
    )
