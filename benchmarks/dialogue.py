"""A model on scenes with named speakers: `python -m benchmarks.dialogue MODEL FILE`.

FILE is in the JSON layout of github.com/emorynlp/character-identification (Zhou and Choi 2018),
which marks only mentions of people. Gold is the mentions of exactly one entity whose name does not
start with `#`. Predicted mentions that are not among those are dropped, and then singletons.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Document, Span
from coref_zoo.scoring import Counts, score_document


class Scene(NamedTuple):
    sentences: list[list[str]]
    speakers: list[str]  # of each sentence
    clusters: list[list[Span]]


def read_scene(utterances: list[dict[str, Any]]) -> Scene:
    sentences, speakers, offset = [], [], 0
    chains = defaultdict(list)
    for utterance in utterances:
        for words, marks in zip(utterance["tokens"], utterance["character_entities"], strict=True):
            for start, stop, *names in marks:
                if len(names) == 1 and not names[0].startswith("#"):
                    chains[names[0]].append((offset + start, offset + stop - 1))
            sentences.append(words)
            speakers.append(", ".join(utterance["speakers"]))
            offset += len(words)
    return Scene(sentences, speakers, list(chains.values()))


def score_scene(scene: Scene, predicted: list[list[Span]]) -> Counts:
    gold = {span for cluster in scene.clusters for span in cluster}
    kept = [found for cluster in predicted if (found := [s for s in cluster if s in gold])]
    document = Document.from_words(scene.sentences)
    key, response = document.with_clusters(scene.clusters), document.with_clusters(kept)
    return score_document(key, response, singletons="drop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("file", type=Path)
    args = parser.parse_args()
    episodes = json.loads(args.file.read_bytes())["episodes"]
    scenes = [read_scene(one["utterances"]) for episode in episodes for one in episode["scenes"]]
    resolver, counts = load(args.model), Counts()
    for scene in scenes:
        result = resolver.predict({"sentences": scene.sentences, "speakers": scene.speakers})
        counts += score_scene(scene, result.clusters)
    print(f"{len(scenes)} scenes: CoNLL F1 {100 * counts.scores()['conll']:.1f}")


if __name__ == "__main__":
    with short_errors():
        main()
