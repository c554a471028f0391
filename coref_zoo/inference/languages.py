"""Chooses the language in which a model reads a text, or refuses the text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.lang import get_language, known_languages
from coref_zoo.lang.identifier import identified_codes
from coref_zoo.pretrained import AUTO, general_languages, model_for
from coref_zoo.text.language import language_shares

_TAG = re.compile(r"\s*([a-z]{2,3})([-_][a-z0-9]{2,4})*\s*", re.IGNORECASE)  # `pt`, `en-GB`
_LIKELY = 0.7  # a share that is worth a warning, in a text too short or mixed to refuse


def is_language_tag(value: Any) -> bool:
    return isinstance(value, str) and bool(_TAG.fullmatch(value))


def checked_language(value: Any, own: tuple[str, ...] = ()) -> str | None:
    """The code of a user's choice, if there is one. `own` are a model's, which may be any."""
    if value is None or value == "":
        return None
    if isinstance(value, str) and (tag := _TAG.fullmatch(value)):
        code = get_language(tag[1].lower()).code
        is_ours = code in ("xx", *own, *(one.code for one in known_languages()))
        if is_ours or code in identified_codes():
            return code
    raise CorefZooError(
        f"The language {quoted(value)} is not known. Give an ISO 639-1 code, such as en, ru or es."
    )


@dataclass(frozen=True)
class Repertoire:
    """The languages that a model was trained on, and whether it reads others too."""

    model: str | None
    codes: tuple[str, ...]
    reads_others: bool

    @classmethod
    def of(cls, model: str | None, trained: tuple[str, ...]) -> "Repertoire":
        """A model of several languages, or of one that was not known, reads any."""
        codes = tuple(get_language(code).code for code in trained)
        return cls(model, codes, len(codes) > 1 or codes == ("xx",))

    @classmethod
    def of_router(cls) -> "Repertoire":
        return cls(AUTO, general_languages(), model_for("xx") is not None)

    def reads(self, code: str) -> bool:
        return self.reads_others or code in self.codes

    def given(self, value: Any) -> str | None:
        """The language that a user names, if any."""
        code = checked_language(value, self.codes)
        if code and not self.reads(code):
            raise CorefZooError(self._refusal(code))
        return code

    def tell(self, text: str, warn: Callable[[str], None] | None = None) -> str:
        """The text's language or, where that is unsure, the likeliest that the model reads."""
        if self.codes == ("xx",):  # it has learned no language's pronouns or titles
            return "xx"
        usual = "en" if "en" in self.codes else self.codes[0]
        shares = language_shares(text, usual)
        if self.reads_others:
            return shares.first if shares.has_lead else usual
        if shares.clearly_lacks(self.codes) and identified_codes().issuperset(self.codes):
            raise CorefZooError(
                f"{self._refusal(shares.first)} To read it as {_name(usual)} all the same, "
                f"give the `language` {usual}, as with --language {usual}."
            )
        code = max(self.codes, key=lambda code: shares.by_code.get(code, 0))
        if warn and shares.first != code and shares.by_code[shares.first] > _LIKELY:
            first = _name(shares.first)
            warn(f"A text seems to be mostly in {first}, and is read as {_name(code)}.")
        return code

    def _refusal(self, code: str) -> str:
        if better := model_for(code):
            cure = f"Use {better}, or {AUTO} for texts in several languages."
        else:
            cure = "No shipped model reads it, so train one with `coref-zoo finetune`."
        own = " and ".join(map(_name, self.codes))
        return f"The text is in {_name(code)}, and {self.model or 'the model'} reads {own}. {cure}"


def _name(code: str) -> str:
    return get_language(code).name or f"the language {code!r}"
