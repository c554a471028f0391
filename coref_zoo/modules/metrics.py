"""Pools the scores of `coref_zoo.scoring` over the documents of an evaluation."""

from dataclasses import dataclass, field

import numpy as np
import torch.distributed as dist
from allennlp.common.util import is_distributed

from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.errors import CorefZooError
from coref_zoo.modules.decoders import Decision, clusters_of
from coref_zoo.modules.structures import Links, Targets
from coref_zoo.scoring import Counts, score_document


@dataclass
class Tally:
    """What one process has seen."""

    counts: Counts = field(default_factory=Counts)
    documents: int = 0
    gold_mentions: int = 0
    kept_mentions: int = 0
    link_odds: list[float] = field(default_factory=list)
    link_is_right: list[bool] = field(default_factory=list)
    pair_scores: list[np.ndarray] = field(default_factory=list)
    pair_labels: list[np.ndarray] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})


def area_under_curve(scores: np.ndarray, labels: np.ndarray) -> float:
    """The chance that a true pair outscores a false one, a tie counting half."""
    true, false = scores[labels], np.sort(scores[~labels])
    below = np.searchsorted(false, true, "left") + np.searchsorted(false, true, "right")
    return float(below.sum() / (2 * len(true) * len(false))) if len(true) and len(false) else 0.0


class CorefMetrics:
    """Scores against the whole gold, mentions that the model could never propose included."""

    def __init__(self, match: str, singletons: str) -> None:
        if match not in ("exact", "partial", "head") or singletons not in ("keep", "drop"):
            raise CorefZooError(
                "The model's `match` is exact, partial or head, and its `singletons` keep or drop."
            )
        self.match, self.singletons = match, singletons
        self._tally = Tally()
        self.last = Tally()  # the latest finished evaluation

    def add(self, gold: Gold, links: Links, targets: Targets, decisions: list[Decision]) -> None:
        tally, key, chain_of = self._tally, gold.document, gold.chain_of
        response = key.with_clusters(clusters_of(decisions))
        tally.counts += score_document(key, response, match=self.match, singletons=self.singletons)
        tally.documents += 1
        tally.gold_mentions += len(chain_of) + sum(not m.is_plain for c in key.chains for m in c)
        tally.kept_mentions += sum(decision.span in chain_of for decision in decisions)
        for span, antecedent, log_odds, _ in decisions:
            if antecedent is not None:
                tally.link_odds.append(log_odds)
                tally.link_is_right.append(chain_of.get(span, -1) == chain_of.get(antecedent))
        if links.proposals.given:
            mask = links.candidates.mask
            tally.pair_scores.append(links.scores[:, 1:][mask].detach().cpu().numpy())
            tally.pair_labels.append(targets.is_link[:, 1:][mask].cpu().numpy())

    def finish(self) -> dict[str, float]:
        """The pooled scores, as Python floats. Processes exchange their tallies here, once."""
        tallies, self._tally = [self._tally], Tally()
        if is_distributed():
            own, tallies = tallies[0], tallies * dist.get_world_size()
            dist.all_gather_object(tallies, own)
        self.last = total = sum(tallies, Tally())
        if not total.documents:
            return {}
        scores = total.counts.scores()
        metrics = {"conll_f1": scores["conll"]}
        for name in ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea"):
            metrics |= {f"{name}_{part}": value for part, value in scores[name].items()}
        metrics["mention_recall"] = total.kept_mentions / max(total.gold_mentions, 1)
        if total.pair_scores:
            pairs = np.concatenate(total.pair_scores), np.concatenate(total.pair_labels)
            metrics["auc"] = area_under_curve(*pairs)
        return metrics
