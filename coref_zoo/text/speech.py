"""Turns of direct speech, found from quotation marks and dialogue dashes.

    — Иди, — сказал он, — я догоню. — Ладно. Она ушла.
      1 1    0      0 0   1 1     1   2    2 0   0   0

Tokens carry no paragraphs, so two things are guesses: where a turn that a dash opened gives way to
narration, and whether the dash after the author's words resumes the turn or opens the next.

Models are trained on `speech_turns`, so a change here changes what their weights mean.
"""

import re
from typing import NamedTuple

from coref_zoo.document import Document
from coref_zoo.lang import Language, by_alphabet
from coref_zoo.text.quotation_marks import PAIRED, paired_marks

DASHES = frozenset({"-", "--", "—", "–", "―"})
_TERMINAL = re.compile(r"[.!?…]+")
_LONGEST_QUOTATION = 400  # words; a mark that stays open longer is taken for a stray one
_LONGEST_TURN = 5  # sentences that are searched for the remark that ends a turn
_LONGEST_REMARK = 12  # words between two quotations of one turn


class _Piece(NamedTuple):
    """Words up to the end of a sentence or to a dash that follows punctuation."""

    start: int
    stop: int
    before: str  # the word before the opening dash; empty if there is no such dash


def speech_turns(document: Document, language: Language | None = None) -> list[int]:
    """For each word, 0 in narration, else the number of its turn, counted from 1.

    Without a `language` that has pronouns, the alphabet tells whose to look for.
    """
    words = document.words
    language = _with_pronouns(language, words)
    turns = [0] * len(words)  # until the last step, a turn is named by its first word, from 1
    if not language.dashes_are_pauses:
        _mark_dialogue(words, turns, language)
    _mark_quotations(words, turns, language)
    numbers = {0: 0}
    return [numbers.setdefault(turn, len(numbers)) for turn in turns]


def quotation_turns(words: list[str], language: Language) -> list[int]:
    """For each word, 0 outside quoted speech, else the place of its turn's opening mark, from 1."""
    turns = [0] * len(words)
    _mark_quotations(words, turns, _with_pronouns(language, words))
    return turns


def paragraph_turns(words: list[str], language: Language) -> list[int]:
    """As `quotation_turns`, for words that are known to be one paragraph. So a quotation may be of
    any length, and speech that a dash opens goes on until the author's words interrupt it."""
    turns = [0] * len(words)
    opens_with_dash = words[0] in DASHES
    language = _with_pronouns(language, words)
    if language.has_dialogue_dashes or opens_with_dash:
        _mark_dialogue(words, turns, language, guesses_ends=not opens_with_dash)
    _mark_quotations(words, turns, language, len(words))
    if language.words.verbs_of_remarks and not language.has_dialogue_dashes:
        _mark_pauses(words, turns, language)
    return turns


def _mark_pauses(words: list[str], turns: list[int], language: Language) -> None:
    """Between marks, the words after a dash are speech unless they have a verb of saying early:
    `“It is so!—and I am glad.”`"""
    for left, right in paired_marks(words, len(words)):
        is_pause = False
        for piece in _pieces(words, left + 1, right) if turns[left + 1] else ():
            if piece.before:
                opening = words[piece.start : piece.start + 3]
                is_pause = language.words.verbs_of_remarks.isdisjoint(opening)
            if is_pause:
                _mark(words, turns, piece, turns[left + 1])


def _with_pronouns(language: Language | None, words: list[str]) -> Language:
    return language if language and language.pronouns else by_alphabet("".join(words))


def _pieces(words: list[str], start: int, stop: int) -> list[_Piece]:
    pieces, before = [], "." if words[start] in DASHES else ""
    for index in range(start + 1, stop):
        word, last = words[index], words[index - 1]
        has_ended = bool(_TERMINAL.fullmatch(last))
        if word in DASHES and (has_ended or last in (",", ":")):
            pieces.append(_Piece(start, index, before))
            start, before = index, last
        elif has_ended and word[:1].isupper() and not _is_initial(words, index - 2):
            pieces.append(_Piece(start, index, before))
            start, before = index, ""
    return [*pieces, _Piece(start, stop, before)]


def _is_initial(words: list[str], index: int) -> bool:
    return index >= 0 and len(words[index]) == 1 and words[index].isupper()


def _has_person(words: list[str], persons: str, language: Language) -> bool:
    pronouns = map(language.pronoun, words)
    return any(pronoun and (pronoun.person or "3") in persons for pronoun in pronouns)


def _has_past(words: list[str]) -> bool:
    longer = (word.lower() for word in words if len(word) > 2)
    return any(re.fullmatch(by_alphabet(word).patterns.past_verb, word) for word in longer)


def _has_present(words: list[str]) -> bool:
    return any(re.fullmatch(by_alphabet(word).patterns.present_verb, word) for word in words)


def _is_remark(words: list[str], piece: _Piece) -> bool:
    """Whether the piece is the author's words after a dash: `, — сказал он`."""
    own = [word for word in words[piece.start : piece.stop] if word[:1].isalnum()][:5]
    if not piece.before or piece.before == ":" or not own:
        return False
    if own[0][0].isupper():
        return piece.before == "," and _has_past(own)
    return piece.before != "," or _has_past(own) or _has_present(own[:2])


