"""What the neighbours of a Russian pronoun say about its role."""

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.lexicon import WORDS
from coref_zoo.lang.ru.naming.phrases import Phrase
from coref_zoo.lang.ru.tagged_words import (
    TaggedWords,
    Word,
    is_attribute,
    readings,
)

_VERBS = ("VERB", "INFN", "GRND", "PRTF")


class PronounRoles:
    def __init__(self, chained: ChainedText) -> None:
        self.chained, self.word = chained, TaggedWords(chained).at

    def is_fixed(self, index: int) -> bool:
        """Whether only a pronoun can stand here: `он сам`, `все они`, `двое из них`."""
        chained = self.chained
        beside = (chained.near(index, -1), chained.near(index, 1))
        found = {parse.normal_form for word in beside for parse in morphology.parses(word)[:1]}
        is_plural = chained.agreement(index)[0] != "Sing"
        if chained.near(index, 0) == "они" and beside[1] in ("оба", "обе", "все"):
            return False
        if (
            "сам" in found
            or (beside[0] == "(" and beside[1] == "же")
            or (is_plural and not found.isdisjoint({"весь", "все", "оба"}))
        ):
            return True
        if chained.near(index, 0) in ("им", "ею", "ими") and not found.isdisjoint(WORDS.copulas):
            return True  # `Им стал Петров` speaks of an office, not of its holder
        count = morphology.parses(chained.near(index, -2))[:1] if beside[0] == "из" else ()
        is_counted = any(p.tag.POS in ("NUMR", "ADJF", "NPRO") or "NUMB" in p.tag for p in count)
        return is_counted or chained.is_in_compound(index)

    def are_in_one_clause(self, first: Span, second: Span) -> bool:
        """Whether nothing parts them but one finite verb, adverbs and particles."""
        between = (self.word(index) for index in range(first[1] + 1, second[0]))
        rest = [word for word in between if word.upos not in ("ADV", "PART") or word.text == "и"]
        return not rest or (len(rest) == 1 and bool(readings(rest[0], "VERB")))

    def is_subject(self, mention: Span) -> bool:
        pronoun = self.chained.pronoun(mention[1])
        return pronoun.is_subject if pronoun else self.word(mention[0]).case == "nomn"

    def is_object(self, mention: Span) -> bool:
        """Whether it is in the accusative or the dative, and has no preposition."""
        chained, (start, end) = self.chained, mention
        form = morphology.plain(chained.words[end])
        if chained.near(start, -1) and self.word(start - 1).upos == "ADP":
            return False
        if not chained.pronoun(end):
            return self.word(start).case in ("accs", "datv")
        if form in ("его", "ее", "их"):
            return start == end and self._is_object(end)
        return form in ("ему", "ей")

    def object_case(self, index: int) -> str | None:
        """The case of a form that may be accusative or genitive, where it has no preposition."""
        if "нет" in (self.chained.near(index, -1), self.chained.near(index, 1)):
            return "gent"
        return "accs" if self._is_object(index) else None

    def case_of_phrase(self, phrase: Phrase) -> str | None:
        """The tagger's case, if the words can have it."""
        word = phrase.words[phrase.head][0]
        written = "".join(own.gap + own.text for own, _ in phrase.words).strip()
        declined = phrase._replace(marks=("", "")).declined(word.case) if word.case else None
        return word.case if morphology.plain(declined or "") == morphology.plain(written) else None

    def possessed(self, index: int) -> int | None:
        """The noun that the pronoun surely belongs to, if a genitive can follow it."""
        chained, noun = self.chained, index + 1
        while chained.near(index, noun - index) and is_attribute(self.word(noun)):
            noun += 1
            if noun - index > 4:
                return None
        if not chained.near(index, noun - index):
            return None
        word = self.word(noun)
        found = readings(word, "NOUN")
        if word.upos != "NOUN" or word.is_name or not found:
            return None
        before = self.word(index - 1) if chained.near(index, -1) else None
        if index not in chained.phrase_openers and (not before or before.upos != "ADP"):
            verb = self.word(noun + 1) if chained.near(noun, 1) else None
            has_no_object = not before and verb and verb.upos == "VERB" and _is_intransitive(verb)
            if (
                not (has_no_object or self.word(index).upos == "DET")
                or found[0].normal_form in WORDS.times
            ):
                return None
            # `встретил её отец` and `дал её брату` have two readings, and `её мама любит` too.
            if before and _is_transitive(before) and all(p.tag.case != "accs" for p in found):
                return None
        after = chained.near(noun, 1)
        if after == "," and chained.near(noun, 2).startswith("котор") or after in ("«", '"'):
            return None
        if after in ("и", "или") and chained.near(noun, 2):
            return None if self.word(noun + 2).upos in ("NOUN", "ADJ") else noun
        if after[:1].isalnum():
            following = self.word(noun + 1)
            is_genitive = following.feats.get("Case") == "Gen" and following.upos != "PRON"
            if is_genitive or following.is_name or following.upos in ("NUM", "X"):
                return None
        return None if chained.is_in_compound(noun) else noun

    def _is_object(self, index: int) -> bool:
        chained = self.chained
        before, after = (
            self.word(index + side) if chained.near(index, side) else None for side in (-1, 1)
        )
        if after and (after.upos in ("NOUN", "PROPN", "ADJ", "DET", "NUM") or after.text in '«"'):
            return False
        if before and _is_transitive(before):
            return True
        # `лицо её` is a possessive.
        if before and (before.upos == "ADP" or before.upos == "NOUN" and not before.is_name):
            return False
        for offset in (1, 2, 3):
            if not chained.near(index, offset):
                break
            word = self.word(index + offset)
            if word.upos not in ("PART", "ADV", "AUX", "PRON"):
                return _is_transitive(word)
        return False

    def may_be_instrumental(self, index: int) -> bool:
        """Whether `ей` may be no dative: `гордился ей`, `написанный ей`."""
        words = [self.word(index + side) for side in (-1, 1) if self.chained.near(index, side)]
        found = [parse for word in words for parse in morphology.parses(word.text)[:1]]
        return any("pssv" in p.tag or p.normal_form in WORDS.instrumental_verbs for p in found)


def _is_transitive(word: Word) -> bool:
    found = readings(word, *_VERBS) if word.upos == "VERB" else []
    return bool(found) and "tran" in found[0].tag and "pssv" not in found[0].tag


def _is_intransitive(word: Word) -> bool:
    """Verbs in -ся are left out, since some take a genitive: `боится`."""
    found = readings(word, "VERB")
    return bool(found) and "intr" in found[0].tag and not found[0].normal_form.endswith("ся")
