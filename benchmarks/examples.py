"""Checks the examples of the server's page: `python -m benchmarks.examples [MODEL...]`.

Each model, by default each shipped one, gets the examples that the page offers it. The exit status
is 1 if any comes out wrong.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.contrast import Case, is_right, read_case
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.inference.results import Result
from coref_zoo.integrations._server.page import reads
from coref_zoo.pretrained import AUTO, shipped_names

# A line has a language's code, its example with the marks of `benchmarks.contrast`, and the example
# with every pronoun replaced.
_EXAMPLES = Path(__file__).parent / "texts" / "examples.tsv"


def examples() -> list[tuple[Case, str]]:
    lines = (line.rpartition("\t") for line in _EXAMPLES.read_text("utf-8").splitlines())
    return [(read_case(marked), resolved) for marked, _, resolved in lines]


def faults(case: Case, resolved: str, result: Result) -> list[str]:
    clusters = {mention.chars: mention.cluster for mention in result.mentions}
    chains = (
        " / ".join(mention.text for mention in result.mentions if mention.cluster == cluster)
        for cluster in range(len(result.clusters))
    )
    found = [] if is_right(case, clusters) else [f"its chains are {'; '.join(chains)}"]
    return found + [f"it resolves to {result.resolved}"] * (result.resolved != resolved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=[*shipped_names(), AUTO])
    wrong = 0
    for model in parser.parse_args().models:
        resolver = load(model)
        for case, resolved in examples():
            if reads(resolver, case.kind):
                found = faults(case, resolved, resolver.predict(case.text))
                print(f"{model}, {case.kind}: {', and '.join(found) or 'right'}", flush=True)
                wrong += bool(found)
        del resolver  # before the next one loads
    sys.exit(bool(wrong))


if __name__ == "__main__":
    with short_errors():
        main()
