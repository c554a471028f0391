from benchmarks.edits import report
from tests.entities.helpers import marked_result
from tests.text.helpers import with_chains


def test_an_edit_is_right_only_if_its_name_is_in_the_pronouns_gold_chain(capsys):
    key = with_chains(
        "{1 Old Max Lund} met {2 Tom}. {1 He} sat. Ann paid {2 him}. {2 He} ran. It rained.", "en"
    )
    found = marked_result(
        "Old {1 Max Lund} met {2 Tom}. {1 He} sat. Ann paid {1 him}. He ran. It rained."
    )
    report([(key, found)])
    assert "(default): 2 edits, 50.0% right, 66.7% replaced" in capsys.readouterr().out
