"""The case of a Russian personal pronoun, from its form and its preposition."""

import re

from coref_zoo.lang.ru.lexicon import WORDS

_BY_FORM = {
    **dict.fromkeys(("он", "она", "оно", "они", "я", "ты", "вы"), "nomn"),
    **dict.fromkeys(("ему", "нему", "ей", "мне", "тебе", "вам"), "datv"),
    **dict.fromkeys(("ею", "нею", "ими", "ними"), "ablt"),
    **dict.fromkeys(("мной", "мною", "тобой", "тобою", "вами"), "ablt"),
    "нем": "loct",
}
_POSSIBLE = {
    "него": {"gent", "accs"},
    "нее": {"gent", "accs"},
    "них": {"gent", "accs", "loct"},
    "ней": {"datv", "ablt", "loct"},
    "ним": {"datv", "ablt"},
    **dict.fromkeys(("меня", "тебя"), {"gent", "accs"}),
    **dict.fromkeys(("мне", "тебе"), {"datv", "loct"}),
    "вас": {"gent", "accs", "loct"},
}
_PREPOSITIONS = {
    "gent": WORDS.before_gent,
    "datv": WORDS.before_datv,
    "accs": WORDS.before_accs,
    "ablt": WORDS.before_ablt,
    "loct": WORDS.before_loct,
}
# Prepositions whose form depends on the next word: the short form, the long one, and when.
_EUPHONY = (
    ("о", "об", "[аиоуэ]"),
    ("в", "во", "[вф][^аеёиоуыэюяь]|многи|льв"),
    ("с", "со", "[сзшж][^аеёиоуыэюяь]|щ|вс|вт|многи|льв"),
    ("к", "ко", "вс|вт|многи|льв"),
)


def case_of(form: str, before: str, is_plural: bool) -> str | None:
    """None where two cases are possible, as in `на них`. `form` has е for ё."""
    if (before, form) == ("по", "нем"):
        return None  # an old way to say `по нему`
    if form == "им":
        return "datv" if is_plural else "ablt"
    cases = [case for case in _POSSIBLE.get(form, ()) if before in _PREPOSITIONS[case]]
    return cases[0] if len(cases) == 1 else _BY_FORM.get(form)


def preposition_before(preposition: str, word: str) -> str:
    """The form that a preposition takes before the word: `о` or `об`."""
    preposition = {"обо": "о", "передо": "перед", "подо": "под"}.get(preposition, preposition)
    for short, long, beginning in _EUPHONY:
        if preposition in (short, long):
            return long if re.match(beginning, word.lower()) else short
    return preposition
