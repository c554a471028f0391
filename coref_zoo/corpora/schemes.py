"""Annotation schemes: the conventions by which corpora disagree on what a mention is."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coref_zoo.errors import CorefZooError


@dataclass(frozen=True)
class Scheme:
    name: str
    singletons: bool = False  # it marks entities that are mentioned only once

    @property
    def nests_mentions(self) -> bool:
        """Whether a chain often has both `el candidato, Danilo Medina` and `Danilo Medina`."""
        return self.name == "ancora"


OWN = Scheme("own")  # of a user's file, unless a config says otherwise
SCHEMES = {
    scheme.name: scheme
    for scheme in (
        Scheme("ontonotes"),
        Scheme("gum", singletons=True),
        Scheme("litbank", singletons=True),
        Scheme("rucor"),
        Scheme("rucoco"),
        Scheme("ancora"),
        Scheme("narc", singletons=True),
        Scheme("gerdracor"),
        Scheme("openboek", singletons=True),
        OWN,
    )
}


def chosen_scheme(name: object, known: Sequence[str]) -> str | None:
    """A user's choice among a model's schemes. None is no choice."""
    if name is None:
        return None
    if isinstance(name, str) and name.lower() in known:
        return name.lower()
    cure = f"Choose one of {', '.join(known)}." if known else "Leave it out."
    raise CorefZooError(f"The model has no scheme {name!r}. {cure}")


def parse_scheme(setting: object) -> Scheme:
    """A config names a known scheme, or defines one: `{name: "legal", singletons: true}`."""
    if isinstance(setting, Mapping):
        name, singletons = setting.get("name", None), setting.get("singletons", False)
        is_name = isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_-]*", name)
        if not is_name or not isinstance(singletons, bool) or set(setting) - {"name", "singletons"}:
            raise CorefZooError(
                "A new scheme has a `name` in lower-case letters and digits, and may have "
                "`singletons`, as in {name: 'legal', singletons: true}."
            )
        return Scheme(str(name), singletons)
    if isinstance(setting, str) and setting.lower() in SCHEMES:
        return SCHEMES[setting.lower()]
    close = difflib.get_close_matches(str(setting).lower(), SCHEMES, n=1, cutoff=0.75)
    cure = f"Did you mean {close[0]}?" if close else f"Choose one of {', '.join(SCHEMES)}."
    raise CorefZooError(
        f"There is no scheme {setting!r}. {cure} To define a new one, write {{name: 'NAME'}}."
    )
