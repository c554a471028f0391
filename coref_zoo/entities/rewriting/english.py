"""Puts names in place of English pronouns, with possessive endings, capitals and full verbs."""

from collections.abc import Iterator

from coref_zoo.entities import english_words as closed
from coref_zoo.entities.chained_text import ChainedText, Edit
from coref_zoo.entities.rewriting.english_names import Name, best_name
from coref_zoo.text.pronouns import pronoun

_POSSESSIVES = frozenset({"his", "hers", "its", "their", "theirs"})
_FULL_VERBS = {"'re": "are", "'ve": "have", "'ll": "will"}
_AFTER_OBJECT = (
    (
        closed.PREPOSITIONS
        | closed.CONJUNCTIONS
        | closed.RELATIVES
        | closed.AUXILIARIES
        | closed.ADVERBS
        | closed.PRO_FORMS
        | closed.DETERMINERS
    )
    - closed.TWO_FACED
    - {"every", "other", "four", "five", "six", "seven", "eight", "nine", "ten"}
)
_DEEPEST = 2  # names within names: `Ida's brother's dog`
_LONGEST_OWNER = 6  # words


def edits(chained: ChainedText) -> Iterator[list[Edit]]:
    """For each pronoun in text order, the changes that replace it."""
    return map(_Resolver(chained).replace, chained.pronouns)


class _Resolver:
    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained
        self.names = {chain: best_name(chained, chain) for chain in chained.usual}
        self.apostrophe = "’" if chained.text.count("’") > chained.text.count("'") else "'"
        self.starts = {start for spans in chained.chains for start, _ in spans}
        self.ends = {(c, end) for c, spans in enumerate(chained.chains) for _, end in spans}

    def replace(self, index: int) -> list[Edit]:
        chained = self.chained
        text = self._text(index, index, ())
        if text is None:
            return []
        text = chained.cased(text, index)
        start, stop = chained.chars[index]
        after = chained.near(index, 1).replace("’", "'")
        if after[:1] == "'" and after[1:].isalpha():
            verb = self._full_verb(index, after)
            if verb is None:
                return []
            verb = verb.upper() if chained.words[index + 1].isupper() else verb
            return [Edit(start, chained.chars[index + 1][1], f"{text} {verb}")]
        return [Edit(start, stop, text.removesuffix(".") if after == "." else text)]

    def _text(self, index: int, target: int, outer: tuple[int, ...]) -> str | None:
        """What stands for the pronoun at `index`, in a name that will stand at `target`."""
        chained = self.chained
        chain, word = chained.pronouns[index], chained.words[index].lower()
        name = self.names.get(chain)
        if name is None or chain in outer or len(outer) > _DEEPEST or not word.isascii():
            return None
        if chained.form(index) != chained.usual[chain] or not chained.may_move(name.span, target):
            return None
        # `They are` cannot become `The firm are`.
        if self._is_fixed(index) or (word == "they" and not name.is_plural):
            return None
        owns = self._is_possessive_her(index) if word == "her" else word in _POSSESSIVES
        if owns is None or (owns and name.span[1] - name.span[0] >= _LONGEST_OWNER):
            return None
        text = self._spell(name, target, (*outer, chain))
        if text is None or not owns:
            return text
        return text + self.apostrophe + ("" if name.is_plural and text[-1] in "sS" else "s")

    def _spell(self, name: Name, target: int, outer: tuple[int, ...]) -> str | None:
        chained, (start, end) = self.chained, name.span
        text = ""
        for index in range(start, end + 1):
            word = chained.spelling(index)
            if index == start and name.drops_capital:
                word = word.lower()
            if index == start < target and word in ("a", "an"):
                word = "the"  # `a boat` again would be another boat
            if (chain := chained.pronouns.get(index)) is not None:
                inner = self._text(index, target, outer)
                if inner is None and (chain in outer or self.names.get(chain)):
                    return None
                word = inner or word
            text += (chained.gap(index) if text else "") + word
        return text

    def _is_fixed(self, index: int) -> bool:
        """Whether only a pronoun can stand here: `isn't it?`, `he or she`, `them all`."""
        before, after = self.chained.near(index, -1), self.chained.near(index, 1)
        is_tag = after == "?" and (
            before in ("n't", "n’t")
            or (before in closed.AUXILIARIES and self.chained.near(index, -2) == ",")
        )
        is_pair = any(
            self.chained.near(index, side) == "or" and pronoun(self.chained.near(index, 2 * side))
            for side in (-1, 1)
        )
        is_counted = self.chained.near(index, 0) in ("them", "it") and after in ("all", "both")
        return is_tag or is_pair or is_counted or self.chained.is_in_compound(index)

    def _is_possessive_her(self, index: int) -> bool | None:
        """None if it may be either."""
        chained = self.chained
        token = chained.document.tokens[index]
        if token.xpos in ("PRP", "PRP$"):
            return token.xpos == "PRP$"
        if token.feats and "Case=" in token.feats:
            return "Poss=Yes" in token.feats
        before, after = chained.near(index, -1), chained.near(index, 1)
        if after in ('"', "“", "'", "‘", "$") and not chained.is_glued(index + 1):
            return None
        if not after[:1].isalnum() or (after, chained.near(index, 2)) == ("very", "much"):
            return False
        if after in closed.OWNED or chained.near(index, 2) == "-" and chained.is_glued(index + 2):
            return True
        if after in _AFTER_OBJECT or (pronoun(after) and after != "mine"):
            return False
        # In `Ida made her bed`, an object would be `herself`.
        follows_subject = (chained.pronouns[index], index - 2) in self.ends
        if index in chained.openers or not before.isalpha() or follows_subject and before.isalpha():
            return True
        may_follow_object = after in closed.TWO_FACED or after.endswith(("ly", "ing", "ed"))
        if may_follow_object:
            following = chained.near(index, 2)
            has_noun = following.isalpha() and following not in _AFTER_OBJECT
            return True if before in closed.PREPOSITIONS and has_noun else None
        return None if before in closed.TWO_OBJECTS or index + 1 in self.starts else True

    def _full_verb(self, index: int, clitic: str) -> str | None:
        """None for `'d`, and for `'s` before a participle: each has two readings."""
        if clitic != "'s":
            return _FULL_VERBS.get(clitic)
        following = (self.chained.near(index, offset) for offset in (2, 3, 4))
        adverbs = closed.ADVERBS | {"just", "only", "still"}
        word = next((w for w in following if w not in adverbs and not w.endswith("ly")), "")
        if word in ("been", "got", "had"):
            return "has"
        return None if word in closed.PARTICIPLES or word.endswith(("ed", "en")) else "is"
