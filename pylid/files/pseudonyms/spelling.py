"""Words as names are compared: whatever their case, accents and decoration."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pylid.arrays import code_points
from pylid.text.characters import kinds

_HANGUL = ((0x1100, 0x11FF), (0xAC00, 0xD7A3))  # spaced, but its particles join the name
_WORD = re.compile(rb"a[am]*+(?:[ij]++a[am]*+)*+|[hu][hum]*+")
_OPTIONAL_MARKS = re.compile(
    "[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u093c\u09bc\xad\u200b-\u200f"
    "\u0bcd\u0c4d\u0ccd\u0d4d]"  # the viramas of South India, which an ending displaces
)
_PLAIN_LETTERS = str.maketrans("ıøłđðəةىيكµ", "iolddeهییکm")
_TYPED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae"})
_STRETCHED = re.compile(r"(.)\1{2,}")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    spaced: bool  # False for a whole run of Chinese, Japanese, Korean or Thai

    @property
    def key(self) -> str:
        return folded(self.text)


def words_of(text: str) -> list[Word]:
    """The runs of letters. An apostrophe, a hyphen or a digit ends one."""
    points = code_points(text)
    shadow = kinds().take(points)
    for first, last in () if text.isascii() else _HANGUL:
        shadow[(points >= first) & (points <= last)] = ord("h")
    return [
        Word(text[found.start() : found.end()], *found.span(), found[0].startswith(b"a"))
        for found in _WORD.finditer(shadow.tobytes())
    ]


@lru_cache(maxsize=1 << 16)
def folded(word: str) -> str:
    """
    >>> folded("İpek"), folded("YILMAZ") == folded("Yılmaz"), folded("𝓝𝓾́ñez"), folded("Raviii")
    ('ipek', True, 'nunez', 'ravi')
    """
    plain = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", word).casefold())
    return _STRETCHED.sub(r"\1", plain.translate(_PLAIN_LETTERS))


def spellings(name: str) -> set[str]:
    """
    >>> sorted(spellings("Müller"))
    ['mueller', 'muller']
    """
    return {folded(name), folded(unicodedata.normalize("NFC", name).lower().translate(_TYPED_OUT))}


def humps(word: str) -> list[str]:
    """
    >>> humps("HappyBirthdayRavi"), humps("RAVI")
    (['Happy', 'Birthday', 'Ravi'], ['RAVI'])
    """
    cuts = [at for at in range(1, len(word)) if word[at - 1].islower() and word[at].isupper()]
    return [word[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def is_caseless(word: str) -> bool:
    return word.lower() == word.upper()
