"""Who speaks in chats, transcripts and plays, and that lists and prose have no speakers."""

from itertools import groupby, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo.discourse.reading import find_words, layout_of, read_text
from coref_zoo.text.tokenization import tokenize


def read(text, **settings):
    return read_text(text, "ru", layout_of(text, **settings))  # Russian rules need no spaCy


def said(text, **settings):
    """Each turn's speaker, and its words without labels or punctuation."""
    document = read(text, **settings)
    labels = {word for (start, end), _ in document.labels for word in range(start, end + 1)}
    tokens = [t for i, t in enumerate(document.tokens) if i not in labels and t.text[0].isalnum()]
    runs = groupby(tokens, lambda token: token.speaker)
    return [(speaker, " ".join(token.text for token in run)) for speaker, run in runs]


HEADS = [
    "{}: ",
    "{}:",
    "{} : ",
    "{}:\t",
    "{}:\n",
    "- {}: ",
    "**{}:** ",
    "[{}] ",
    "[10:02] {}: ",
    "10:02 {}: ",
    "{} (10:02): ",
    "{} [10:02 AM]: ",
    "{} (00:01):\n",
    "[2025-03-03T10:02:11Z] {}: ",
    "12/03/2024, 10:02 - {}: ",  # WhatsApp
    "\u200e[12/03/24, 9:15:02\u202fPM] ~\u202f{}: ",
    "{}, [03.03.2025 10:02]\n",  # Telegram
    "{}, [3 Mar 2025 at 10:02:11]:\n",
    "{}  10:02 AM\n",  # Slack
    "{}\n  10:02 AM\n",
    "{} — Today at 9:14 PM\n",  # Discord
    "[14:01] <@{}> ",  # IRC
    "<{}> ",
    "10:02:11 From {} to Everyone:\n\t",  # Zoom
    "00:01:02\t{}:\t",
    "[{}] 10:02:11\n",
    "[10:02 AM] {}\n",  # Teams
    "0:0:0.0 --> 0:0:4.120\n{}\n",
    "00:00:01.000 --> 00:00:04.000\n<v {}>",  # subtitles
    "7\n00:00:01,000 --> 00:00:03,000\n{}: ",
    "5/21/15, 2:10:09 PM: {}: ",  # WhatsApp
    "13.06.18 21.25.15: {}: ",
    "6.5.2024 klo 9.02 - {}: ",
    "06/05/2024 à 09:02 - {}: ",
    "2024. 5. 6. 오전 9:02 - {}: ",
    "06.05.24, 9:02 vorm. - {}: ",
    "28/3/2025, 9:29\u202fp.\xa0m. - {}: ",
    "[09:02, 06/05/2024] {}: ",
    "> {}:\n",  # Telegram
    "{}, [06.05.2024 09:02]\n[In reply to Tom]\n",
    "{} :palm_tree:  9:02 AM\n",  # Slack
    "{}\n  2 days ago\n",
    "{} — heute um 09:02 Uhr\n",  # Discord
    "[06-May-24 09:02 AM] {}\n",
    "2024-05-06 09:02:11\t{}\t",  # IRC
    "09:02:11 From {} (she/her) to Everyone:\n\t",  # Zoom
    "09:02:11 Von {} an Alle:\n\t",
    "[0.00s -> 2.00s] {}: ",  # Whisper
    "[00:00.000 --> 00:02.000] [{}]: ",
    "7\n00:00:01,000 --> 00:00:02,000\n{{\\an8}}<i>{}: ",  # subtitles
    "00:01.000 --> 00:02.000 align:start position:0%\n<v.loud {}><c.x>",
    "0:00:01.000,0:00:02.000\n{}: ",
]


@pytest.mark.parametrize("head", HEADS)
def test_each_way_to_open_a_turn(head):
    english = [("Pia", "My laptop died"), ("raj_b", "I can repair it"), ("Pia", "thanks")]
    russian = [("Анна", "Я закончила отчёт"), ("Борис", "я его прочитал")]
    for turns, line_end in product([english, russian], ["\n", "\r\n", "\n\n"]):
        text = line_end.join(head.format(name) + words for name, words in turns)
        assert said(text) == turns


