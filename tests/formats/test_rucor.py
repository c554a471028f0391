import csv
import shutil
import unicodedata

import pytest

from coref_zoo import formats
from coref_zoo.document import Mention
from coref_zoo.errors import FormatError
from coref_zoo.formats.multext import mend, to_universal
from coref_zoo.formats.rucor_sentences import find_sentences


@pytest.fixture
def original(fixtures):
    return list(formats.read(fixtures / "formats/rucor"))


@pytest.fixture
def folder(fixtures, tmp_path):
    return shutil.copytree(fixtures / "formats/rucor", tmp_path / "rucor")


def edit(path, change, encoding="utf-8"):
    path.write_bytes(change(path.read_text("utf-8")).encode(encoding))


def test_chains_heads_and_repeats(original):
    lamp, cat = original
    assert (lamp.id, lamp.genre, lamp.format, cat.id) == ("1", "fiction", "rucor", "3")
    assert lamp.chains == (
        (Mention(8, 11, (8,)), Mention(13, 13, (13,)), Mention(17, 17, (17,))),
        (Mention(2, 4, (2, 4)),),
    )
    assert cat.clusters() == [[(0, 0), (3, 3)]]
    assert lamp.sentence_starts == [0, 2, 13]


def test_tags(original):
    tokens = {token.text: token for token in original[0].tokens}
    assert [tokens[word].upos for word in ("Туле", "Вера", "лампа")] == ["PROPN", "PROPN", "NOUN"]
    she = tokens["Она"]
    assert (she.lemma, she.xpos, she.upos) == ("она", "Ncmsny", "PRON")
    assert she.feats == "Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs"


def test_a_table_stands_for_its_folder(folder, original):
    assert list(formats.read(folder / "Groups.txt")) == original
    assert list(formats.read(folder.parent)) == original


@pytest.mark.parametrize("separator", "\t;,")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tables_saved_by_a_spreadsheet(folder, original, separator, quoting, encoding):
    for path in list(folder.iterdir()):
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
        path.unlink()
        with path.with_suffix(".csv").open("w", encoding=encoding, newline="") as stream:
            writer = csv.writer(stream, delimiter=separator, quoting=quoting)
            writer.writerows([rows[0], *rows[:0:-1], [""] * len(rows[0])])
    documents = sorted(formats.read(folder), key=lambda document: document.id)
    assert [(d.tokens, d.clusters(), d.genre) for d in documents] == [
        (d.tokens, d.clusters(), d.genre) for d in original
    ]


def test_decomposed_letters(folder, original):
    edit(folder / "Tokens.txt", lambda text: unicodedata.normalize("NFD", text))
    assert list(formats.read(folder)) == original


@pytest.mark.parametrize(
    "table, old, new, encoding, message",
    [
        ("Tokens", "", "", "cp1251", "line 2: .*not UTF-8"),
        ("Tokens", "3,5", "03.май", "utf-8", "line 24: .*spreadsheet"),
        ("Tokens", "lemma", "", "utf-8", "line 1: .*lacks the column.* lemma"),
        ("Groups", "13,18,20", "131820", "utf-8", "line 4: tk_shifts.*spreadsheet"),
        ("Groups", "13,20", "13,2", "utf-8", "line 4: hd_shifts.*spreadsheet"),
    ],
)
def test_a_spoilt_table_names_the_cause(folder, table, old, new, encoding, message):
    edit(folder / f"{table}.txt", lambda text: text.replace(old, new), encoding)
    with pytest.raises(FormatError, match=f"{table}.txt, {message}"):
        list(formats.read(folder))


def test_sentences_do_not_depend_on_mentions(folder, original, caplog):
    edit(folder / "Groups.txt", lambda text: text.splitlines()[0])
    assert [d.sentences for d in formats.read(folder)] == [d.sentences for d in original]
    assert "may be cut short" in caplog.text


def test_a_missing_table(folder):
    (folder / "Groups.txt").unlink()
    with pytest.raises(FormatError, match="Groups.txt is missing"):
        list(formats.read(folder / "Tokens.txt"))


@pytest.mark.parametrize(
    "text, starts",
    [
        ("Это А . С . Пушкин . Он поэт .", [0, 7]),
        ("Новости\r\nКот ушёл .", [0, 1]),
        ("Вчера наш\r\nстарый друг\r\nИван ушёл .", [0]),
    ],
)
def test_sentence_breaks(text, starts):
    words, shifts = text.split(), []
    for word in words:
        shifts.append(text.replace(" .", ".").index(word, shifts[-1] + 1 if shifts else 0))
    assert [sentence.start for sentence in find_sentences(words, shifts)] == starts


@pytest.mark.parametrize(
    "word, lemma, tag, upos, feats",
    [
        ("книг", "книга", "Ncfpgn", "NOUN", "Animacy=Inan|Case=Gen|Gender=Fem|Number=Plur"),
        ("его", "он", "P-3msan", "PRON", "Case=Acc|Gender=Masc|Number=Sing|Person=3|PronType=Prs"),
        ("их", "их", "P-----a", "DET", "Number=Plur|Person=3|Poss=Yes|PronType=Prs"),
        ("себя", "себя", "P----an", "PRON", "Case=Acc|PronType=Prs|Reflex=Yes"),
        ("которые", "который", "P---pna", "PRON", "Case=Nom|Number=Plur|PronType=Rel"),
        ("новых", "новый", "Afpmpgf", "ADJ", "Case=Gen|Degree=Pos|Number=Plur"),
        ("взять", "взять", "Vmn----a-p", "VERB", "Aspect=Perf|VerbForm=Inf|Voice=Act"),
        ("—", "—", "Ncmsny", "PUNCT", None),
        ("Jazz", "jazz", "SENT", "X", None),
    ],
)
def test_universal_tags(word, lemma, tag, upos, feats):
    assert to_universal(word, lemma, tag) == (upos, feats)


def test_initials_are_not_taken_for_prepositions():
    assert mend("В", "в", "Ncmsny", "городе") == ("в", "S")
    assert mend("В", "в", "Ncmsny", ".") == ("в", "Ncmsny")
