"""All that is worked out from a text before any link is known."""

from dataclasses import dataclass
from functools import cached_property

from coref_zoo.discourse.quotations import Quotation, find_quotations, opening_marks
from coref_zoo.discourse.speakers import Speakers
from coref_zoo.discourse.traits import TraitReader
from coref_zoo.discourse.voices import Voices
from coref_zoo.document import Document
from coref_zoo.lang import Language
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.speech import speech_turns


@dataclass(frozen=True, eq=False)
class Analysis:
    """The model, the rules, naming and rewriting all read the same one.

    Each property is worked out once, when a step first asks for it.

    Attributes:
        document: The tokens and sentences, without markup, and with any speakers and labels.
        parts: For a long text, the stretches of tokens that a model reads one at a time.
    """

    document: Document
    language: Language
    parts: tuple[range, ...] = ()

    @cached_property
    def with_text(self) -> Document:
        """The document with a text and offsets, even if it came as words."""
        return raw_text(self.document)

    @cached_property
    def tagged(self) -> Document:
        """The document with lemmas and tags, if the language has a tagger."""
        return self.language.tagged(self.document)

    @cached_property
    def quotations(self) -> list[Quotation]:
        """The direct speech, in text order."""
        return find_quotations(self.with_text, self.language)

    @cached_property
    def narrative_quotations(self) -> list[Quotation]:
        """Those that stand outside the turns of known speakers."""
        tokens = self.document.tokens
        return [one for one in self.quotations if tokens[one.paragraph.start].speaker is None]

    @cached_property
    def quotation_at(self) -> list[int]:
        """For each word between quotation marks, 1 + the place of the opening one; else 0.

        Titles and borrowed phrases count here, as well as speech.
        """
        return opening_marks(self.with_text, self.language)

    @cached_property
    def speakers(self) -> Speakers:
        """Who speaks, and to whom, where the text has labels or the input names speakers."""
        has_speakers = any(token.speaker for token in self.document.tokens)
        return Speakers(self.document, self.language, self.quotations if has_speakers else ())

    # Models are trained on the three below, which are read from the tokens alone.

    @cached_property
    def speech_turns(self) -> list[int]:
        return speech_turns(self.document, self.language)

    @cached_property
    def voices(self) -> Voices:
        return Voices(self.document, self.speech_turns, self.language)

    @cached_property
    def traits(self) -> TraitReader:
        return TraitReader(self.tagged, self.language, self.voices)