def _is_narration(words: list[str], piece: _Piece, language: Language) -> bool:
    own = words[piece.start : piece.stop]
    if own[-1] == ":":
        return True
    return _has_past(own) and not _has_person(own, "12", language) and own[-1][0] not in "!?"


def _remark_inside(words: list[str], piece: _Piece, language: Language) -> int | None:
    """Where the author's words start with no dash before them: `- Kom, sa hun.`"""
    verbs = language.words.verbs_after_speech
    places = range(piece.start + 1, piece.stop) if verbs else ()
    return next((i for i in places if words[i] in verbs and not words[i - 1].isalnum()), None)


def _mark_dialogue(
    words: list[str], turns: list[int], language: Language, guesses_ends: bool = True
) -> None:
    """Marks the speech that dashes open. Without `guesses_ends`, only a remark ends a turn."""
    if DASHES.isdisjoint(words):
        return
    pieces = _pieces(words, 0, len(words))
    remarks = [_is_remark(words, piece) for piece in pieces] + [False]
    inner = [_remark_inside(words, piece, language) for piece in pieces]
    # The next piece that a dash opens, for each piece.
    upcoming = [len(pieces)] * len(pieces)
    for number in range(len(pieces) - 2, -1, -1):
        upcoming[number] = number + 1 if pieces[number + 1].before else upcoming[number + 1]

    turn, state = 0, "narration"
    for number, piece in enumerate(pieces):
        first = next((w for w in words[piece.start : piece.stop] if w[:1].isalnum()), "")
        opens = piece.before not in ("", ",") and first[:1].isupper()
        ahead = upcoming[number] - number
        if state == "speech" and remarks[number]:
            state = "remark"
        elif state == "remark" and piece.before:
            # A turn seldom has two remarks.
            if opens and piece.before != ":" and remarks[upcoming[number]] and ahead <= 2:
                turn = piece.start + 1
            state = "speech" if opens or not remarks[number] or piece.before == "," else "remark"
        elif opens:
            turn, state = piece.start + 1, "speech"
        elif not piece.before and state != "narration":
            is_far = upcoming[number] == len(pieces) or ahead > 6
            own = words[piece.start : piece.stop]
            if state == "remark" or (
                guesses_ends
                and not remarks[number + 1]
                and not any(inner[number : min(upcoming[number], number + _LONGEST_TURN)])
                and (
                    _is_narration(words, piece, language)
                    or (is_far and not _has_person(own, "2", language))
                )
            ):
                state = "narration"
        if state == "speech":
            _mark(words, turns, piece._replace(stop=inner[number] or piece.stop), turn)
            state = "remark" if inner[number] else state


def _mark(words: list[str], turns: list[int], piece: _Piece, turn: int) -> None:
    start = piece.start
    while start < piece.stop and words[start] in DASHES:
        start += 1
    turns[start : piece.stop] = [turn] * (piece.stop - start)


def _is_speech(words: list[str], left: int, right: int, language: Language) -> bool:
    """Whether a quotation is somebody's words, and not a title or a borrowed phrase."""
    inside, after = words[left + 1 : right], [*words[right + 1 : right + 4], "", ""]
    if not inside:
        return False
    before = words[left - 1] if left else "."
    stands_alone = before in (":", ",") or before in PAIRED or bool(_TERMINAL.fullmatch(before))
    is_long = len(inside) > 3
    if inside[-1] == "," or _TERMINAL.fullmatch(inside[-1]):
        return stands_alone or is_long
    if stands_alone and after[0] == "," and after[1] in DASHES:
        return True
    if after[after[0] == ","] in language.words.verbs_after_speech and (stands_alone or is_long):
        return True
    if before == ":" and is_long:
        return True
    return (len(inside) > 6 or (stands_alone and is_long)) and (
        _has_person(inside, "12", language) or "." in inside
    )


def _has_remark_without_dash(words: list[str], right: int) -> bool:
    """Whether the sentence goes on right after a closing mark, as in `"No," said Bob`."""
    last, after = words[right - 1], "".join(words[right + 1 : right + 2])
    return (
        after.isascii() and after.isalpha() and (last == "," or (last in "?!" and after.islower()))
    )


def _mark_quotations(
    words: list[str], turns: list[int], language: Language, longest: int = _LONGEST_QUOTATION
) -> None:
    if language.has_inward_marks and next((w for w in words if w in ("«", "»")), "") == "»":
        words = [{"»": "«", "«": "»"}.get(word, word) for word in words]
    turn, last = 0, -_LONGEST_QUOTATION
    for left, right in paired_marks(words, longest):
        gap = words[last + 1 : left] if left - last <= _LONGEST_REMARK else []
        # `"Go," she said, "now."`
        resumes = bool(gap) and "," in (words[last - 1], gap[0]) and gap[-1] in (",", ".", *DASHES)
        resumes = resumes and not any(map(_TERMINAL.fullmatch, gap[:-1]))
        # `"Go," said Ann. "No," said Bob.`
        resumes = resumes and not (gap[-1] == "." and _has_remark_without_dash(words, right))
        if not resumes and not _is_speech(words, left, right, language):
            continue
        turn, last = turn if resumes else left + 1, right
        in_remark = False
        for piece in _pieces(words, left + 1, right):
            if piece.before:
                in_remark = not in_remark and _is_remark(words, piece)
            _mark(words, turns, piece, 0 if in_remark else turn)
