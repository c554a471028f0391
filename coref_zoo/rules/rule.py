"""What a rule is, and the one place where rules are applied."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.errors import CorefZooError
from coref_zoo.rules.links import Link


@dataclass(frozen=True)
class Rule:
    """A named change to a model's links.

    Attributes:
        name: Users choose the rule by it, and see it as a mention's `source`.
        description: One sentence that says what the rule does.
        precision: The measured share of its links that are right, which is their probability.
        apply: Takes a text's links in text order, and returns all that the text should have.
    """

    name: str
    description: str
    precision: float
    apply: Callable[[Analysis, list[Link]], list[Link]]


def apply_rules(
    rules: Iterable[Rule], analysis: Analysis, links: list[Link], *, keep_spans: bool = False
) -> list[Link]:
    """With `keep_spans`, a rule that would add or remove a mention is passed over."""
    for rule in rules:
        changed = list(rule.apply(analysis, list(links)))
        if changed == links:
            continue
        before = {link.span: link for link in links}
        if not keep_spans or before.keys() == {link.span for link in changed}:
            changed.sort(key=lambda link: link.span)
            links = _signed(rule, changed, before, len(analysis.document.tokens))
    return links


def _signed(rule: Rule, links: list[Link], before: dict[Span, Link], length: int) -> list[Link]:
    """Gives the rule's name and precision to each link that it added or changed."""
    signed: dict[Span, Link] = {}
    for link in links:
        is_in_text = 0 <= link.span[0] <= link.span[1] < length
        points_back = link.antecedent is None or link.antecedent in signed
        if link.span in signed or not is_in_text or not points_back:
            raise CorefZooError(
                f"The rule {rule.name} gave a bad link for {list(link.span)}. Each span must lie "
                "in the text and come once, and an antecedent must be an earlier one of them."
            )
        old = before.get(link.span)
        if old is None or old.antecedent != link.antecedent:
            link = link._replace(probability=rule.precision, source=rule.name)
        signed[link.span] = link
    return list(signed.values())
