"""What each code point is: its folded form, its script and its kind.

The table ships with the profiles, because `unicodedata` differs between Python versions and the
answers must not. Each code point has one 32-bit cell:

    bit 31       set for a capital
    bits 21-28   the script: an index into `script_codes()`, 0 for anything but a letter or mark
    bits 0-20    the folded (lower-case) code point

Anything that separates words has the cell `SPACE`, and anything to pass over has `IGNORED`.
Apostrophes and the digits 2 to 9 are joiners: they have no script until a word takes them in.
"""

from functools import cache

import numpy as np

from pylid.arrays import Array, code_points
from pylid.resources import DATA

SPACE = 0x20
IGNORED = 0
APOSTROPHE = 0x27
LETTER_DIGITS = "23456789"
SCRIPT_SHIFT = 21
LETTER_MASK = (1 << SCRIPT_SHIFT) - 1
CAPITAL = 1 << 31
INHERITED = 1  # the script of a combining mark that any script may use
LATIN = 2

# Scripts that put no space between words, and how many of their letters weigh as one word.
UNSPACED = {"Hani": 1, "Thai": 5, "Laoo": 5, "Khmr": 5, "Mymr": 5}

# How much of a word each letter is, in twentieths, where spaces do not show the words (in Tibetan,
# syllables): the median language's words over these scripts' letters, in FLORES's tuning half.
WORD_WEIGHT = 20
LETTER_WEIGHTS = {"Hani": 12, "Thai": 3.5, "Laoo": 3.5, "Khmr": 3, "Mymr": 3, "Tibt": 4}
_KANA_WEIGHT = 6

# Japanese mixes Han with kana inside a word, so they count as one script.
_GROUPS = dict.fromkeys(("Hans", "Hant", "Jpan", "Hira", "Kana", "Bopo"), "Hani") | {"Kore": "Hang"}


def script_group(script: str) -> str:
    """The tokeniser's script for a language's ISO 15924 code: `Jpan` is `Hani`."""
    return _GROUPS.get(script, script)


@cache
def _stored() -> dict[str, Array]:
    with np.load(DATA / "characters.npz") as archive:
        return dict(archive)


@cache
def script_codes() -> tuple[str, ...]:
    """The ISO 15924 code of each script index."""
    return tuple(_stored()["scripts"].tolist())


def _expanded(name: str) -> Array:
    table: Array = _stored()[f"{name}s"].repeat(_stored()[f"{name}_runs"])
    return table


@cache
def cells() -> Array:
    """Every code point's cell."""
    table = _expanded("cell")
    # Letters are stored as the distance to their folded form, which makes long equal runs.
    letters = (table >= 1 << SCRIPT_SHIFT).nonzero()[0]
    table[letters] ^= letters.astype(np.uint32)
    return table


@cache
def kinds() -> Array:
    """One ASCII byte for each code point, so that a short pattern can cut chat into tokens.

    `a` letter, `u` letter of an unspaced script, `h` Han or kana, `m` mark, `0` digit, `e` emoji,
    `t` emoji modifier, `f` half of a flag, `j` joiner, `i` other invisible, space, newline, `'`,
    `-`, `.` for a sentence's end, and `*` for the rest. ASCII punctuation stands for itself.
    """
    return _expanded("kind")


@cache
def pair_bits() -> Array:
    """The table that `signs` reads. It ends with Unicode's second plane."""
    return _expanded("pair")


@cache
def roles() -> Array:
    """The table that `scraps` reads."""
    return _expanded("role")


@cache
def _script_weights() -> Array:
    return np.array([LETTER_WEIGHTS.get(code, 0) for code in script_codes()], np.float32)


def letter_weights(points: Array) -> Array:
    """How many twentieths of a word each code point is; 0 where a word is what spaces enclose.

    >>> letter_weights(np.array([ord(letter) for letter in "a語のก"])).tolist()
    [0.0, 12.0, 6.0, 3.5]
    """
    folded = cells().take(points)
    weights: Array = _script_weights().take(folded >> SCRIPT_SHIFT & 0xFF)
    weights[(folded & LETTER_MASK) >> 8 == 0x30] = _KANA_WEIGHT
    return weights


@cache
def letters_in(script: int) -> int:
    """How many code points a script has."""
    return int(np.count_nonzero(cells() >> SCRIPT_SHIFT & 0xFF == script))


def scripts_in(text: str) -> list[int]:
    """The index of each script that a text has letters of."""
    if text.isascii():
        return [LATIN]
    found = cells().take(code_points("".join(set(text)))) >> SCRIPT_SHIFT & 0xFF
    return sorted({LATIN, *found[found > INHERITED].tolist()})
