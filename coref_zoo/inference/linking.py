"""A model's links for each request, with what rules add for subjects, books and quotations."""

from collections.abc import Iterator, Sequence

from coref_zoo.discourse.quotations import turns_of
from coref_zoo.discourse.speech import speech_turns
from coref_zoo.entities.cues import person
from coref_zoo.entities.traits import TraitReader
from coref_zoo.inference.books.characters import link_characters
from coref_zoo.inference.books.joining import link_in_parts
from coref_zoo.inference.linker import Linked, Linker
from coref_zoo.inference.namesakes import part_namesakes
from coref_zoo.inference.quoting import link_quotations
from coref_zoo.inference.requests import Request
from coref_zoo.inference.subjects import link_subjects
from coref_zoo.text.analysis import analyse

LONG = 8192  # tokens; a longer text is read as a book


def link(linker: Linker, requests: Sequence[Request]) -> Iterator[Linked | Exception]:
    """For each request in order, its links or what kept it from having any."""
    answers = linker.link([request for request in requests if not _is_book(request)])
    for request in requests:
        try:
            linked = link_in_parts(linker, request) if _is_book(request) else next(answers)
            if not isinstance(linked, Exception) and _is_text(request):
                linked = _complete(request, linked, linker.language)
        except Exception as error:  # whatever it is, it is this text's alone
            linked = error
        yield linked


def _is_text(request: Request) -> bool:
    """A corpus's document gets the model's links alone, so that it scores as in `evaluate`."""
    return request.document.format is None and request.given is None


def _is_book(request: Request) -> bool:
    return _is_text(request) and len(request.document.tokens) > LONG


def _complete(request: Request, linked: Linked, language: str) -> Linked:
    document, is_book = request.document, _is_book(request)
    if not is_book:
        linked = part_namesakes(document, linked)
    if language == "en":
        linked = link_subjects(document, linked)
    turns = turns_of(document, language)
    spoken = (document.words[token] for turn in turns for piece in turn.pieces for token in piece)
    has_quoted_me = any(person(word) == "1" for word in spoken)
    if not is_book and not has_quoted_me:
        return linked
    tagged = analyse(document, language) if language == "ru" else document
    reader = TraitReader(tagged, language, speech_turns(document))
    if is_book:
        linked = link_characters(reader, language, linked, turns)
    if has_quoted_me:
        linked = link_quotations(reader, language, linked, turns, trusts_names=is_book)
    return linked
