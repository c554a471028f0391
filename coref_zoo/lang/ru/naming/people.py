"""Reads a Russian personal name, whose words decline together, and finds one after a title."""

import re
from itertools import takewhile

from coref_zoo.document import Span
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.lexicon import WORDS, is_honorific
from coref_zoo.lang.ru.morphology import PERSONAL_NAME, Parse
from coref_zoo.lang.ru.naming.foreign import Foreign
from coref_zoo.lang.ru.naming.phrases import Phrase, head_of
from coref_zoo.lang.ru.tagged_words import TaggedWords, Word, agrees, case_of, readings

_FEMININE = frozenset({"femn"})
_LONGEST_CLAUSE = 6  # words that are looked at after a subject


def read_person(words: list[Word], genders: frozenset[str], case: str | None) -> Phrase | None:
    """The words as one person's name, in that case or else in the one that suits them best."""
    declining = [word for word in words if not _is_fixed(word)]
    if not declining or not all(word.is_name for word in declining):
        return None
    if len(words) > 1 and is_honorific(words[0].text):
        return None
    readings_found = []
    for gender in sorted(genders - {"neut"}, reverse=True):
        for one in [case] if case else morphology.CASES.values():
            parses = [_reading(word, one, gender) for word in declining]
            if all(parses) and (merit := _merit(declining, parses, one, gender)) is not None:
                readings_found.append((merit, gender, parses))
    if not readings_found:
        return None
    _, gender, parses = max(readings_found, key=lambda found: found[0])
    remaining = iter(parses)
    parts = tuple((word, None if _is_fixed(word) else next(remaining)) for word in words)
    return Phrase(parts, len(words) - 1, "anim", True, False, "sing", gender)


def read_label(words: list[Word]) -> Phrase | None:
    """A speaker's label, which is in the nominative whatever else it looks like."""
    gender = "femn" if words[0].text[-1] in "ая" else "masc"
    phrase = read_person(words, frozenset({"masc", "femn"}), "nomn")
    if phrase and not all(isinstance(parse, Foreign) for _, parse in phrase.words):
        return phrase
    parts = tuple((word, Foreign.read(word.text, "nomn", gender)) for word in words)
    if all(parse or word.is_invariable for word, parse in parts):
        return Phrase(parts, 0, "anim", True, False, "sing", gender)
    return None


def is_womans(words: TaggedWords, mentions: list[Span]) -> bool:
    """Whether a chain's names can all be a woman's, and one is a subject: `Белова открыла кафе`.

    The tagger often takes such a subject for a man's genitive.
    """
    names = [(start, end) for start, end in mentions if words.at(end).is_name]
    has_subject = any(start == end and _is_woman_as_subject(words, end) for start, end in names)
    return has_subject and all(read_person([words.at(end)], _FEMININE, None) for _, end in names)


def _is_woman_as_subject(words: TaggedWords, index: int) -> bool:
    word, near = words.at(index), words.chained.near
    if word.case not in ("nomn", "gent") or not read_person([word], _FEMININE, "nomn"):
        return False
    if word.case == "nomn":
        return word.feats.get("Gender") == "Fem"
    if near(index, -1).isalnum() and words.at(index - 1).upos not in ("ADV", "CCONJ", "SCONJ"):
        return False  # it may govern a genitive
    clause = takewhile(lambda step: near(index, step).isalpha(), range(1, _LONGEST_CLAUSE))
    rest = [words.at(index + step) for step in clause]
    verbs = [p for one in rest if one.upos in ("VERB", "AUX") for p in readings(one, "VERB")[:1]]
    has_subject = any(o.case == "nomn" and o.feats.get("Animacy") == "Anim" for o in rest)
    return bool(verbs) and agrees(verbs[0], "sing", _FEMININE) and not has_subject


