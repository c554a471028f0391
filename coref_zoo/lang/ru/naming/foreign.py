"""Declines names that the Russian dictionary lacks, by their last letters."""

import re
from typing import NamedTuple

_CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
# What a stem ends in, its endings in those cases, and whether a woman's name takes them too.
_DECLENSIONS = (
    ("[бвгдзклмнпрстфх]", ",а,у,а,ом,е", False),
    ("[жшчщц]", ",а,у,а,ем,е", False),
    ("[лнр]", "ь,я,ю,я,ем,е", False),
    ("[аеоуэ]", "й,я,ю,я,ем,е", False),
    ("[бвдзлмнпрстф]", "а,ы,е,у,ой,е", True),
    ("[гкх]", "а,и,е,у,ой,е", True),
    ("и", "я,и,и,ю,ей,и", True),
)


class Foreign(NamedTuple):
    stem: str
    endings: tuple[str, ...] = ("",) * len(_CASES)

    @classmethod
    def read(cls, word: str, case: str, gender: str) -> "Foreign | None":
        """The word as a name in that case. None if it cannot be, or could be of two names."""
        found = []
        for before, listed, for_women in _DECLENSIONS:
            endings = tuple(listed.split(","))
            ending = endings[_CASES.index(case)]
            if (for_women or gender == "masc") and re.search(f"\\w{before}{ending}$", word):
                found.append(cls(word.removesuffix(ending), endings))
        is_fixed = word[-1] in "оеиуюэ" or (gender == "femn" and word[-1] not in "аяы")
        if case == "nomn" and re.search("[а-я]{4}(ым|ом|ем|ой)$", word):
            return None  # more likely an instrumental
        if not found:
            return cls(word) if is_fixed else None
        # `Кворку` is nearly always `Кворк`, but `Кворке` is as likely to be that in every case.
        is_sure = not is_fixed or word[-1] == "й" or (case, word[-1]) == ("datv", "у")
        return found[0] if len(found) == 1 and is_sure else None

    def declined(self, case: str, is_animate: bool) -> str:
        if case == "accs" and not is_animate and self.endings[0] not in ("а", "я"):
            case = "nomn"
        return self.stem + self.endings[_CASES.index(case)]