@pytest.mark.parametrize(
    "text, speakers",
    [
        ("Pia: My laptop died. Raj: I can repair it.", ["Pia", "Raj"]),
        ("Пия: Мой ноутбук сломался.\nРадж: Я починю его.", ["Пия", "Радж"]),
        ("ann: my bike broke\nbob: i can fix it", ["ann", "bob"]),
        ("ANN: I left.\nBob: Why?\nAnn: I was tired.", ["ANN", "Bob", "ANN"]),
        ("Dr. Patel: Any pain?\nMrs. O'Neil: My knee hurts.", ["Dr. Patel", "Mrs. O'Neil"]),
        ("Speaker 1  0:03\nI bake.\n\nSpeaker 2  0:09\nDo you?", ["Speaker 1", "Speaker 2"]),
        ("Клиент: Я жду карту.\nОператор: Какую?\nПримечание: сбой.", ["Клиент", "Оператор", None]),
        ("Tom: It broke.\nAnn: Greg fixed it.\nTom: He was quick.", ["Tom", "Ann", "Tom"]),
        ("10:02 - Солнышко: я дома\n10:03 - +7 900 123: а я нет", ["Солнышко", "+7 900 123"]),
        (
            "ACT I\n\nNORA. I am.\n\nTOM (aside). Are you?\n\nNORA. Yes.",
            [None, "NORA", "TOM", "NORA"],
        ),
        ("Аня. Я устала.\nВаря (тихо). Иди спать.\nАня. Иду.", ["Аня", "Варя", "Аня"]),
        ("  ROSA\nI cook.\n\n  DEV (O.S.)\nDo you?\n\n  ROSA\nI do.", ["ROSA", "DEV", "ROSA"]),
    ],
)
def test_speakers(text, speakers):
    assert [speaker for speaker, _ in said(text)] == speakers


def test_a_message_has_all_its_lines_and_a_notice_is_nobodys():
    text = "9:20 - Leo: not yet\nNote: my bell broke\n\nso I wait\n9:21 - Ida left\n9:22 - Mum: ok"
    assert said(text) == [
        ("Leo", "not yet Note my bell broke so I wait"),
        (None, "Ida left"),
        ("Mum", "ok"),
    ]
    assert len(read(text).sentences) == 5


@pytest.mark.parametrize("head", ["5/6/24, 09:03 - {}: ", "[5/6 9:02 AM] {}\n", "{}   0:03\n"])
@pytest.mark.parametrize(
    "one, other",
    [
        ("❤️ Mum", "Tom 🎸"),
        ("Berg, Ida", "Berg, Tom"),
        ("Speaker A", "Speaker B"),
        ("+44 7700 900123", "+1 (555) 010-2030"),
    ],
)
def test_the_names_that_contacts_have(head, one, other):
    turns = [(one, "I sold it"), (other, "Did you"), (one, "I did")]
    assert said("\n".join(head.format(name) + words for name, words in turns)) == turns


@pytest.mark.parametrize(
    "text",
    [
        "5/6/24, 09:02 - You were added\n5/6/24, 09:03 - Ines: I sold it.\n"
        "5/6/24, 09:04 - Omar left\n5/6/24, 09:05 - Lena: <Media omitted>\n"
        '5/6/24, 09:05 - You changed the subject to "Trip: Rome"\n5/6/24, 09:06 - Lena: Did you?',
        "[5/6/24, 09:02:11] Family: \u200eYou were added\n[5/6/24, 09:03:11] Ines: I sold it.\n"
        "\u200e[5/6/24, 09:04:11] Ines: \u200eimage omitted\n[5/6/24, 09:05:11] Lena: Did you?",
        "--- Log opened Mon May 06\n09:02 <Ines> I sold it.\n09:03 -!- You are now known as Lena\n"
        "09:04 <Lena> Did you?",
    ],
)
def test_a_programs_notices_are_in_no_token(text):
    assert said(text) == [("Ines", "I sold it"), ("Lena", "Did you")]


