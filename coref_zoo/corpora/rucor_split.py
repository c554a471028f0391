"""RuCor's split, which its release lacks, by `doc_id`.

The test set is that of Toldova and Ionov 2017, recovered from github.com/max-ionov/rucoref.
The dev set was drawn at random from their training documents. The rest is for training.
"""

_DEV = "6 16 24 30 60 62 69 90 98 114 251 265 300 311 312 332 702 710 716 734"
_TEST = (
    "3 11 15 18 19 21 22 41 55 56 57 64 67 68 71 72 77 82 83 87 92 93 94 95 96 115 204 209 212 "
    "215 252 268 272 277 280 282 290 302 303 306 318 330 336 338 340 700 712 715 718 720 728 730 "
    "731 732 735"
)
_HELD_OUT = dict.fromkeys(_DEV.split(), "dev") | dict.fromkeys(_TEST.split(), "test")


def split_of(doc_id: str) -> str:
    return _HELD_OUT.get(doc_id, "train")
