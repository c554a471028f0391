"""`Result.chunks`, with given chains."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo import CorefZooError
from tests.entities.helpers import marked_result

FIRM = (
    "{1 Ida Berg} founded {2 Acme}. {2 The firm} grew.\n\n"
    "{1 She} sold {2 it}. {1 She} was glad.\n\nRain fell."
)


def texts(marked, max_chars, **options):
    return [chunk.text for chunk in marked_result(marked).chunks(max_chars, **options)]


def test_each_chunk_names_its_entities_once():
    result = marked_result(FIRM)
    first, second, third = result.chunks(40)
    assert first.text == "Ida Berg founded Acme. The firm grew."
    assert second.text == "Ida Berg sold Acme. She was glad."
    assert result.text[slice(*second.chars)] == "She sold it. She was glad."
    assert [entity.name for entity in second.entities] == ["Ida Berg", "Acme"]
    assert (third.text, third.entities) == ("Rain fell.", [])


def test_the_options_are_those_of_rewrite():
    assert texts(FIRM, 45, first_only=False)[1] == "Ida Berg sold Acme. Ida Berg was glad."
    assert texts(FIRM, 45, brackets=True)[1] == "She [Ida Berg] sold it [Acme]. She was glad."


def test_a_chunk_that_its_names_make_too_long_stops_a_sentence_earlier():
    marked = "{1 Wilhelmina Berg} sat.\n\n{1 She} ran. Rain fell."
    assert texts(marked, 22)[1:] == ["Wilhelmina Berg ran.", "Rain fell."]


def test_a_paragraph_that_fills_half_of_a_chunk_ends_it():
    assert texts("Rain fell all day.\n\nIt stopped. We left.", 32)[0] == "Rain fell all day."
    assert texts("Rain.\n\nIt stopped at noon. We left.", 32)[0] == "Rain.\n\nIt stopped at noon."


PIECES = ["{1 Wilhelmina Berg}", "{1 She}", "{1 her}", "ran", "x" * 30, ".", "\n", "\n\n", "«é»"]


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.integers(1, 60))
def test_chunks_fit_and_hold_the_whole_text_in_order(pieces, max_chars):
    result = marked_result(" ".join(pieces))
    chunks = result.chunks(max_chars)
    originals = [result.text[slice(*chunk.chars)] for chunk in chunks]
    assert "".join("".join(originals).split()) == "".join(result.text.split())
    assert all(0 < len(chunk.text) <= max_chars for chunk in chunks)
    assert all(original == original.strip() for original in originals)


@pytest.mark.parametrize("max_chars", [0, -1, 2.5, "9", True, None])
def test_a_bad_size(max_chars):
    with pytest.raises(CorefZooError, match="max_chars is .* whole number"):
        marked_result(FIRM).chunks(max_chars)
