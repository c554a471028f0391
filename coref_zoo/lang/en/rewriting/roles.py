"""What the neighbours of an English pronoun say about its role."""

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.en.lexicon import WORDS

# Words that follow an object, and do not open a noun phrase that a possessive could own.
AFTER_OBJECT = (
    (
        WORDS.prepositions
        | WORDS.conjunctions
        | WORDS.relatives
        | WORDS.auxiliaries
        | WORDS.adverbs
        | WORDS.indefinite_pronouns
        | WORDS.determiners
    )
    - WORDS.unclear_after_her
    - {"every", "other", "four", "five", "six", "seven", "eight", "nine", "ten"}
)
BEFORE_CLAUSE = WORDS.conjunctions | WORDS.relatives | WORDS.adverbs | WORDS.before_clause
_AFTER_CLAUSE = WORDS.prepositions | WORDS.conjunctions - {"and", "or"}
_AUXILIARIES = WORDS.auxiliaries | WORDS.modals | WORDS.adverbs | WORDS.before_verb | {"n't", "n’t"}
_COUNTS = WORDS.quantifiers | WORDS.amounts | WORDS.numerals | {"one", "pair", "rest"}


class PronounRoles:
    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained
        self._starts = {start for start, _ in chained.chain_of}
        self._ends = {(chain, end) for (_, end), chain in chained.chain_of.items()}

    def is_fixed(self, index: int) -> bool:
        """Whether only a pronoun can stand here: `isn't it?`, `he or she`, `them all`."""
        near = self.chained.near
        before, after = near(index, -1), near(index, 1)
        is_tag = after == "?" and (
            before in ("n't", "n’t") or (before in WORDS.auxiliaries and near(index, -2) == ",")
        )
        is_pair = any(
            near(index, side) == "or" and self.chained.language.pronoun(near(index, 2 * side))
            for side in (-1, 1)
        )
        is_counted = near(index, 0) in ("them", "it", "you") and after in ("all", "both")
        return is_tag or is_pair or is_counted or self.chained.is_in_compound(index)

    def is_object(self, mention: Span) -> bool:
        """Whether it can be nothing but an object, if it follows a verb."""
        chained, (start, end) = self.chained, mention
        word, after = chained.near(end, 0), chained.near(end, 1)
        if start == end and word in ("him", "them", "her"):
            return self.is_possessive(end) is False
        is_phrase = word == "it" or not chained.pronoun(end)
        has_ended = after in ("", ".", "!", "?", ",", ";") or after in _AFTER_CLAUSE
        return is_phrase and has_ended and word not in WORDS.possessive_endings

    def is_subject(self, mention: Span, of_object: int) -> bool:
        """Whether only its own verb parts it from that object: `he had never liked him`."""
        chained, (start, end) = self.chained, mention
        own, before = chained.near(end, 0), chained.near(start, -1)
        words = [chained.near(index, 0) for index in range(end + 1, of_object)]
        if not words or words[-1] in _AUXILIARIES or words[-1] in WORDS.before_predicate:
            return False
        if words[0] == "to":  # `ask him to call him`
            may_be_subject = before in WORDS.verbs_before_infinitive
        else:
            may_be_subject = not before.isalpha() or before in BEFORE_CLAUSE
        if start == end and (pronoun := chained.pronoun(end)):
            is_personal = pronoun.kind == "pronoun" if own != "her" else words[0] == "to"
            may_be_subject = is_personal and (may_be_subject or own in ("he", "she", "they"))
        if words[-1] in ("to", "at"):
            words.pop()
        verbs = [
            word
            for word, following in zip(words, [*words[1:], ""], strict=False)
            if word not in _AUXILIARIES and not word.endswith("ly") and word != "to"
            if not (following == "to" and word in WORDS.verbs_before_infinitive)
        ]
        is_verb = len(verbs) == 1 and verbs[0].isalpha() and verbs[0] not in AFTER_OBJECT
        return may_be_subject and is_verb and WORDS.possessive_endings.isdisjoint([own, *words])

    def suits_count(self, index: int, name: str) -> bool:
        """`some of the hens` can be said, but not `some of hens` or `the two of Ida and Tom`."""
        near = self.chained.near
        count = near(index, -2)
        if near(index, -1) != "of" or not (count in _COUNTS or count.isdigit()):
            return True
        if near(index, 0) != "them":
            return near(index, 0) != "you"
        is_whole = near(index, -3) in ("the", "all") and count != "rest"
        first = name.split()[0]
        is_definite = first in ("the", "these", "those") or first.endswith(("'s", "’s"))
        return is_definite and " and " not in name and not is_whole

    def is_possessive(self, index: int) -> bool | None:
        """None if the pronoun may be an object as well as a possessive."""
        if self.chained.words[index].lower() == "her":
            return self._is_possessive_her(index)
        pronoun = self.chained.pronoun(index)
        return pronoun is not None and pronoun.kind == "possessive"

    def _is_possessive_her(self, index: int) -> bool | None:
        chained = self.chained
        token = chained.document.tokens[index]
        if token.xpos in ("PRP", "PRP$"):
            return token.xpos == "PRP$"
        if "Case" in token.features:
            return token.features.get("Poss") == "Yes"
        before, after = chained.near(index, -1), chained.near(index, 1)
        if after in ('"', "“", "'", "‘", "$") and not chained.is_glued(index + 1):
            return None
        if not after[:1].isalnum() or (after, chained.near(index, 2)) == ("very", "much"):
            return False
        if (
            after in WORDS.owned_nouns
            or chained.near(index, 2) == "-"
            and chained.is_glued(index + 2)
        ):
            return True
        if after in AFTER_OBJECT or (chained.language.pronoun(after) and after != "mine"):
            return False
        # In `Ida made her bed`, an object would be `herself`.
        follows_subject = (chained.pronouns[index][0], index - 2) in self._ends
        if (
            index in chained.phrase_openers
            or not before.isalpha()
            or follows_subject
            and before.isalpha()
        ):
            return True
        may_follow_object = after in WORDS.unclear_after_her or after.endswith(("ly", "ing", "ed"))
        if may_follow_object:
            following = chained.near(index, 2)
            has_noun = following.isalpha() and following not in AFTER_OBJECT
            return True if before in WORDS.prepositions and has_noun else None
        return None if before in WORDS.verbs_with_two_objects or index + 1 in self._starts else True
