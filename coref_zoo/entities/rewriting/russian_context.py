"""What the neighbours of a Russian pronoun say about its role."""

from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.entities.rewriting.russian_names import Word, is_attribute, may_be_name, readings
from coref_zoo.text import russian
from coref_zoo.text.pronouns import pronoun

_VERBS = ("VERB", "INFN", "GRND", "PRTF")
_INSTRUMENTAL_VERBS = frozenset(
    {"гордиться", "пользоваться", "воспользоваться", "владеть", "управлять", "руководить"}
    | {"восхищаться", "любоваться", "заниматься", "заняться", "интересоваться", "дорожить"}
)
_TIMES = frozenset(
    {"день", "ночь", "год", "раз", "час", "неделя", "месяц", "время", "утро", "вечер"}
)


class Context:
    """Tags a sentence when it is first asked about."""

    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained
        self._vocabulary = set(chained.words)
        self._tags: dict[int, list[tuple[str, dict[str, str]]]] = {}

    def word(self, index: int, end: int | None = None) -> Word:
        """The word at `index`, or the compound that runs from there to `end`."""
        chained, last = self.chained, index if end is None else end
        number = chained.document.sentence_of(last)
        sentence = chained.document.sentences[number]
        if number not in self._tags:
            self._tags[number] = russian.tag(chained.words[sentence.start : sentence.stop])
        upos, feats = self._tags[number][last - sentence.start]
        text, first = "".join(chained.words[index : last + 1]), chained.words[index]
        is_name = first[:1].isupper() and (
            not chained.is_initial(index) or first in chained.capitalised or may_be_name(first)
        )
        bases = {text[:-cut] + ending for cut in (1, 2) for ending in ("", "а", "я")} - {text}
        is_declined = text[-1:] in "аеиуюя" and not self._vocabulary.isdisjoint(bases)
        is_name = is_name and not pronoun(first)
        return Word(text, chained.gap(index), upos, feats, is_name, is_declined)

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
        if index not in chained.openers and (not before or before.upos != "ADP"):
            verb = self.word(noun + 1) if chained.near(noun, 1) else None
            has_no_object = not before and verb and verb.upos == "VERB" and _is_intransitive(verb)
            if (
                not (has_no_object or self.word(index).upos == "DET")
                or found[0].normal_form in _TIMES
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

    def is_object(self, index: int) -> bool:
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
        """`гордился ей`, `написанный ей`."""
        words = [self.word(index + side) for side in (-1, 1) if self.chained.near(index, side)]
        found = [parse for word in words for parse in russian.parses(word.text)[:1]]
        return any("pssv" in p.tag or p.normal_form in _INSTRUMENTAL_VERBS for p in found)


def _is_transitive(word: Word) -> bool:
    found = readings(word, *_VERBS) if word.upos == "VERB" else []
    return bool(found) and "tran" in found[0].tag and "pssv" not in found[0].tag


def _is_intransitive(word: Word) -> bool:
    """Verbs in -ся are left out, since some take a genitive: `боится`."""
    found = readings(word, "VERB")
    return bool(found) and "intr" in found[0].tag and not found[0].normal_form.endswith("ся")
