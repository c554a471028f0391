"""Pools the scores of `coref_zoo.scoring` over the documents of an evaluation."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import torch.distributed as dist
from allennlp.common.util import is_distributed

from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.zeros import Zero, with_zeros
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.modules.structures import Links, Targets
from coref_zoo.scoring import Counts, score_document
from coref_zoo.scoring.pairs import PairCounts, score_pairs
from coref_zoo.scoring.zeros import without_zeros


@dataclass
class Tally:
    """What one process has seen of one corpus."""

    counts: Counts = field(default_factory=Counts)
    counts_without_zeros: Counts = field(default_factory=Counts)
    documents: int = 0
    documents_with_singletons: int = 0
    pair_counts: PairCounts = field(default_factory=PairCounts)
    pair_documents: int = 0  # in which only pairs are labelled
    typed_mentions: int = 0
    right_types: int = 0
    gold_mentions: int = 0
    kept_mentions: int = 0
    link_odds: list[float] = field(default_factory=list)
    link_is_right: list[bool] = field(default_factory=list)
    gold_zeros: int = 0
    found_zeros: int = 0  # of the predicted ones, those at the right word
    zero_odds: list[float] = field(default_factory=list)
    zero_is_right: list[bool] = field(default_factory=list)
    pair_scores: list[np.ndarray] = field(default_factory=list)
    pair_labels: list[np.ndarray] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def metrics(self) -> dict[str, float]:
        metrics = {}
        if self.documents:
            scores = self.counts.scores()
            metrics["conll_f1"] = scores["conll"]
            for name in ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea"):
                metrics |= {f"{name}_{part}": value for part, value in scores[name].items()}
            metrics["mention_recall"] = self.kept_mentions / max(self.gold_mentions, 1)
        if self.gold_zeros:
            metrics["conll_f1_without_zeros"] = self.counts_without_zeros.scores()["conll"]
            metrics["zero_f1"] = 2 * self.found_zeros / (self.gold_zeros + len(self.zero_odds))
        if self.pair_documents:
            metrics |= {f"pair_{part}": value for part, value in self.pair_counts.scores().items()}
        if self.typed_mentions:
            metrics["type_accuracy"] = self.right_types / self.typed_mentions
        if self.pair_scores:
            pairs = np.concatenate(self.pair_scores), np.concatenate(self.pair_labels)
            metrics["auc"] = area_under_curve(*pairs)
        return metrics

    def add_zeros(self, gold: Gold, zeros: list[Zero]) -> None:
        for zero in zeros:
            chain = gold.chain_of_zero.get(zero.before)
            if zero.mention:
                chosen = gold.chain_of.get(zero.mention)
            else:
                chosen = gold.chain_of_zero.get(zero.first)
            self.found_zeros += chain is not None
            self.zero_odds.append(zero.log_odds)
            self.zero_is_right.append(chain is not None and chain == chosen)


def area_under_curve(scores: np.ndarray, labels: np.ndarray) -> float:
    """The chance that a true pair outscores a false one, a tie counting half."""
    true, false = scores[labels], np.sort(scores[~labels])
    below = np.searchsorted(false, true, "left") + np.searchsorted(false, true, "right")
    return float(below.sum() / (2 * len(true) * len(false))) if len(true) and len(false) else 0.0


class CorefMetrics:
    """Scores against the whole gold, mentions that the model could never propose included.

    Of several corpora, each also gets its own `NAME_conll_f1`, or `NAME_pair_f1` if it labels only
    pairs, and `mean_f1` is the mean of those. Data with zeros also gets `conll_f1_without_zeros`,
    and `zero_f1` for finding them.
    """

    def __init__(self, match: str, singletons: str | None) -> None:
        """With `singletons` as None, they count in the documents where the model predicts them."""
        if match not in ("exact", "partial", "head") or singletons not in ("keep", "drop", None):
            raise CorefZooError(
                "The model's `match` is exact, partial or head, and its `singletons` keep or drop."
            )
        self.match, self.singletons = match, singletons
        self._tallies: defaultdict[str, Tally] = defaultdict(Tally)  # by corpus
        self.last = Tally()  # the latest finished evaluation

    def add(
        self,
        gold: Gold,
        links: Links,
        targets: Targets,
        decisions: list[Decision],
        has_singletons: bool,
        zeros: list[Zero] | None = None,
    ) -> None:
        tally = self._tallies[gold.ingredient.name if gold.ingredient else ""]
        key, chain_of, clusters = gold.document, gold.chain_of, clusters_of(decisions)
        if key.pairs:
            tally.pair_counts += score_pairs(key.pairs, clusters)
            tally.pair_documents += 1
            return
        singletons = self.singletons or ("keep" if has_singletons else "drop")
        response = key.with_clusters(clusters)
        score = partial(score_document, match=self.match, singletons=singletons)
        counts = score(key, response if zeros is None else with_zeros(response, zeros))
        tally.counts += counts
        gold_zeros = sum(mention.is_zero for chain in key.chains for mention in chain)
        if gold_zeros or zeros:
            counts = score(without_zeros(key), without_zeros(response))
        tally.counts_without_zeros += counts
        tally.gold_zeros += gold_zeros
        tally.add_zeros(gold, zeros or [])
        tally.documents += 1
        tally.documents_with_singletons += singletons == "keep"
        tally.gold_mentions += len(chain_of) + gold_zeros
        tally.kept_mentions += sum(decision.span in chain_of for decision in decisions)
        tally.kept_mentions += sum(zero.before in gold.chain_of_zero for zero in zeros or ())
        for span, antecedent, log_odds, _ in decisions:
            if antecedent is not None:
                tally.link_odds.append(log_odds)
                tally.link_is_right.append(chain_of.get(span, -1) == chain_of.get(antecedent))
        if links.types is not None and targets.types is not None:
            tally.typed_mentions += int((targets.types >= 0).sum())
            tally.right_types += int((links.types.argmax(dim=1) == targets.types).sum())
        if links.proposals.given:
            mask = links.candidates.mask
            tally.pair_scores.append(links.scores[:, 1:][mask].detach().cpu().numpy())
            tally.pair_labels.append(targets.is_link[:, 1:][mask].cpu().numpy())

    def finish(self) -> dict[str, float]:
        """The pooled scores, as Python floats. Processes exchange their tallies here, once."""
        processes, self._tallies = [self._tallies], defaultdict(Tally)
        if is_distributed():
            own, processes = processes[0], processes * dist.get_world_size()
            dist.all_gather_object(processes, own)
        corpora: defaultdict[str, Tally] = defaultdict(Tally)
        for tallies in processes:
            for name, tally in tallies.items():
                corpora[name] += tally
        self.last = sum(corpora.values(), Tally())
        metrics = self.last.metrics()
        headlines: dict[str, float] = {}
        of_zeros: dict[str, float] = {}
        for name, tally in corpora.items():
            headline = "conll_f1" if tally.documents else "pair_f1"
            own_metrics = tally.metrics()
            headlines[f"{name}_{headline}"] = own_metrics[headline]
            of_zeros |= {f"{name}_{k}": value for k, value in own_metrics.items() if "zero" in k}
        if headlines:
            metrics["mean_f1"] = sum(headlines.values()) / len(headlines)
        return metrics | headlines | of_zeros if len(corpora) > 1 else metrics
