"""Reads the tables of the Russian coreference corpus RuCor, from the folder that holds them.

    Tokens.txt     doc_id  shift  length  token  lemma  gram
    Groups.txt     doc_id  variant  chain_id  tk_shifts  hd_shifts ...    one row for each mention
    Documents.txt  doc_id  path ...                                       optional; gives the genre

A token is named by `shift`, its offset in the text. A chain is a `chain_id` within a document.
Of the rows that share a span, the one with the lowest `variant` stays. `link` and `attributes`
are labels that a model could read by mistake, so they are not kept.
"""

import logging
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from coref_zoo.document import Chain, Document, Mention, Sentence, Span, Token
from coref_zoo.errors import FormatError
from coref_zoo.formats.multext import mend, to_universal
from coref_zoo.formats.ontonotes import genre_of
from coref_zoo.formats.source import Source, is_number, open_source, quoted
from coref_zoo.formats.tables import SPREADSHEET_CURE, number, raw_rows, unquote

logger = logging.getLogger(__name__)


class _Word(NamedTuple):
    shift: int
    text: str
    lemma: str
    tag: str


class _Group(NamedTuple):
    variant: int
    chain: int
    mention: Mention


def find_table(folder: Path, name: str) -> Path | None:
    """`Tokens.txt`, or what a spreadsheet made of it, such as `tokens.csv`."""
    found = {path.name.lower(): path for path in folder.iterdir()}
    names = (f"{name.lower()}.{extension}" for extension in ("txt", "tsv", "csv"))
    return next((found[name] for name in names if name in found), None)


def read(
    path: Path, skip_bad_mentions: bool = False, only: Callable[[str], bool] | None = None
) -> Iterator[Document]:
    """The documents, or those whose ids `only` takes. `path` is the folder or a table in it."""
    from coref_zoo.formats.rucor_sentences import find_sentences  # razdel is slow to import

    folder = path if path.is_dir() else path.parent
    with open_source(_required_table(folder, "Tokens")) as source:
        texts = _read_words(source)
    with open_source(_required_table(folder, "Groups"), skip_bad_mentions) as source:
        groups = _read_groups(source, texts)
    genres = _read_genres(folder)
    repeats = 0
    for id, words in texts.items():
        if only is None or only(id):
            sentences = find_sentences([w.text for w in words], [w.shift for w in words])
            chains = _chains(groups[id])
            repeats += len(groups[id]) - sum(map(len, chains))
            tokens = _tokens(words, sentences)
            yield Document(id, tokens, sentences, chains, genres.get(id), "rucor")
    if repeats:
        logger.info(f"RuCor: {repeats:,} row(s) repeat a span; its lowest variant is kept.")


def _rows(source: Source, *columns: str) -> Iterator[list[str]]:
    return ([cell.strip() for cell in cells] for cells in raw_rows(source, columns, "doc_id"))


def _required_table(folder: Path, name: str) -> Path:
    if table := find_table(folder, name):
        return table
    raise FormatError(
        folder, None, f"{name}.txt is missing. Keep RuCor's tables together, under their own names."
    )


def _read_words(source: Source) -> dict[str, list[_Word]]:
    texts: dict[str, dict[int, _Word]] = {}
    for row in _rows(source, "doc_id", "shift", "length", "token", "lemma", "gram"):
        words = texts.setdefault(str(number(row[0], "doc_id", source)), {})
        shift, length = number(row[1], "shift", source), number(row[2], "length", source)
        cells = row[3:5] if len(row[3]) == length else map(unquote, row[3:5])
        text, lemma = (unicodedata.normalize("NFC", cell) for cell in cells)
        text = row[3] if len(row[3]) == length else text
        if len(text) != length or not text:
            raise source.error(
                f"the token {quoted(text)} does not have its length of {length}. {SPREADSHEET_CURE}"
            )
        if shift in words:
            raise source.error(f"a second token has the shift {shift}. Remove the repeated row.")
        words[shift] = _Word(shift, text, lemma.lstrip("\ufeff"), unquote(row[5]))
        source.check_size(tokens=len(words))
    if not texts:
        raise source.error("the table has no tokens, so there are no documents. Restore its rows.")
    return {id: sorted(words.values()) for id, words in texts.items()}


