"""Scores a model on the dev documents, and says what a difference between two models is worth."""

from dataclasses import dataclass

from allennlp.models.archival import Archive

from coref_zoo.finetuning.material import Material, Split
from coref_zoo.formats.zeros import with_zeros
from coref_zoo.scoring import Counts, paired_bootstrap, score_document

_ENOUGH_DOCUMENTS = 10  # for the bootstrap
_COLUMNS = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e"}


@dataclass(frozen=True)
class Judgement:
    scheme: str | None  # the one that the model followed, if it has several
    counts: list[Counts]  # of each dev document

    @property
    def conll_f1(self) -> float:
        return sum(self.counts, Counts()).scores()["conll"]

    def row(self, label: str) -> str:
        scores = sum(self.counts, Counts()).scores()
        values = [scores["conll"], *(scores[name]["f1"] for name in _COLUMNS)]
        return f"{label:8}" + "".join(f"{100 * value:10.1f}" for value in values)


def judge(archive: Archive, material: Material, scheme: str | None = None) -> Judgement:
    """As training does, but singletons count if the data has them, whatever the model predicts."""
    model, reader = archive.model, archive.validation_dataset_reader
    singletons = "keep" if material.scheme.singletons or model.needs_mentions else "drop"
    counts = []
    for key in material.dev.documents:
        given = key.bare_mentions() if model.needs_mentions else None
        instance = reader.text_to_instance(key, model.language, given, scheme=scheme)
        reader.apply_token_indexers(instance)
        output = model.forward_on_instance(instance)
        response = key.with_clusters(output["clusters"])
        if output["zeros"] is not None:
            response = with_zeros(response, output["zeros"])
        counts.append(
            score_document(key, response, match=model.metrics.match, singletons=singletons)
        )
    return Judgement(scheme, counts)


def judge_at_its_best(archive: Archive, material: Material) -> Judgement:
    """In whichever of its schemes suits the data best."""
    schemes = archive.model.schemes.names
    if len(schemes) < 2:
        return judge(archive, material)
    judgements = [judge(archive, material, scheme) for scheme in schemes]
    return max(judgements, key=lambda judgement: judgement.conll_f1)


def has_helped(before: Judgement, after: Judgement) -> bool:
    return after.conll_f1 > before.conll_f1


def comparison(before: Judgement, after: Judgement, dev: Split) -> str:
    head = f"{'':8}" + "".join(f"{title:>10}" for title in ("CoNLL F1", *_COLUMNS.values()))
    rows = [
        head,
        before.row("before"),
        after.row("after" if has_helped(before, after) else "tried"),
    ]
    return "\n".join([f"Dev: {dev}", *rows, _certainty(before, after)])


def _certainty(before: Judgement, after: Judgement) -> str:
    change = f"The change is {100 * (after.conll_f1 - before.conll_f1):+.1f} points"
    if len(before.counts) < _ENOUGH_DOCUMENTS:
        return (
            f"{change}, but dev is too small to tell how it carries over to other texts. "
            f"That takes {_ENOUGH_DOCUMENTS} documents or more, named with --dev."
        )
    low, high = paired_bootstrap(before.counts, after.counts)["conll"]["interval"]
    change += f" (95% interval {100 * low:+.1f} to {100 * high:+.1f})"
    return (
        f"{change}, so dev is too small to tell it from none." if low < 0 < high else f"{change}."
    )
