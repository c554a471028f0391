import re
from collections import Counter

import pytest

from coref_zoo.report.templating import script


@pytest.mark.parametrize("name", ["explorer.js", "playground.js", "report.js"])
def test_a_page_gets_one_module_whose_names_do_not_clash(name):
    source = script(name)
    names = Counter(
        re.findall(r"(?m)^(?:export )?(?:async )?(?:const|let|class|function) (\w+)", source)
    )
    assert max(names.values()) == 1 and "Stepper" in names
    assert not re.search(r"(?m)^import|</script|<!--", source)
