"""The head of a Russian phrase that has no tree."""

import re
from collections.abc import Sequence

from coref_zoo.document import Token
from coref_zoo.lang.language import Language

_ADJECTIVE = re.compile(
    r"(\w{2,}(ый|ой|ая|ое|ые|ого|ому|ым|ых|ыми|ую|[кгхжчшщн](ий|их|им|ими|его|ему)|[кгхжчшщ]ие"
    r"|[жчшщ](ее|ей)|[сц]ком|[нв]ном|яя|юю)|эт(от|а|о|и|ой|ом|у|их|им|ими|ого|ому)|т(от|а|о|е|ой|ом"
    r"|у|ех|ем|ого)|вс(е|я|ю|ей|ех|ем|его|еми)|весь|од(ин|на|но|ном)|дв(а|е|ух)|тр(и|ех)|\d+)",
    re.IGNORECASE,
)


def phrase_head(tokens: Sequence[Token], words: list[int], language: Language) -> int:
    """The first noun, or without tags the first word that does not look like an adjective."""
    # `его` and `своей` open a phrase more often than they head it.
    content = [i for i in words if not language.pronoun(tokens[i].text)] or words
    first = tokens[words[0]].text
    if (pronoun := language.pronoun(first)) and pronoun.is_subject and not first.isascii():
        return words[0]
    nouns = [i for i in content if tokens[i].upos in ("NOUN", "PROPN")]
    if nouns:
        # Skip a phrase inside an attribute: `стоявший у окна стол`.
        prepositions = [i for i in range(1, nouns[0]) if tokens[i].upos == "ADP"]
        if prepositions and len(nouns) > 1 and tokens[prepositions[0] - 1].upos in ("VERB", "ADJ"):
            return nouns[1]
        return _name_after_title(tokens, nouns)
    others = (i for i in content if len(tokens[i].text) > 1)
    return next((i for i in others if not _ADJECTIVE.fullmatch(tokens[i].text)), content[-1])


def _name_after_title(tokens: Sequence[Token], nouns: list[int]) -> int:
    """The first noun, but `Сало` in `губернатор Сало`, where the name shares its title's case."""

    first = nouns[0]
    title = tokens[first].features
    if tokens[first].upos == "NOUN" and title.get("Animacy") == "Anim":
        for index in nouns[1:]:
            if any(token.text == "," or token.upos == "ADP" for token in tokens[first:index]):
                break
            own = tokens[index].features
            agrees = own.get("Animacy") == "Anim" and own.get("Case") == title.get("Case")
            if tokens[index].upos == "PROPN" and agrees:
                return index
    return first
