import pytest

from coref_zoo import formats
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError, FormatError
from tests.formats.helpers import load, phrases_of, refusal, save

TEXT = "Nora met Tom. She waved and he left."
SPANS = "T1\tPER 0 4\tNora\nT2\tPER 9 12\tTom\nT3\tPER 14 17\tShe\nT4\tPER 28 30\the\n"
LINK = "R1\tCoreference Arg1:T3 Arg2:T1\t\n"


def read(folder, annotation, text=TEXT, **options):
    save(folder, text, "a.txt")
    (document,) = load(folder, annotation, "a.ann", **options)
    return document


def test_relations_and_equivalences_make_chains(tmp_path):
    others = "A1\tSure T1\n#1\tAnnotatorNotes T1\task\nN1\tReference T1 Wiki:1\tNora\n"
    document = read(tmp_path, LINK + SPANS + others + "*\tEquiv T2 T4\n")
    assert phrases_of(document) == [["Nora", "She"], ["Tom", "he"]]
    assert (document.id, document.format, document.text) == ("a", "brat", TEXT)
    assert list(formats.read(tmp_path)) == list(formats.read(tmp_path / "a.txt")) == [document]


def test_no_break_spaces_between_the_offsets(tmp_path):
    assert read(tmp_path, SPANS.replace(" ", "\xa0") + LINK) == read(tmp_path, SPANS + LINK)


def test_an_event_stands_for_its_trigger(tmp_path):
    document = read(tmp_path, SPANS + "E1\tMeet:T2 Agent:T1\nR1\tCOREF Anaphor:T4 Ante:E1\n")
    assert ["Tom", "he"] in phrases_of(document)


def test_other_relations_are_counted_and_an_option_chooses(tmp_path, caplog):
    annotation = SPANS + LINK + "R2\tPointsAt Arg1:T4 Arg2:T2\nR3\tCoref-Split Arg1:T1 Arg2:T2\n"
    assert phrases_of(read(tmp_path, annotation)) == [["Nora", "She"], ["Tom"], ["he"]]
    assert (
        "left out 2 relation(s) that are not coreference: PointsAt (1), Coref-Split" in caplog.text
    )
    chosen = read(tmp_path, annotation, relations="pointsat")
    assert phrases_of(chosen) == [["Nora"], ["Tom", "he"], ["She"]]


STORY = "Nora fixed the gate. She oiled it. Nora, the smith, left."
LABELLED = (
    "T1\tNora-0 0 4\tNora\nT2\tgate-1 11 19\tthe gate\nT3\tNora-0 21 24\tShe\n"
    "T4\tgate-1 31 33\tit\nT5\tNora-0 35 39\tNora\nT6\tAPPOS 41 50\tthe smith\n"
)
CHAINS = [["Nora", "She", "Nora"], ["the gate", "it"], ["the smith"]]
WITH_SMITH = [["Nora", "She", "Nora", "the smith"], ["the gate", "it"]]
TYPES = "T7\tPROP_PER 35 39\tNora\nT8\tPROP_PER 0 4\tNora\nT9\tPRON_PER 21 24\tShe\n"
UNNUMBERED = LABELLED.replace("-0", "").replace("-1", "")


@pytest.mark.parametrize(
    "annotation, relations, chains, said",
    [
        (LABELLED, None, CHAINS, "linked spans by 2 shared label(s), such as 'Nora-0'"),
        (LABELLED + "R1\tappos Arg1:T6 Arg2:T5", None, CHAINS, "not coreference: appos (1)"),
        (LABELLED + "R1\tCoref Arg1:T6 Arg2:T5", None, WITH_SMITH, ""),
        (TYPES + LABELLED + "R1\tcop Arg1:T6 Arg2:T7", None, CHAINS, "cop (1)"),
        (TYPES + LABELLED + "R1\tappos Arg1:T6 Arg2:T7", "labels,appos", WITH_SMITH, ""),
        (LABELLED.replace("Nora-", "Entity").replace("gate-", "e"), None, CHAINS, ""),
        (UNNUMBERED, "labels", CHAINS, ""),
    ],
)
def test_labels_may_name_the_chains(tmp_path, caplog, annotation, relations, chains, said):
    assert phrases_of(read(tmp_path, annotation, STORY, relations=relations)) == chains
    assert said in caplog.text