def after_title(words: list[Word], genders: frozenset[str]) -> tuple[int, Phrase] | None:
    """The name that ends `президента России Олега Тихонова`, and the place of its first word."""
    head = head_of(words)
    if words[head].is_name and head:  # `бедная Лиза`
        phrase = read_person(words[head:], genders, None)
        return (head, phrase) if phrase else None
    titles = [parse for parse in readings(words[head], "NOUN") if parse.tag.number == "sing"]
    if not titles or titles[0].tag.animacy != "anim":
        return None
    first = len(words)
    while first > head + 1 and (words[first - 1].is_name or _is_fixed(words[first - 1])):
        first -= 1
    while first < len(words) and not _may_open_name(words[first:]):
        first += 1
    if first == len(words) or words[first - 1].upos == "ADP":
        return None
    for case in dict.fromkeys(case_of(parse) for parse in titles):
        if (
            case in ("gent", "accs")
            and titles[0].normal_form in WORDS.relations
            and first == head + 1
        ):
            return None
        is_exact = is_honorific(titles[0].normal_form)  # `врач` may be a woman
        own = genders & {titles[0].tag.gender} if is_exact else genders
        if phrase := read_person(words[first:], own, case):
            is_owner = (
                case not in ("gent", "accs") and words[-1].case == words[first].case == "gent"
            )
            if is_owner:
                return None
            if first == head + 1 == len(words) - 1 and is_honorific(titles[0].normal_form):
                return head, _with_title(words[head], case, phrase)
            return first, phrase
    return None


def _with_title(title: Word, case: str, name: Phrase) -> Phrase:
    """The name with its title, which tells `леди Грей` from `лорд Грей`."""
    parse = next(parse for parse in readings(title, "NOUN") if case_of(parse) == case)
    words = ((title._replace(is_name=False), parse), *name.words)
    return name._replace(words=words, head=1, gender=parse.tag.gender)


def _is_fixed(word: Word) -> bool:
    """Whether the word never declines: an initial, a particle or a Roman numeral."""
    return word.text in WORDS.name_particles or bool(
        re.fullmatch(r"[А-ЯЁ]\.?|[IVX]+\.?|\.", word.text)
    )


def _may_open_name(words: list[Word]) -> bool:
    """False if the first word completes the title, as in `глава Росстата Иван Петров`."""
    word = words[0]
    if _is_fixed(word):
        return word.text != "."
    known = [parse for parse in readings(word, "NOUN") if morphology.is_known(parse)]
    is_place = bool(known) and all(PERSONAL_NAME.isdisjoint(p.tag.grammemes) for p in known)
    is_before_name = len(words) > 2 and any(
        "Name" in p.tag and morphology.is_known(p) for p in readings(words[1], "NOUN")
    )
    is_genitive = not known and is_before_name and word.text[-1] in "аяыи"
    return not (word.is_invariable or is_place or is_genitive)


def _reading(word: Word, case: str, gender: str) -> Parse | Foreign | None:
    if word.is_invariable:
        return None
    names = [p for p in readings(word, "NOUN") if not PERSONAL_NAME.isdisjoint(p.tag.grammemes)]
    # The dictionary guesses Russian surnames and patronymics well, and foreign names badly.
    usable = [p for p in names if morphology.is_known(p)] or [
        p for p in names if re.search("(ов|ев|ёв|ин|ский|цкий|вич)$", p.normal_form)
    ]
    for parse in usable:
        if case_of(parse) == case and agrees(parse, "sing", frozenset({gender})):
            return parse
    if gender == "femn" and re.search("[бвгдзклмнпрстфхжшчщць]$", word.text):
        is_mans = any("Name" in parse.tag and morphology.is_known(parse) for parse in usable[:1])
        return None if is_mans or re.search("(ов|ев|ым|ом)$", word.text) else Foreign(word.text)
    return None if usable else Foreign.read(word.text, case, gender)


def _merit(words: list[Word], parses: list[Parse], case: str, gender: str) -> float | None:
    """How well a reading suits the tagger and the dictionary. None if nothing supports it."""
    known = [parse for parse in parses if not isinstance(parse, Foreign)]
    if not known:
        is_place = any(
            "Geox" in p.tag and morphology.is_known(p) for w in words for p in readings(w, "NOUN")
        )
        is_common = len(words) == 1 and any(
            morphology.is_known(p) for p in readings(words[0], "NOUN")
        )
        is_animate = words[0].feats.get("Animacy") == "Anim"
        if is_place or is_common or not is_animate or words[0].case != case:
            return None
        if case == "nomn" and words[-1].is_declined:
            return None
    tagged = sum(word.case == case for word in words) + sum(
        morphology.GENDERS.get(word.feats.get("Gender", "")) == gender for word in words
    )
    return 3 * len(known) + tagged + sum(parse.score for parse in known)