def _read_groups(source: Source, texts: dict[str, list[_Word]]) -> dict[str, list[_Group]]:
    places = {id: {w.shift: i for i, w in enumerate(words)} for id, words in texts.items()}
    groups: dict[str, list[_Group]] = {id: [] for id in texts}
    for row in _rows(source, "doc_id", "variant", "chain_id", "tk_shifts", "hd_shifts"):
        id = str(number(row[0], "doc_id", source))
        variant, chain = number(row[1], "variant", source), number(row[2], "chain_id", source)
        words, heads = (_places(cell, places.get(id, {})) for cell in row[3:])
        doubt = "(a spreadsheet may have taken it for a number)"
        if not words or words != list(range(words[0], words[0] + len(words))):
            problem = f"tk_shifts is {quoted(row[3])}, which is no run of tokens in document {id}"
            source.bad_mention(f"{problem} {doubt}")
        elif heads is None or not set(heads) <= set(words):
            problem = f"hd_shifts is {quoted(row[4])}, which is not among the mention's tokens"
            source.bad_mention(f"{problem} {doubt}")
        else:
            mention = Mention(words[0], words[-1], tuple(words if len(words) == 1 else heads))
            groups[id].append(_Group(variant, chain, mention))
            source.check_size(mentions=len(groups[id]))
    if bare := [id for id in groups if not groups[id]]:
        source.warn(
            f"the table ends with no mention in {len(bare)} document(s), such as {bare[0]}, "
            "so it may be cut short.",
            source.line,
        )
    return groups


def _places(cell: str, places: dict[int, int]) -> list[int] | None:
    """The words that a list of shifts names, or None if one is no word's shift."""
    try:
        return [places[int(shift)] for shift in unquote(cell).split(",") if shift.strip()]
    except (KeyError, ValueError):
        return None


def _read_genres(folder: Path) -> dict[str, str | None]:
    table = find_table(folder, "Documents")
    if not table:
        return {}
    with open_source(table) as source:
        table_rows = ((unquote(id).strip(), path) for id, path in _rows(source, "doc_id", "path"))
        return {
            str(number(id, "doc_id", source)): genre_of(unquote(path).replace("\\", "/"))
            for id, path in table_rows
            if is_number(id.removesuffix(".0"))
        }


def _chains(groups: list[_Group]) -> tuple[Chain, ...]:
    kept: dict[Span, _Group] = {}
    for group in sorted(groups, key=lambda group: group.variant):
        kept.setdefault(group.mention.span, group)
    chains: dict[int, list[Mention]] = {group.chain: [] for group in groups}
    for span in sorted(kept):
        chains[kept[span].chain].append(kept[span].mention)
    return tuple(tuple(chain) for chain in chains.values() if chain)


def _tokens(words: list[_Word], sentences: tuple[Sentence, ...]) -> tuple[Token, ...]:
    """The tagger calls only people's names proper. Capitals within a sentence show the others."""
    starts = {sentence.start for sentence in sentences}
    names = {
        word.lemma
        for i, word in enumerate(words)
        if word.text[0].isupper() and i not in starts and words[i - 1].text[-1].isalnum()
    }
    tokens = []
    for word, following in zip(words, [word.text for word in words[1:]] + [""], strict=True):
        lemma, tag = mend(word.text, word.lemma, word.tag, following)
        upos, feats = to_universal(word.text, lemma, tag)
        if upos in ("NOUN", "X") and word.text[0].isupper() and word.lemma in names:
            upos = "PROPN"
        tokens.append(Token(word.text, lemma or None, upos, word.tag or None, feats))
    return tuple(tokens)
