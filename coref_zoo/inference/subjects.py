"""Where a model wavers over a sentence's opening `He`, `She` or `They`, the last subject gets it.

A model learns that a name which is new to the text is seldom mentioned again, and passes over
`Paul` in `Tom left. He ran. Paul stayed. He slept.` Readers do not: a subject pronoun goes on with
the subject before it. This is for English, where a name does not show its gender.
"""

from collections import defaultdict
from itertools import takewhile

from coref_zoo.document import Document, Sentence, Span
from coref_zoo.entities import english_words as closed
from coref_zoo.entities.types import chain_type
from coref_zoo.entities.words import TITLES
from coref_zoo.inference.chains import SURE, Chains
from coref_zoo.inference.linker import Linked
from coref_zoo.text.pronouns import pronoun

_WAVERS = 1.5  # log odds
_RIVAL_GENDERS = {"He": "Fem", "She": "Masc", "They": "Neut"}


def link_subjects(document: Document, linked: Linked) -> Linked:
    words, starts = document.words, set(document.sentence_starts[1:])
    doubtful = [
        index
        for index, ((start, end), _, log_odds, _) in enumerate(linked.decisions)
        if start == end
        and start in starts
        and words[start] in _RIVAL_GENDERS
        and log_odds < _WAVERS
    ]
    if not doubtful:
        return linked
    chains = Chains(linked)
    genders: defaultdict[int, set[str | None]] = defaultdict(set)
    sentences: defaultdict[int, set[int]] = defaultdict(set)
    for (start, end), chain in zip(chains.spans, chains.chain_of, strict=True):
        sentences[chain].add(document.sentence_of(start))
        found = pronoun(words[start]) if start == end else None
        title = TITLES.get(words[start].lower().rstrip("."))
        genders[chain].add(found.features.get("Gender") if found else title)
    moves = {}
    for index in doubtful:
        start = chains.spans[index][0]
        before = document.sentence_of(start) - 1
        if words[start] == "They" and any(a == start < b for a, b in chains.reported):
            continue  # the model took `They both` for the mention
        name = _opening_name(document, document.sentences[before], is_pair=words[start] == "They")
        if name is None or chain_type([linked.types.get(name, {})]) != "person":
            continue
        chain = chains.chain_of[chains.index_of[name]]
        is_absent = before not in sentences[chains.chain_of[index]]
        if is_absent and _RIVAL_GENDERS[words[start]] not in genders[chain]:
            moves[index] = chain
    chains.move_with_followers(moves, lambda i: not pronoun(words[chains.spans[i][1]]), SURE)
    return chains.relinked()


def _opening_name(document: Document, sentence: Sentence, is_pair: bool) -> Span | None:
    """The words with capitals that open the sentence, if its verb or an adverb follows them.

    A pair is two such names with `and` between.
    """
    words = document.words[sentence.start : sentence.stop]
    name = list(takewhile(str.istitle, words))
    if is_pair:
        second = list(takewhile(str.istitle, words[len(name) + 1 :]))
        if not name or not second or words[len(name)] != "and" or pronoun(second[0]):
            return None
        name += ["and", *second]
    after = "".join(words[len(name) : len(name) + 1])
    if not name or pronoun(name[0]) or name[0].lower() in closed.DETERMINERS:
        return None
    is_subject = after.isalpha() and after not in closed.CONJUNCTIONS | closed.PREPOSITIONS
    return (sentence.start, sentence.start + len(name) - 1) if is_subject else None
