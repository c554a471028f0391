"""What the words before a colon can be."""

from enum import IntEnum


class LabelKind(IntEnum):
    """From the least to the most like a speaker."""

    HEADING = 0  # or a clause: `Note`, `He said`
    THING = 1  # though a nickname can be anything: `Battery`, `Солнышко`
    NAME = 2  # as far as is known
    PERSON = 3  # `Interviewer`, `Dr. Lund`, `Анна`
