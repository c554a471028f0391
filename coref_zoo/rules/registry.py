"""The one ordered list of rules. `python -m benchmarks.rules` measures their precisions."""

from collections.abc import Sequence

from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.rules import conversations, known, quotations
from coref_zoo.rules.books import characters, descriptions, narrator, rivals
from coref_zoo.rules.links import MODEL
from coref_zoo.rules.rule import Rule

RuleChoice = bool | Sequence[str]  # all of the rules, none, or those with these names

KNOWN = Rule(
    "known",
    "The names of a known entity are one chain, which has no other's name and no other gender.",
    0.35,
    known.link_known,
)

_rules = [
    Rule(
        "same_name",
        "In a long text, the forms of one name are one entity, and different names are not.",
        0.40,
        characters.join_names,
    ),
    Rule(
        "other_name",
        "In a shorter text, two people whose names cannot be one person's are two entities.",
        0.45,
        rivals.part_rivals,
    ),
    Rule(
        "narrator",
        'In a long text that is told in the first person, each "I" outside speech is one entity.',
        0.52,
        narrator.join_narrator,
    ),
    Rule(
        "same_description",
        "In a long text, an unnamed entity goes on with an earlier one that is called the same.",
        0.45,
        descriptions.join_descriptions,
    ),
    Rule(
        "quoted_i",
        '"I" in a quotation is the one who speaks it.',
        0.58,
        quotations.link_quoted_i,
    ),
    Rule(
        "speaker",
        'A known speaker\'s labels and "I" are one entity, and two speakers never are.',
        0.91,
        conversations.link_speakers,
    ),
    Rule(
        "addressee",
        '"You" is the one to whom an e-mail or a turn is addressed, and never its speaker.',
        0.54,
        conversations.link_addressees,
    ),
    KNOWN,
]


def register_rule(rule: Rule) -> None:
    """Adds a rule at the end of the list, for every resolver of this process."""
    if rule.name in (MODEL, *(known.name for known in _rules)):
        raise CorefZooError(f"The name {quoted(rule.name)} is taken. Give the rule another.")
    if not 0 <= rule.precision <= 1:
        raise CorefZooError(f"The precision of {rule.name} must be a number from 0 to 1.")
    _rules.append(rule)


def chosen_rules(choice: RuleChoice = True) -> list[Rule]:
    """In the order of the list, whatever the order of the names."""
    if isinstance(choice, bool):
        return list(_rules) if choice else []
    names = [rule.name for rule in _rules]
    if not isinstance(choice, list | tuple) or not all(name in names for name in choice):
        raise CorefZooError(
            f"`rules` is {quoted(choice)}. Give true, false, or a list of these names: "
            f"{', '.join(names)}."
        )
    return [rule for rule in _rules if rule.name in choice]
