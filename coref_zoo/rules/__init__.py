"""Named changes to a model's links, in one ordered list."""

from coref_zoo.analysis import Analysis
from coref_zoo.rules.links import Link
from coref_zoo.rules.registry import RuleChoice, chosen_rules, register_rule
from coref_zoo.rules.rule import Rule, apply_rules

__all__ = ["Analysis", "Link", "Rule", "RuleChoice", "apply_rules", "chosen_rules", "register_rule"]
