"""The shipped models' speed and accuracy, from raw dev text to the full answer."""

import os
from pathlib import Path
from typing import NamedTuple

from benchmarks.documents import corpus
from benchmarks.figures import png
from benchmarks.measure import in_new_process, measure
from benchmarks.quality import score_by_characters
from coref_zoo.encoders.precision import VARIABLE
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.results import Result
from coref_zoo.pretrained import full_name
from coref_zoo.scoring import Counts
from coref_zoo.text.detokenization import raw_text


class Language(NamedTuple):
    data: str
    step: int  # one document in this many is read
    models: tuple[str, ...]


class Point(NamedTuple):
    model: str
    precision: str
    words_a_second: float
    conll_f1: float
    process_mb: float


LANGUAGES = (
    Language("ontogum:dev", 1, ("zoo://en", "zoo://en-small", "zoo://en-large")),
    Language("rucoco:dev", 4, ("zoo://ru", "zoo://ru-news", "zoo://ru-small")),
)


def run_point(model: str, precision: str, language: Language, threads: int) -> Point:
    import torch

    from coref_zoo import load

    os.environ[VARIABLE] = precision
    torch.set_num_threads(threads)
    keys = [raw_text(document) for document in corpus(language.data)[:: language.step]]
    resolver = load(model)
    results: list[Result] = []

    def answer(text: str) -> None:
        results.append(resolver.predict(text))
        results[-1].to_json()

    texts = [key.text or "" for key in keys]
    found = measure(answer, [texts[0][:2000], *texts])
    counts = sum(map(score_by_characters, keys, results[1:]), Counts())
    speed = sum(len(key.tokens) for key in keys) / sum(found.seconds)
    return Point(model, precision, speed, 100 * counts.scores()["conll"], found.process_mb)


def precisions() -> list[str]:
    """The default, and those others that are worth a comparison on this machine."""
    import torch

    from coref_zoo.modules.token_embedders.pretrained_encoder import has_bfloat16

    if torch.cuda.is_available():
        return ["auto"]
    return ["auto", "float32", *(["bfloat16"] if has_bfloat16() else [])]


def language_of(model: str) -> Language:
    for language in LANGUAGES:
        if full_name(model) in language.models:
            return language
    names = ", ".join(name for language in LANGUAGES for name in language.models)
    raise CorefZooError(f"There is no benchmark for {model}. Choose one of {names}.")


def points_of(model: str, language: Language, threads: int) -> list[Point]:
    """One for each precision. They are printed as they are measured."""
    points = []
    for precision in precisions():
        points.append(one := in_new_process(run_point, model, precision, language, threads))
        print(
            f"{model:16}{precision:9}{one.words_a_second:7,.0f} words a second; "
            f"CoNLL F1 {one.conll_f1:.1f} on {language.data}; {one.process_mb:.0f} MB",
            flush=True,
        )
    return points


def compare(threads: int, plot: Path) -> None:
    points = {
        language.data: [
            point for model in language.models for point in points_of(model, language, threads)
        ]
        for language in LANGUAGES
    }
    draw(points, plot)
    print(f"Drew {plot}")


def draw(points: dict[str, list[Point]], path: Path) -> None:
    with png(path, (9, 3.6)) as figure:
        panels = figure.subplots(1, len(points))
        for axes, (data, found) in zip(panels, points.items(), strict=True):
            for model in dict.fromkeys(point.model for point in found):
                own = [point for point in found if point.model == model]
                speeds, scores = [p.words_a_second for p in own], [p.conll_f1 for p in own]
                (line,) = axes.plot(speeds, scores, "o:", markerfacecolor="white")
                axes.plot(speeds[0], scores[0], "o", color=line.get_color(), label=model)
            axes.set(xlabel="Words a second", ylabel=f"CoNLL F1 on {data}, raw text")
            axes.set_xlim(left=0)
            axes.margins(y=0.2)
            axes.grid(alpha=0.3)
            axes.legend()
        figure.suptitle(
            "Filled: the default. Hollow: the encoder in floating point.", size="medium"
        )