def test_labels_that_are_types_link_nothing(tmp_path, caplog):
    assert len(read(tmp_path, UNNUMBERED, STORY).chains) == 6 and "give `labels`" in caplog.text
    assert len(read(tmp_path, UNNUMBERED.replace("\tgate", "\tCOVID-19"), STORY).chains) == 6
    chosen = read(tmp_path, LABELLED + "R1\tappos Arg1:T6 Arg2:T5", STORY, relations="appos")
    assert len(chosen.chains) == 5 and "labels (2)" in caplog.text


def test_an_apposition_does_not_hide_that_nothing_else_is_linked(tmp_path, caplog):
    assert len(read(tmp_path, UNNUMBERED + "R1\tappos Arg1:T6 Arg2:T5", STORY).chains) == 5
    assert "1 relation(s) link the 6 span(s)" in caplog.text and "give `labels`" in caplog.text


@pytest.mark.parametrize("span", ["4 4\t", "4 5\t ", "2 2"])
def test_a_span_without_words_is_counted_and_its_chain_stays(tmp_path, caplog, span):
    document = read(tmp_path, f"{SPANS}T5\tX {span}\n*\tCoref T1 T5\n*\tCoref T5 T3\n")
    assert phrases_of(document) == [["Nora", "She"], ["Tom"], ["he"]]
    assert "left out 1 span(s) that cover no word" in caplog.text


def test_a_mention_inside_a_word_splits_it(tmp_path, caplog):
    annotation = "T1\tX 4 8\tNora\nT2\tX 17 22\t she \n*\tCoref T1 T2"
    document = read(tmp_path, annotation, "The Noraland fans she met.")
    assert document.words[:3] == ["The", "Nora", "land"] and document.tokens[2].chars == (8, 12)
    assert phrases_of(document) == [["Nora", "she"]]
    assert "split 1 word(s)" in caplog.text and "'Noraland'" in caplog.text


def test_parts_are_one_span_across_a_line_break_and_else_have_a_gap(tmp_path):
    text = "Nora\nRoe and Tom Roe"
    annotation = "T1\tX 0 4;5 8\tNora Roe\nT2\tX 0 4;17 20\tNora Roe\nT3\tX 0 8\tNora\nRoe\n"
    document = read(tmp_path, annotation, text)
    (first,), (second,), (gapped,) = document.chains
    assert first == second and (first.span, first.nodes) == ((0, 1), ())
    assert gapped.nodes == (document.node_of(0), document.node_of(4))


@pytest.mark.parametrize("start", [12, 11, 13, 14], ids=["points", "crlf", "utf-16", "bom too"])
def test_the_quotes_tell_what_the_offsets_count(tmp_path, start):
    text = "\ufeffNora won 😀\r\nShe left."
    document = read(tmp_path, f"T1\tX {start} {start + 3}\tShe\n", text)
    assert phrases_of(document) == [["She"]] and document.text == text[1:]


def test_a_conversation_has_its_speakers_and_keeps_a_marked_time(tmp_path):
    text = "[10:01] Ida: I won.\n[10:02] Tom: You did.\n[10:03] Ida: Yes.\n[10:04] Tom: Good.\n"
    document = read(tmp_path, "T1\tX 13 14\tI\nT2\tX 21 26\t10:02\n", text)
    assert phrases_of(document) == [["I"], ["10:02"]] and "10:01" not in document.words
    assert document.tokens[document.words.index("You")].speaker == "Tom"


