from scripts import reference
from scripts.registry import registered_parts


def test_the_reference_page_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "python -m scripts.reference"


def test_every_part_says_what_it_is():
    assert not [part.name for part in registered_parts() if not part.cls.__doc__]
