from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo.inference.resolver import Resolver
from coref_zoo.text.tokenization import tokenize
from tests.rules.stories import NaiveLinker, chains, owners

ENGLISH = ["Ann", "Bob", "Cy", "Mr. Lund", "the cook"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"I am tired," said Ann. "I am not," said Bob.', "Ann Bob"),
        ('"But I am tired," said Ann. "Then I will go," said Bob.', "Ann Bob"),
        ("“I am tired,” Ann said. “I am not!” Bob cried.", "Ann Bob"),
        ("‘I can’t go,’ said Ann.\n\n‘I will,’ said Bob.", "Ann Bob"),
        ('Ann said, "I will go." Bob turned and shouted: "I will not."', "Ann Bob"),
        ('Bob left. "I knew," sighed Ann, "that I was right."', "Ann Ann"),
        ('Cy ran.\n\nAnn looked at Bob. "I am cold."\n\n"So am I." Bob sat down.', "Ann Bob"),
        (
            '"I sat," said Ann. "Then I rose.\n\n"And I ran."\n\n"I see," said Bob.',
            "Ann Ann Ann Bob",
        ),
        ('"Are you in?" said Ann.\n\n"No," said Bob.\n\n"I saw you."\n\n"I hid."', "Ann Bob"),
        ('"I saw you."\n\n"I hid."\n\n"Did you?" said Ann.\n\n"Yes," said Bob.', "Ann Bob"),
        ('"Hi," said Bob.\n\n"Are you well, Cy?" said Ann.\n\n"I am."\n\nCy was not.', "Cy"),
        ('"Go," said Bob.\n\n"I sat," said Ann. "I ran.\n\n" I hid. "', "Ann Ann Ann"),
        ('"Hi," said Ann, "Bob came.\n\n"Go, said Bob.\n\n"So I went."', "Ann"),
        ('"It is so!--and I am glad," said Ann.\n\n"Is it?" said Bob.', "Ann"),
        ('"Are you in?" said Ann.\n\n"No," said Bob.\n\n"But you--"\n\n"I hid."', "Bob"),
        ("—I sold a horse, said Ann.\n\n—I kept a cow, said Bob.", "Ann Bob"),
        ("--I sold it, Ann said softly, and I am glad.\n--Am I rich? asked Bob.", "Ann Ann Bob"),
        ("―I sold it —said Ann—.\n\n―Yes, he said that I did, Bob answered.", "Ann Bob"),
        ("»I sold a horse,« said Ann.\n\n»I kept a cow,« said Bob.", "Ann Bob"),
        ("»I know«, said Ann.\n\n»Do I?« asked Bob.", "Ann Bob"),
        ("「I sold a horse,」 said Ann.\n\n「I kept a cow,」 said Bob.", "Ann Bob"),
        ("”I sold a horse,” said Ann.\n\n”I kept a cow,” said Bob.", "Ann Bob"),
        ('"I am cold, said Ann.\n\n"I am not," said Bob.', "Ann Bob"),
        ('Cy sat. "I am cold, Ann said.\n\n"I am not," said Bob.', "Ann Bob"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_quoted_i_is_its_speaker(text, expected, line_end):
    text = text.replace("\n", line_end)
    assert owners(text, NaiveLinker(ENGLISH)) == expected.split()


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (['"Are you in?" said Cy.', '"No," said Bob.', '"I saw you, Bob," he said.'], "Cy"),
        (['"Are you in?" said Bob.', 'Cy ran. "Yes," said Cy.', '"I know," he said.'], "Bob"),
        (['"Is it you?" said Bob.', '"Yes," said Cy.', 'Cy sat. "I ran," he said.'], "Cy"),
    ],
)
def test_the_dialogue_can_outweigh_the_link_of_a_remarks_pronoun(paragraphs, expected):
    class LastName(NaiveLinker):
        def antecedent(self, decisions):
            names = (one.span for one in decisions if self.words[one.span[0]] in ENGLISH)
            return max(names, default=None)

        def _decide(self, words):
            self.words = words
            return super()._decide(words)

    found = owners("\n\n".join(paragraphs), LastName(ENGLISH), ("I", "he"))
    assert found == [expected, expected]


