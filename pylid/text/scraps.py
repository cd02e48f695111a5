"""Find letters that are drawn or calculated with, not read: `ಠ_ಠ`, `¯\\_(ツ)_/¯`, `2π`, `5 µm`.

The patterns run on a shadow of the text, in which a letter is replaced by a code for its script and
anything else by its role: `s` symbol, `b` bracket, `.` other punctuation, or a space. A script that
has real words becomes `w`.
"""

import re
from collections.abc import Iterator

import numpy as np

from pylid.arrays import code_points
from pylid.text.characters import roles, script_codes

# Script number n has the role FIRST_SCRIPT + n. Phonetic letters (ʕ, ᴥ) count as a script.
FIRST_SCRIPT = 0x80
PHONETIC = 0
_LATIN = "\x82"

_WORD = re.compile(r"([\x81-\xff])\1\1++")
_SCRAP = re.compile(r"([\x81-\xff])\1?|\x80")
# A face has spaces only between its brackets, which may be phonetic letters.
_STRETCH = re.compile(r"(?:b[^wb]{0,12}+b|\x80[^wb]{0,8}\x80|[^ w])++")
_FACE_POINTS = 3
_GREEK_SYMBOLS = re.compile("(?<!g)g(?!g)|(?<=s)gg|gg(?=s| s)")


def scrap_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each face, and of each Greek letter that is used as a symbol.

    Only a script that has no word of three letters in the text can give scraps.

    >>> text = "so α = 2 ʕ•ᴥ•ʔ"
    >>> sorted(text[start:end] for start, end in scrap_spans(text))
    ['ʕ•ᴥ•ʔ', 'α']
    """
    shadow = roles().take(code_points(text).view(np.int32), mode="clip").tobytes().decode("latin-1")
    shadow, place = shadow.replace(_LATIN, "w"), 0
    while not shadow.isascii() and (word := _WORD.search(shadow, place)):
        shadow, place = shadow.replace(word[1], "w"), word.end()
    if shadow.isascii():
        return
    for stretch in _STRETCH.finditer(shadow):
        if _is_face(stretch[0]):
            drawn = [at for at in range(*stretch.span()) if not _is_whole_word(text[at])]
            yield from [(drawn[0], drawn[-1] + 1)] if drawn else ()
    greek = chr(FIRST_SCRIPT + script_codes().index("Grek"))
    if shadow.strip(f" .{greek}") or any(map(str.isdigit, text)):
        yield from map(re.Match.span, _GREEK_SYMBOLS.finditer(shadow.replace(greek, "g")))


def _is_whole_word(character: str) -> bool:
    """An ideograph or a Hangul syllable beside a face is no part of it: `好(^_^)`."""
    return "㐀" <= character <= "鿿" or "가" <= character <= "힣"


def _is_face(stretch: str) -> bool:
    """A point for each lone letter, and one each for symbols, brackets and a mix of scripts."""
    scraps = [match[0] for match in _SCRAP.finditer(stretch)]
    lone = [scrap for scrap in scraps if len(scrap) == 1]
    points = len(lone) + ("s" in stretch) + ("b" in stretch) + (len(set(lone)) > 1)
    return points >= _FACE_POINTS
