"""How well a text's language is told, and at what cost: `python -m benchmarks.languages`.

Each dev document, and each of its sentences alone, is given as raw text to the shipped model of its
language and to `zoo://auto`. Only the choice is made; no model runs on them.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import peak_mb
from coref_zoo import CorefZooError, corpora, load
from coref_zoo.console import short_errors
from coref_zoo.corpora.catalog import CORPORA
from coref_zoo.document import Document
from coref_zoo.inference.languages import Repertoire
from coref_zoo.lang.identifier import identified_codes
from coref_zoo.pretrained import general_languages, model_for
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.language import language_shares

# GUM has OntoGUM's texts.
_CORPORA = [
    "ontogum",
    "litbank",
    "gap",
    "rucor",
    "rucoco",
    "ancora",
    "narc",
    "gerdracor",
    "openboek",
]


def dev_documents(corpus: str) -> list[Document]:
    return list(map(raw_text, corpora.read(f"{corpus}:dev", skip_bad_mentions=True)))


def sentences_of(document: Document) -> Iterator[str]:
    chars = [token.chars or (0, 0) for token in document.tokens]
    for sentence in document.sentences:
        yield (document.text or "")[chars[sentence.start][0] : chars[sentence.stop - 1][1]]


def is_refused(text: str, repertoire: Repertoire) -> bool:
    try:
        repertoire.tell(text)
    except CorefZooError:
        return True
    return False


def counts_of(texts: list[str], language: str) -> Counter[str]:
    auto = Repertoire.of_router()
    own = Repertoire.of(None, (language,)) if language in general_languages() else auto
    other = Repertoire.of(None, ("ru" if language == "en" else "en",))
    counts = Counter(texts=len(texts))
    for text in texts:
        told = None if is_refused(text, auto) else auto.tell(text)
        counts["right language"] += told == language
        counts["right model"] += told is not None and model_for(told) == model_for(language)
        counts["refused by its own model"] += is_refused(text, own)
        counts["refused by a wrong model"] += is_refused(text, other)
    return counts


def shown(counts: Counter[str]) -> str:
    total = counts["texts"]
    shares = [f"{name} {n} ({n / total:.2%})" for name, n in counts.items() if name != "texts"]
    return f"{total} texts; {', '.join(shares)}"


def print_accuracy() -> None:
    totals: dict[str, Counter[str]] = {"documents": Counter(), "sentences": Counter()}
    for corpus in _CORPORA:
        documents = dev_documents(corpus)
        sentences = [text for document in documents for text in sentences_of(document)]
        for kind, texts in zip(totals, ([d.text or "" for d in documents], sentences), strict=True):
            counts = counts_of(texts, CORPORA[corpus].language)
            totals[kind].update(counts)
            print(f"{corpus}, {kind}: {shown(counts)}", flush=True)
    for kind, counts in totals.items():
        print(f"All {kind}: {shown(counts)}")


def held_mb() -> float:
    return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def print_cost(model: str) -> None:
    """Processor time, beside that of the model on OntoGUM's dev documents and on sentences."""
    documents = dev_documents("ontogum")
    before, start = held_mb(), time.process_time()
    identified_codes()
    seconds, held, peak = time.process_time() - start, held_mb() - before, peak_mb() - before
    print(f"Loading the library: {seconds:.2f} s; it holds {held:.0f} MB, after {peak:.0f} at most")
    resolver = load(model, language="en")
    resolver.predict("Nora left, and she is well-off.")
    sentences = [text for document in documents for text in sentences_of(document)][::5]
    for kind, texts in (("documents", [d.text or "" for d in documents]), ("sentences", sentences)):
        start = time.process_time()
        for text in texts:
            language_shares(text)
        telling, start = time.process_time() - start, time.process_time()
        for result in resolver.pipe(texts):
            result.to_json()
        rest = time.process_time() - start
        print(f"{len(texts)} {kind}: {telling:.2f} s beside {rest:.1f} s, or {telling / rest:.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cost", metavar="MODEL", help="time it beside this English model")
    if model := parser.parse_args().cost:
        print_cost(model)
    else:
        print_accuracy()


if __name__ == "__main__":
    with short_errors():
        main()
