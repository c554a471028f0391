"""Writes CoNLL-U with CorefUD's mentions, keeping every column and comment of the source."""

import re
from collections.abc import Iterator

from coref_zoo.document import Document, Node, Sentence, Token
from coref_zoo.formats import omissions
from coref_zoo.formats.entities_writer import EntityWriter

_BREAKS = re.compile(r"[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_ABOVE_ID = re.compile(r"#\s*(newpar|meta::|global\.)")
_TEXT = re.compile(r"#\s*text\s*=")
_LINK = re.compile(r"([^<]+)<([^:]+)(.*)")


def dump(document: Document, lost: omissions.Omissions, entities: EntityWriter) -> str:
    if not document.tokens:
        lost["empty documents"] += 1
        return ""
    omissions.count(lost, document, *omissions.ONLY_CONLL2012, "escapes such as -LRB-")
    return "\n".join(_Rows(document, lost, entities).lines()) + "\n"


class _Rows:
    def __init__(
        self, document: Document, lost: omissions.Omissions, entities: EntityWriter
    ) -> None:
        self.document, self.lost, self.entities = document, lost, entities
        self.cells = entities.cells(document, lost)

    def lines(self) -> Iterator[str]:
        document = self.document
        yield f"# newdoc id = {self._clean(document.id)}"
        yield f"# global.Entity = {'-'.join(self.entities.fields)}"
        if document.genre:
            yield f"# meta::genre = {self._clean(document.genre)}"
        for index, sentence in enumerate(document.sentences):
            tokens = document.tokens[sentence.start : sentence.stop]
            speaker = tokens[0].speaker if all(token.speaker for token in tokens) else None
            yield from self._comments(index, sentence, speaker)
            rows = [
                ((first, -1), self._row(f"{first}-{last}", token, None, speaker, False))
                for first, last, token in sentence.multiwords
            ]
            for word, sub, token in sentence.empty_nodes:
                cell = self.cells.get(Node(index, word, sub))
                rows.append(((word, sub), self._row(f"{word}.{sub}", token, cell, speaker, False)))
            for word, token in enumerate(tokens, 1):
                cell = self.cells.get(Node(index, word))
                joined = self._touches_next(sentence.start + word - 1)
                rows.append(((word, 0), self._row(str(word), token, cell, speaker, joined)))
            yield from (row for _, row in sorted(rows))
            yield ""

    def _comments(self, index: int, sentence: Sentence, speaker: str | None) -> list[str]:
        comments = list(sentence.comments)
        made_up = re.sub(r"[\s/]+", "_", f"{self.document.id}-{index + 1}")
        ours = [f"# sent_id = {sentence.id or made_up}"]
        if speaker:
            ours.append(f"# speaker = {self._clean(speaker)}")
        if not any(map(_TEXT.match, comments)):
            comments.append(f"# text = {_BREAKS.sub(' ', self._text(sentence))}")
        above = next(i for i, line in enumerate(comments) if not _ABOVE_ID.match(line))
        return comments[:above] + ours + comments[above:]

    def _text(self, sentence: Sentence) -> str:
        multiwords = {first: (last, token) for first, last, token in sentence.multiwords}
        pieces, word = [], 1
        while (index := sentence.start + word - 1) < sentence.stop:
            last, token = multiwords.get(word, (word, self.document.tokens[index]))
            joined = "SpaceAfter=No" in (token.misc or "") or self._touches_next(index)
            pieces.append((token.text.strip() or "_") + ("" if joined else " "))
            word = max(word, last) + 1
        return "".join(pieces).rstrip()

    def _touches_next(self, word: int) -> bool:
        tokens = self.document.tokens
        chars = tokens[word].chars
        following = tokens[word + 1].chars if word + 1 < len(tokens) else None
        return chars is not None and following is not None and chars[1] == following[0]

    def _row(
        self, id: str, token: Token, entity: str | None, speaker: str | None, joined: bool
    ) -> str:
        misc = [*filter(None, map(self._relink, token.misc.split("|")))] if token.misc else []
        if entity:
            place = next((i for i, item in enumerate(misc) if item.lower() > "entity="), len(misc))
            misc.insert(place, f"Entity={entity}")
        if joined and "SpaceAfter=No" not in misc:
            misc.append("SpaceAfter=No")
        if token.speaker and token.speaker != speaker:
            self.lost[omissions.RESPELLED] += "|" in token.speaker
            misc.append(f"Speaker={token.speaker.replace('|', '_')}")
        parent = str(token.parent or 0) if id.isdigit() else None  # udapi wants one for each word
        tags = (token.lemma, token.upos, token.xpos, token.feats)
        cells = (*tags, parent, token.deprel, token.deps, "|".join(misc))
        return "\t".join([id, self._clean(token.text), *(self._clean(c or "_") for c in cells)])

    def _relink(self, item: str) -> str | None:
        """`Bridge` and `SplitAnte` name entities, so they follow the ids or go with them."""
        name, _, value = item.partition("=")
        if name not in ("Bridge", "SplitAnte"):
            return item
        renamed, kept = self.entities.renamed, []
        for link in map(_LINK.fullmatch, value.split(",")):
            if link and link[1] in renamed and link[2] in renamed:
                kept.append(f"{renamed[link[1]]}<{renamed[link[2]]}{link[3]}")
            else:
                self.lost["bridging or split links to chains that are not there"] += 1
        return f"{name}={','.join(kept)}" if kept else None

    def _clean(self, value: str) -> str:
        cell = _BREAKS.sub(" ", value).strip(" ") or "_"
        if cell != value:
            self.lost[omissions.RESPELLED] += 1
        return cell
