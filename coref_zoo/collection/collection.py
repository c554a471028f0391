"""Takes results one at a time, and gives the entities of them all.

    clusters -> stories -> the entities of each story -> joined by full names -> ids

The clusters wait in a temporary database. Memory holds only the documents' ids and their names.
"""

import json
import pickle
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from operator import itemgetter
from typing import Any

from coref_zoo.collection.answers import NamedCluster, named_cluster, named_clusters
from coref_zoo.collection.cast import Placed, cast_of
from coref_zoo.collection.full_names import FullNames, commonest
from coref_zoo.collection.stories import Stories
from coref_zoo.collection.table import LinkedEntity
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted

_MOST_ALIASES = 20
_GENDERS = {"Masc": "masculine", "Fem": "feminine"}
_OUR_ID = re.compile(r"e([0-9]{1,18})")
_UNNAMED = re.compile(r'"document-([0-9]{1,18})"')  # as JSON
_NO_RESULT = "This is no result with `entities`. Give answers of `annotate`, or texts and a model."


class Collection:
    """`earlier` entities keep their ids and their clusters. Close it when it is done."""

    def __init__(self, earlier: Iterable[LinkedEntity] = ()) -> None:
        self._database = sqlite3.connect("")  # on disk, and deleted as it is closed
        self._database.execute(
            "CREATE TABLE clusters (document INT, cluster INT, data BLOB, owner, "
            "PRIMARY KEY (document, cluster))"
        )
        self._documents: dict[str, int] = {}  # by the JSON of their ids
        self._ids: set[str] = set()  # of the earlier and the known entities
        self._stories = Stories()
        for entity in earlier:
            self._add_earlier(entity)
        self._earlier_documents = len(self._documents)
        self._last_unnamed = _highest(_UNNAMED, self._documents)
        for document in range(len(self._documents)):
            self._stories.add([cluster for _, cluster in self._clusters_of([document])])

    def close(self) -> None:
        self._database.close()

    def add(self, answer: Any, place: int) -> None:
        """`answer` is a result as JSON. With no id, it is known by its place in the input."""
        unnamed = f"document-{self._last_unnamed + place}"
        try:
            clusters = named_clusters(answer)
            id = answer.get("id", answer.get("doc_key"))
            key = json.dumps(unnamed if id is None else id, default=str)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise CorefZooError(_NO_RESULT) from None
        if key in self._documents:
            is_earlier = self._documents[key] < self._earlier_documents
            where = "is in the earlier table already" if is_earlier else "comes twice"
            raise CorefZooError(
                f"The document {quoted(json.loads(key))} {where}. "
                "Give each document once, with an id of its own."
            )
        document = self._documents[key] = len(self._documents)
        self._stories.add(clusters)
        for cluster in clusters:
            self._insert(document, cluster)

    def entities(self) -> Iterator[LinkedEntity]:
        """In the order in which they first occur."""
        self._find_owners()
        documents = [json.loads(key) for key in self._documents]
        new_ids = (f"e{number}" for number in count(_highest(_OUR_ID, self._ids) + 1))
        rows = self._database.execute(
            "SELECT owner, document, data FROM clusters "
            "ORDER BY MIN(rowid) OVER (PARTITION BY owner), rowid"
        )
        for owner, own in groupby(rows, itemgetter(0)):
            placed = ((documents[document], pickle.loads(data)) for _, document, data in own)
            yield _entity(json.loads(owner) if isinstance(owner, str) else next(new_ids), placed)

    def _add_earlier(self, entity: LinkedEntity) -> None:
        if entity.id in self._ids:
            raise CorefZooError(
                f"The earlier table has the id {quoted(entity.id)} twice. Keep one."
            )
        for number, place in enumerate(entity.clusters):
            own = {"cluster": place["cluster"], "count": 0 if number else entity.count}
            key = json.dumps(place["document"], default=str)
            document = self._documents.setdefault(key, len(self._documents))
            if cluster := named_cluster(vars(entity) | own, entity.language):
                self._insert(document, cluster)

    def _insert(self, document: int, cluster: NamedCluster) -> None:
        if cluster.id is not None:
            self._ids.add(cluster.id)
        row = document, cluster.cluster, pickle.dumps(cluster)
        try:
            self._database.execute("INSERT INTO clusters VALUES (?, ?, ?, NULL)", row)
        except sqlite3.IntegrityError:
            id = json.loads(list(self._documents)[document])
            raise CorefZooError(
                f"Cluster {cluster.cluster} of {quoted(id)} is given twice. Keep one."
            ) from None

    def _clusters_of(self, documents: list[int]) -> list[Placed]:
        query = "SELECT data FROM clusters WHERE document = ?"
        return [
            (document, pickle.loads(data))
            for document in documents
            for (data,) in self._database.execute(query, (document,))
        ]

    def _find_owners(self) -> None:
        """Gives each cluster its owner: the JSON of an id that it must have, or else a number."""
        names = FullNames()
        ids: defaultdict[int, set[str]] = defaultdict(set)  # that go by each number's name
        for story in self._stories:
            rows = []
            for members in cast_of(self._clusters_of(story)):
                number = names.add([cluster for _, cluster in members])
                id = commonest(cluster.id for _, cluster in members)
                for document, cluster in members:
                    if cluster.id is not None:
                        ids[number].add(cluster.id)
                    owner = number if id is None else json.dumps(cluster.id or id)
                    rows.append((owner, document, cluster.cluster))
            query = "UPDATE clusters SET owner = ? WHERE document = ? AND cluster = ?"
            self._database.executemany(query, rows)
        joined = names.joined()
        joined_ids: defaultdict[int, set[str]] = defaultdict(set)
        for number, own in ids.items():
            joined_ids[joined[number]] |= own

        def final_owner(number: int) -> int | str:
            found = ids.get(number) or joined_ids.get(joined[number], set())
            return json.dumps(min(found)) if len(found) == 1 else joined[number]

        self._database.create_function("final_owner", 1, final_owner)
        self._database.execute(
            "UPDATE clusters SET owner = final_owner(owner) WHERE typeof(owner) = 'integer'"
        )


def _highest(pattern: re.Pattern[str], ids: Iterable[str]) -> int:
    return max((int(found[1]) for id in ids if (found := pattern.fullmatch(id))), default=0)


def _entity(id: str, placed: Iterable[tuple[Any, NamedCluster]]) -> LinkedEntity:
    """Its name is the commonest that has more than one word, if any has."""
    names: Counter[tuple[bool, str]] = Counter()
    aliases: Counter[str] = Counter()
    places, facts, mentions = [], [], 0
    for document, cluster in placed:
        places.append({"document": document, "cluster": cluster.cluster})
        facts.append((cluster.type, cluster.gender, cluster.language))
        name, form = next(iter(cluster.names.items()))
        names[len(form.words) > 1, name] += 1
        aliases.update(cluster.names.keys())
        mentions += cluster.mentions
    _, name = max(names, key=lambda key: (key[0], names[key]))
    del aliases[name]
    types, genders, languages = zip(*facts, strict=True)
    others = [alias for alias, _ in aliases.most_common(_MOST_ALIASES)]
    gender = _GENDERS.get(commonest(genders) or "")
    return LinkedEntity(id, name, others, commonest(types), mentions, places, gender, languages[0])