def test_a_message_is_no_notice_whatever_its_sender_is_called():
    text = '5/6/24, 09:03 - Tom "TJ" Hale: I sold it.\n5/6/24, 09:05 - Lena: Did you?'
    assert said(text) == [('Tom "TJ" Hale', "I sold it"), ("Lena", "Did you")]


def test_whispers_speakers():
    lines = ["(speaker 0) I am tired.", "And cold.", "(speaker 1) I am not.", "(speaker ?) I am."]
    assert said("\n".join(f"[00:00:00.000 --> 00:00:02.000]  {line}" for line in lines)) == [
        ("speaker 0", "I am tired And cold"),
        ("speaker 1", "I am not"),
        (None, "speaker I am"),
    ]


def test_only_the_words_of_subtitles_are_read():
    text = (
        "WEBVTT\nKind: captions\n\nNOTE I made\nthis\n\nSTYLE\n::cue { color: red }\n\n"
        "intro\n00:01.000 --> 00:02.000\n"
        "<v Ren&#233;e Marsh>I <00:00:01.500><c>sold</c>&nbsp;it.</v> <v Omar>Good.</v>\n\n"
        "00:02.000 --> 00:03.000\n- <v Omar>Bye.\n- No."
    )
    assert said(text) == [("Renée Marsh", "I sold it"), ("Omar", "Good Bye"), (None, "No")]
    assert said("1\n00:00:01,000 --> 00:00:02,000\n<i>Nora left.</i>") == [(None, "Nora left")]


def test_a_text_in_another_language_has_speakers_only_if_they_take_turns():
    prose = "Han bor i Oslo, og i dag reiser han til Bergen med toget sitt. " * 7
    assert said(f"Reise: I dag går toget.\nKontroll: I går kom det.\n{prose}")[0][0] is None
    talk = f"Ola: Hvor bor han?\nKari: {prose}\nOla: Hvorfor?\nKari: Han jobber der."
    assert [speaker for speaker, _ in said(talk)] == ["Ola", "Kari"] * 2


def test_an_interview_shortens_a_name_and_has_prose_around_it():
    paragraphs = ["I met her.", "Q: Why clay?", "Edith Marsh: I had a kiln.", "So I used it."]
    paragraphs += ["Q: Do you still?", "Marsh: I do.", "Note: I edited this."]
    assert said("\n\n".join(paragraphs)) == [
        (None, "I met her"),
        ("Q", "Why clay"),
        ("Edith Marsh", "I had a kiln So I used it"),
        ("Q", "Do you still"),
        ("Edith Marsh", "I do"),
        (None, "Note I edited this"),
    ]


def test_prose_resumes_after_an_excerpt():
    text = "Ann: I left.\nBob: So did I.\n\nI kept their chat."
    assert said(text)[-1] == (None, "I kept their chat")


