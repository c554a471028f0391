"""How often a quotation's speaker is right: `python -m benchmarks.quotations ENGLISH RUSSIAN`.

No dev corpus marks speakers, but a quotation's "I" is in its speaker's gold chain, so only those
with an "I" are judged. The speaker is right if most of the predicted cluster's gold mentions
outside the quotation are in that chain. One with no cluster must have the words of a mention there.
"""

import argparse
from collections import Counter
from collections.abc import Iterator

from benchmarks.rule_data import dev_sets
from benchmarks.rules import Case, linked_case
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.inference.quotations import PRECISIONS
from coref_zoo.inference.requests import Request
from coref_zoo.inference.results import result_of
from coref_zoo.rules import apply_rules, chosen_rules
from coref_zoo.rules.quotations import first_persons


def judged(case: Case) -> Iterator[tuple[str | None, bool]]:
    """The cue of each quotation whose speaker the gold tells, and whether it is right."""
    key, analysis, links = case
    result = result_of(Request(analysis), apply_rules(chosen_rules(), analysis, links), {})
    chains = key.clusters()
    gold = {span: number for number, chain in enumerate(chains) for span in chain}
    for quotation in analysis.quotations:
        selves = [span for span in first_persons(analysis, quotation) if span in gold]
        spoken = set(quotation.words)
        if not selves or all(start in spoken for start, _ in chains[gold[selves[0]]]):
            continue
        place = (result.document.tokens[selves[0][0]].chars or (0, 0))[0]
        found = next(one for one in result.quotations if one.chars[1] > place)
        own = gold[selves[0]]
        if found.cluster is None:
            called = (" ".join(key.words[start : end + 1]) for start, end in chains[own])
            yield found.cue, (found.speaker or "").lower() in map(str.lower, called)
        else:
            others = (span for span in result.clusters[found.cluster] if span[0] not in spoken)
            votes = Counter(gold[span] for span in others if span in gold)
            yield found.cue, [chain for chain, _ in votes.most_common(1)] == [own]


def shown(verdicts: Counter[tuple[str | None, bool]]) -> str:
    counts = [(cue, verdicts[cue, True], verdicts[cue, False]) for cue in PRECISIONS]
    cues = [f"{cue} {right} of {right + wrong}" for cue, right, wrong in counts]
    return f"{', '.join(cues)}; no speaker for {verdicts[None, False]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs=2, metavar="MODEL")
    resolvers = map(load, parser.parse_args().models)
    linkers = {one.language: one.linker_for(one.language) for one in resolvers}
    total: Counter[tuple[str | None, bool]] = Counter()
    for dev in dev_sets():
        if dev.name in ("OntoGUM", "LitBank", "RuCor"):
            cases = (linked_case(key, dev, linkers[dev.language]) for key in dev.keys)
            verdicts = Counter(verdict for case in cases for verdict in judged(case))
            total += verdicts
            print(f"{dev.name}: {shown(verdicts)}", flush=True)
    print(f"Together: {shown(total)}")


if __name__ == "__main__":
    with short_errors():
        main()