def test_a_long_story_goes_on_with_its_teller():
    story = " ".join(["It rained all day."] * 25)
    paragraphs = [f'"{story}" said Ann.', '"Did it?" said Cy.', '"Go on," said Bob.', story]
    assert owners("\n\n".join([*paragraphs, f'"{story} I left."']), NaiveLinker(ENGLISH)) == ["Ann"]


def test_a_paragraph_may_be_one_line_or_many():
    lines = ['"Are you the one who\nknocked?" said Ann.', '"No," said Bob.', '"I saw\nyou."']
    assert owners("\n\n".join(lines), NaiveLinker(ENGLISH)) == ["Ann"]
    assert owners("\n".join(x.replace("\n", " ") for x in lines), NaiveLinker(ENGLISH)) == ["Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "— Я устал, — сказал Пётр.\n— А я нет, — ответила Маша.",
        "- Я устал, - тихо сказал Пётр. - А я нет, - ответила Маша.",
        "— Я устал, сказал Пётр.\n— А я нет, ответила Маша.",
        "「Я устал」, сказал Пётр.\n「А я нет」, ответила Маша.",
        "Пётр сказал: «Я приду завтра». Маша ответила: «Я буду ждать».",
        "— Ты спишь? — спросил Пётр.\n— Нет, — сказала Маша.\n— Я тоже.\n— Знаю я.",
    ],
)
def test_russian_speech(text):
    assert owners(text, NaiveLinker(["Пётр", "Маша"], "ru")) == ["Пётр", "Маша"]


def test_a_quotation_within_a_quotation_is_not_its_speakers():
    text = "\"I met Bob: 'I am lost' was all that came,\" said Ann."
    assert owners(text, NaiveLinker(ENGLISH)) == ["Ann", "Bob"]


def test_quotes_in_news_do_not_take_turns():
    text = '"It is bad," said Ann.\n\n"It is good," said Bob.\n\n"I expect growth."'
    assert owners(text, NaiveLinker(ENGLISH)) == ["Bob"]


class OneChain(NaiveLinker):
    def _decide(self, words):
        decisions, types = super()._decide(words)
        earlier = [None, *(decision.span for decision in decisions)]
        pairs = zip(decisions, earlier, strict=False)
        return [decision._replace(antecedent=span) for decision, span in pairs], types


@pytest.mark.parametrize("owner", ["Tom", "Tom 's", "James '", "his"])
def test_the_speaker_is_not_the_owner_in_the_remark(owner):
    class WithOwner(OneChain):
        def _decide(self, words):
            (i, mother), types = super()._decide(words)
            start = mother.span[0]
            own = mother._replace(span=(start, start + owner.count(" ")))
            return [i, own, mother._replace(antecedent=own.span)], types

    phrase = f"{owner} mother".replace("Tom m", "Tom 's m")
    written = phrase.replace(" '", "'")
    assert chains(f'"I am late," said {written}.', WithOwner([phrase])) == [["I", written]]


def test_two_speakers_whom_a_model_joins_through_their_i_are_two():
    text = '"I am tired," said Ann. "I am not," said Bob. He left.'
    assert chains(text, OneChain(ENGLISH)) == [["I", "Ann"], ["I", "Bob", "He"]]


def test_the_way_in_changes_no_chain():
    text = '"I am tired," said Ann. "I am not," said Bob.'
    document = tokenize(text, "en")
    spans = [[at, at] for at, word in enumerate(document.words) if word in ("I", "Ann", "Bob")]
    words = {"document": document.words}
    for inputs in (text, replace(document, format="conll2012"), words, words | {"mentions": spans}):
        assert chains(inputs, NaiveLinker(ENGLISH)) == [["I", "Ann"], ["I", "Bob"]]


PIECES = [*ENGLISH, "I", "you", "he", "He", "said", *",.?:\"“”'‘’—«»「」", "\n", "\n\n", " "]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["", " "]))
def test_any_text_gives_links_that_point_back_within_their_chain(pieces, gap):
    result = Resolver(NaiveLinker(ENGLISH, log_odds=0.0)).predict(gap.join(pieces))
    cluster_of = {mention.span: mention.cluster for mention in result.mentions}
    for mention in result.mentions:
        if mention.antecedent:
            assert mention.antecedent < mention.span
            assert cluster_of[mention.antecedent] == mention.cluster