def test_a_turn_in_quotes_is_its_speakers_own():
    assert read('Pia: "I left."\nRaj: «I did not».').words == [
        "Pia",
        ":",
        "I",
        "left",
        ".",
        "Raj",
        ":",
        "I",
        "did",
        "not",
        ".",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Note: I moved the file.\nWarning: my copy is large.",
        "Subject: my trip\nDate: I forget",
        "Примечание: я не проверял.\nВнимание: мой файл велик.",
        "Name: Ida Berg\nBreed: collie\n\nName: Tom Lund\nBreed: pug",
        "Director: Ida Berg\nComposer: Tom Lund\nI liked the film.",
        "host: example.org\nuser: me\npassword: my secret",
        "From: London\nTo: Paris\nFare: 40",
        "Ivan: 5 points\nAnna: 7 points\nIvan: 2 points",
        "Dough: Knead it with your hands.\nFilling: I like apples.",
        "Тесто: я ставлю его с вечера.\nНачинка: мне нравятся яблоки.",
        "Broker: The server that stores your messages.\nConsumer: What you write to read them.",
        "Dog: a pet that I walk.\nCat: a pet that I feed.",
        "Брокер: сервер, который хранит ваши данные.\nПотребитель: программа, которая их читает.",
        "Syria: Talks resume\nFrance: Who will win?\nApple: New phone is late",
        "Obama: I will not run\n\nThe president said so. I was there.",
        "Monday: I ran.\nTuesday: I rested.\nMonday: I swam.",
        "Battery: I get two days.\nScreen: I love it.",
        "10:02:11 INFO: started\n10:02:12 ERROR: cannot open your file\n10:02:13 sshd: closed",
        "09:30 Ida Berg: Why do we test?\n11:00 Tom Lund: Fast builds\n12:00 Ann Roe: Caching",
        "Tom said: I am tired.\nAnn said: I am not.\nTom said: why?",
        "No answer.\n\nI called again.\n\nNo answer.\n\nI left.",
        "My aunt, who lived by the harbour all her life, always hated\ncats: I never knew why. "
        "Whenever anybody asked her she had one\nanswer: I should mind my own business.",
        "Diff::Tree is my module.\nDiff::Line is what I use.",
        "<p> I like it\n<li> Do you?",
        "Hello world.\nI wrote a program.",
        "Kabel: Den ligger i sjøen.\nFoto: Ola Vik",
        "Kabel: Den ligger i sjøen.\nKontroll: Han bor i byen.",
        "Daily Mail: Berg was paid\n\nThe paper says so.\n\nIda Berg: I was not.",
        "In 2020 I wrote to t@x.org:\nI quit.",
        "Tom wrote that it starts at 10:30:\nI will come.",
        "10:00 --> 11:00 The talk by Ida",
    ],
)
def test_lists_and_prose_are_cut_as_ever(text):
    assert read(text) == tokenize(text, "ru")


def test_the_user_can_overrule_the_guess():
    places, terse = "Paris: I loved it.\nRome: I did not.", "Battery: low\nScreen: dim"
    assert said(places)[0][0] == "Paris"
    assert read(places, conversation=False) == tokenize(places, "ru")
    assert said(terse, conversation=True) == [("Battery", "low"), ("Screen", "dim")]


PIECES = ["Ann: ", "Bob: ", "I ", "you", "?", ". ", "\n", "\r\n", "\n\n", "[10:02] ", "> ", "<a> "]
PIECES += ["From: A <a@b.c>\n", "To: Bob\n", "Hi Bob,\n", "Thanks,\n", "Ann", "Ann wrote:\n", '"']
PIECES += ["`", "**", "# ", "- ", "[a](b)", "|", "\t", "<b>", "\\", "&amp;", "\u200e"]
PIECES += ["WEBVTT\n", "00:01.000 --> 00:02.000\n", "<v Ann>", "5/6/24, 09:02 - ", "(speaker 0)"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from([None, "markdown"]),
    st.sampled_from([None, True]),
)
def test_tokens_keep_their_places_in_any_text(text, markup, conversation):
    document = read(text, markup=markup, conversation=conversation)
    edges = [edge for token in document.tokens for edge in token.chars]
    assert document.text == text and edges == sorted(edges)
    for token in document.tokens:
        written = text[slice(*token.chars)]
        assert token.text == written or "\n" in written  # inline code may cross a line
    for sentence in document.sentences:
        assert len({t.speaker for t in document.tokens[sentence.start : sentence.stop]}) == 1


def test_the_words_of_an_answer_are_found_again():
    text = "[10:02] Ann: I have 10\n[10:03] Bob: I have 02"
    document = read(text)
    assert find_words(text, document.words) == [token.chars for token in document.tokens]
    assert find_words(text, ["Carl"]) is None
