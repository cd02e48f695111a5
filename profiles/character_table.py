"""Build the table that `pylid.text.characters` reads, from pinned Unicode data."""

import numpy as np
import unicodedata2 as unicode
from fontTools.unicodedata import script, script_extension

from pylid.arrays import Array, run_sizes, run_starts
from pylid.text.characters import (
    APOSTROPHE,
    CAPITAL,
    IGNORED,
    LETTER_DIGITS,
    SCRIPT_SHIFT,
    SPACE,
    UNSPACED,
    script_group,
)

# Letters that people type for one another.
_SAME_LETTER = dict(zip("İșțςǝӏѐѝԑͻↄ", "işţσəіеиɛɔɔ", strict=True))
# Modifier letters and the saltillo stand where others type an apostrophe.
_APOSTROPHES = "'’‘`´ʼʻʽʾʿʹˈꞌꞋ＇‛′׳"
# Vowel points, the Arabic stretching line and fillers come and go with the writer. The dot above
# is what lower-casing İ leaves behind.
_PASSED_OVER = {
    *range(0x064B, 0x0653), 0x0640, 0x0670, *range(0x0591, 0x05BE), 0x05BF, 0x05C1, 0x05C2, 0x05C7,
    0x0307, 0x034F, 0x115F, 0x1160, 0x3164, 0xFFA0, *range(0xFE00, 0xFE10),
    *range(0xE0100, 0xE01F0), *range(0x0332, 0x0339),
}  # fmt: skip
_SENTENCE_ENDS = "!?…。！？।॥؟۔።။។།"
_EMOJI_BLOCKS = ((0x2190, 0x2BFF), (0x1F000, 0x1FAFF))


def _script(character: str) -> str:
    code = script(character)
    if code in ("Zyyy", "Zinh"):
        users = {script_group(user) for user in script_extension(character)}
        if len(users) == 1:
            return users.pop()
        if unicode.category(character)[0] == "M":
            return "Arab" if "Arab" in users else "Zinh"
    return script_group(code)


def _fold(character: str) -> tuple[str, str] | None:
    """A letter's folded form and script, or `None` for anything else."""
    if unicode.category(character)[0] not in "LM" or character in _APOSTROPHES + "ªºℹ":
        # Circled and squared letters are symbols to Unicode, and letters to readers.
        plain = unicode.normalize("NFKC", character)
        styled = len(plain) == 1 and plain.isascii() and plain.isalpha() and character not in "ªºℹⓂ"
        return (plain.lower(), "Latn") if styled else None
    # Text arrives in NFKC, but an older Python does not know the newest styled letters.
    plain = unicode.normalize("NFKC", character)[0]
    lower = _SAME_LETTER.get(plain, plain.lower()[0])
    lower = _SAME_LETTER.get(lower, lower)
    code = _script(lower)
    return None if code in ("Zyyy", "Zzzz") else (lower, code)


def _kind(character: str, code: str | None, ignored: bool) -> str:
    point, category = ord(character), unicode.category(character)
    if point == 0x200D:
        return "j"
    if point in (0xFE0F, 0x20E3) or 0x1F3FB <= point <= 0x1F3FF or 0xE0020 <= point <= 0xE007F:
        return "t"
    if ignored:
        return "i"
    if code:
        return (
            "m" if code == "Zinh" else "h" if code == "Hani" else "u" if code in UNSPACED else "a"
        )
    if character in _APOSTROPHES:
        return "'"
    if character in "\n\r\v\f\x85\u2028\u2029":
        return "\n"
    if category in ("Zs", "Cc"):
        return " "
    if category == "Nd":
        return "0"
    if character in _SENTENCE_ENDS:
        return "."
    if character in "‐‑":
        return "-"
    if 0x1F1E6 <= point <= 0x1F1FF:
        return "f"
    if any(first <= point <= last for first, last in _EMOJI_BLOCKS):
        return "e"
    return character if character.isascii() else "*"


def build() -> dict[str, Array]:
    """The arrays of `characters.npz`."""
    scripts = ["Zyyy", "Zinh", "Latn"]
    cells, kinds = np.full(0x110000, SPACE, np.uint32), np.zeros(0x110000, np.uint8)
    for point in range(0x110000):
        character = chr(point)
        category = unicode.category(character)
        ignored = point in _PASSED_OVER or category in ("Cf", "Me")
        letter = None if ignored or category in ("Cn", "Co", "Cs") else _fold(character)
        if ignored:
            cells[point] = IGNORED
        elif character in _APOSTROPHES:
            cells[point] = APOSTROPHE
        elif character in LETTER_DIGITS:
            cells[point] = point
        elif letter:
            folded, code = letter
            if code not in scripts:
                scripts.append(code)
            capital = CAPITAL if category in ("Lu", "Lt") else 0
            cells[point] = capital | scripts.index(code) << SCRIPT_SHIFT | ord(folded) ^ point
        kinds[point] = ord(_kind(character, letter[1] if letter else None, ignored))
    arrays = {"scripts": np.array(scripts)}
    for name, table in (("cell", cells), ("kind", kinds)):
        starts = run_starts(table)
        arrays[f"{name}s"] = table[starts]
        arrays[f"{name}_runs"] = run_sizes(starts, len(table)).astype(np.int32)
    return arrays