@pytest.mark.parametrize(
    "line, problem, can_skip",
    [
        ("T5\tX 30 99\tleft", "not within the text's 36 characters", True),
        ("T5\tX -1 4\tNora", "not within", True),
        ("T5\tX 5 8\tsaw", "is 'saw', but there the text has 'met'", True),
        ("R2\tCoreference Arg1:T4 Arg2:T9", "the span 'T9', which is not there", True),
        ("*\tEquiv T1 T3 T9", "the span 'T9'", True),
        ("T1\tX 5 8\tmet", "a second span", False),
        ("T5\tX five eight\tmet", "not a line of brat's standoff", False),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, line, problem, can_skip):
    save(tmp_path, TEXT, "a.txt")
    number, message = refusal(tmp_path, SPANS + LINK + line, "a.ann")
    assert number == 6 and problem in message
    if can_skip:
        document = read(tmp_path, SPANS + LINK + line, skip_bad_mentions=True)
        assert phrases_of(document) == [["Nora", "She"], ["Tom"], ["he"]]


def test_annotation_needs_its_text(tmp_path):
    assert "a.txt, is missing" in refusal(tmp_path, SPANS, "a.ann")[1]
    with pytest.raises(FormatError, match="a.txt: the text is not UTF-8"):
        read(tmp_path, SPANS, "Zoë".encode("latin-1"))


def test_data_with_no_chains(tmp_path, caplog):
    save(tmp_path, TEXT, "a.txt")
    assert "there are no chains" in refusal(tmp_path, "", "a.ann")[1]
    assert "Seen: Knows (1)" in refusal(tmp_path, SPANS + "R1\tKnows Arg1:T1 Arg2:T2", "a.ann")[1]
    read(tmp_path, SPANS)
    assert "0 relation(s) link the 4 span(s)" in caplog.text


def test_one_document_of_a_folder_may_have_no_chains(tmp_path, caplog):
    for name, text in {"a.txt": TEXT, "a.ann": SPANS + LINK, "b.txt": "No.", "b.ann": ""}.items():
        save(tmp_path, text, name)
    save(tmp_path, "[entities]", "annotation.conf")
    assert [len(document.chains) for document in formats.read(tmp_path)] == [3, 0]
    assert not caplog.text


def story(id):
    words = [["Nora", "left", "."], ["She", "ran", "."]]
    return Document.from_words(words, id).with_clusters([[(0, 0), (3, 3)], [(1, 4)]])


def test_a_folder_is_written_for_brat(tmp_path):
    formats.write(map(story, ["../x/a.txt", "x/A", ""]), tmp_path / "out", format="brat")
    names = {path.name for path in (tmp_path / "out").iterdir()}
    stems = ("x_a", "x_A-2", "document")
    assert names == {"annotation.conf", *(s + end for s in stems for end in (".ann", ".txt"))}
    assert (tmp_path / "out/x_a.txt").read_text() == "Nora left.\nShe ran."
    assert (tmp_path / "out/x_a.ann").read_text().splitlines() == [
        "T1\tMention 0 4\tNora",
        "T2\tMention 11 14\tShe",
        "T3\tMention 5 10;11 18\tleft. She ran",
        "R1\tCoreference Arg1:T2 Arg2:T1\t",
    ]


def test_no_output_replaces_work_or_is_half_written(tmp_path):
    def failing():
        yield story("a")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        formats.write(failing(), tmp_path / "out", format="brat")
    with pytest.raises(CorefZooError, match="can hold one document"):
        formats.write(map(story, "ab"), tmp_path / "a.ann")
    assert not list(tmp_path.iterdir())
    text = save(tmp_path, "Mine.", "a.txt")
    with pytest.raises(CorefZooError, match="holds another text"):
        formats.write([story("a")], tmp_path / "a.ann")
    with pytest.raises(CorefZooError, match="new or empty folder"):
        formats.write([story("a")], tmp_path, format="brat")
    assert list(tmp_path.iterdir()) == [text] and text.read_text() == "Mine."


def test_a_real_file(samples):
    (document,) = formats.read(samples / "brat", language="en")
    lines = next((samples / "brat").glob("*.ann")).read_text("utf-8").splitlines()
    quotes = [line.split("\t")[2].strip() for line in lines if line.startswith("T")]
    places = [token.chars for token in document.tokens]
    found = [document.text[places[a][0] : places[b][1]] for c in document.clusters() for a, b in c]
    assert sorted(found) == sorted(quotes) and len(document.chains) == 1035 - 836
