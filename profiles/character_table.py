"""Build the table that `pylid.text.characters` reads, from pinned Unicode data."""

import re
from collections.abc import Callable
from string import ascii_letters, digits

import numpy as np
import unicodedata2 as unicode
from fontTools.unicodedata import script, script_extension

from pylid.arrays import Array, code_points, run_sizes, run_starts
from pylid.text import disguises, scraps, signs
from pylid.text.characters import (
    APOSTROPHE,
    CAPITAL,
    IGNORED,
    LATIN,
    LETTER_DIGITS,
    LETTER_MASK,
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
# Faces are drawn with these, and with symbols.
_DRAWING = "•·・･‿゚゜ﾟ*ˇ"
_PHONETIC = re.compile(f"(?![{disguises.SMALL_CAPITALS}])[ʔ-˿ᴀ-ᶿ]")
_PAIRED_POINTS = 0x20000

Test = Callable[[str], object]


def _script(character: str) -> str:
    code = script(character)
    if character in "\u3099\u309a":  # NFKC joins these to their kana, so any that is left is stray
        return "Zinh"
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


def _role(character: str, cell: int) -> int:
    """What `scraps` takes a character for."""
    script, category = cell >> SCRIPT_SHIFT & 0xFF, unicode.category(character)
    if script == LATIN and _PHONETIC.match(chr(cell & LETTER_MASK ^ ord(character))):
        return scraps.FIRST_SCRIPT + scraps.PHONETIC
    if script >= LATIN and character not in _DRAWING:
        return scraps.FIRST_SCRIPT + min(script, 0xFF - scraps.FIRST_SCRIPT)
    if character in _DRAWING or (category in ("Sm", "Sk", "So", "Pc") and character < "\U0001f000"):
        return ord("s")
    return ord("b" if category in ("Ps", "Pe") else " " if character.isspace() else ".")


def _sign_pairs(
    cells: Array, roles: Array, scripts: list[str]
) -> dict[int, list[tuple[Test, Test]]]:
    """For each step of cleaning, the tests of the first and the second character of its signs."""
    composed = [
        parts
        for point in range(_PAIRED_POINTS)
        if (parts := unicode.decomposition(chr(point)).split())[1:]
        and parts[0][0] != "<"
        and unicode.normalize("NFC", chr(point)) == chr(point)
    ]
    bases, accents = ({chr(int(parts[side], 16)) for parts in composed} for side in (0, 1))

    def anything(_: str) -> bool:
        return True

    def among(characters: str) -> Test:
        return set(characters).__contains__

    def written(*codes: str) -> Test:
        wanted = [scripts.index(code) for code in codes]
        return lambda c: int(cells[ord(c)]) >> SCRIPT_SHIFT & 0xFF in wanted

    def is_jamo(character: str) -> bool:
        return "\u1100" <= character <= "\u11ff"

    def is_base(character: str) -> bool:
        first = unicode.normalize("NFD", character)[0]
        return character in bases or first in bases or is_jamo(first)

    def is_foreign(character: str) -> bool:
        role = roles[ord(character)] - scraps.FIRST_SCRIPT
        return bool(role >= 0 and role not in (LATIN, scripts.index("Hani")))

    letter, digit = among(ascii_letters), among(digits)
    return {
        signs.NOISE: [
            (anything, among("@<&/=#`[")),
            (among(".:;" + digits), letter),
            (letter, digit),
            (among(":;"), among("-" + digits)),
        ],
        signs.UNNORMALISED: [
            (anything, among(disguises.SMALL_CAPITALS)),
            (is_base, lambda c: c in accents or is_jamo(c)),
            (unicode.combining, unicode.combining),
        ],
        signs.MISREAD: [(lambda c: "Â" <= c <= "ð", among(disguises.TRAILING_BYTES))],
        signs.MIXED_SCRIPTS: [
            (written("Cyrl", "Grek"), written("Latn")),
            (written("Latn", "Grek"), written("Cyrl")),
            (written("Latn", "Cyrl"), written("Grek")),
        ],
        signs.SCRAPS: [
            (
                anything,
                lambda c: roles[ord(c)] == ord("s") or "ᴀ" <= c <= "ᶿ" or written("Grek")(c),
            ),
            (is_foreign, among("(")),
            (among(")"), is_foreign),
            (is_foreign, written("Hani")),
        ],
        signs.SPACED_OUT: [(among(" "), written("Latn", "Cyrl", "Grek"))],
    }


def _pair_bits(cells: Array, roles: Array, scripts: list[str]) -> Array:
    """The table that `signs` reads. A character also takes part as what NFKC makes of it."""
    tests: list[tuple[int, tuple[Test, Test]]] = []
    for mask, pairs in _sign_pairs(cells, roles.astype(np.intp), scripts).items():
        tests += zip([1 << bit for bit in range(16) if mask >> bit & 1], pairs, strict=True)
    table = np.zeros(_PAIRED_POINTS, np.uint32)
    for point in range(_PAIRED_POINTS):
        for bit, (begins, ends) in tests:
            table[point] |= bit * (bool(begins(chr(point))) << 16 | bool(ends(chr(point))))
    folded = cells ^ np.where(cells >> SCRIPT_SHIFT, np.arange(len(cells), dtype=np.uint32), 0)
    for point in range(_PAIRED_POINTS):
        plain = code_points(unicode.normalize("NFKC", chr(point)))
        if plain.tolist() != [point] and plain.max() < _PAIRED_POINTS:
            table[point] |= table[plain[-1]] & 0xFFFF0000 | table[plain[0]] & 0xFFFF
        # The cell stands in for NFKC, but for a character that becomes several or changes kind.
        changes = (folded[plain] != folded[point]).any() or (
            len(plain) > 1 and cells[point] != SPACE
        )
        if changes:
            table[point] |= signs.UNNORMALISED & -signs.UNNORMALISED
    return table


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
    roles = np.array(
        [_role(chr(point), cell) for point, cell in enumerate(cells.tolist())], np.uint8
    )
    pairs = _pair_bits(cells, roles, scripts)
    arrays = {"scripts": np.array(scripts)}
    for name, table in (("cell", cells), ("kind", kinds), ("role", roles), ("pair", pairs)):
        starts = run_starts(table)
        arrays[f"{name}s"] = table[starts]
        arrays[f"{name}_runs"] = run_sizes(starts, len(table)).astype(np.int32)
    return arrays
