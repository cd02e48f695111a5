"""Restore words that a wrong encoding, a style or a spammer has disguised."""

import re
from collections import Counter
from contextlib import suppress

LATIN_LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ"

# Windows-1252 leaves five bytes undefined, which come through as controls or as U+FFFD.
_BYTE_OF = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(256)}
TRAILING_BYTES = "".join(chr(point) for point, byte in _BYTE_OF.items() if 0x80 <= byte < 0xC0)
TRAILING_BYTES += "".join(map(chr, range(0x80, 0xA0))) + "\ufffd"
_TRAIL = f"[{TRAILING_BYTES}]"
_SEQUENCE = f"(?:[Â-ß]{_TRAIL}|[à-ï]{_TRAIL}{{2}}|ð{_TRAIL}{{3}})"
# `Spaß…` and `café »` are valid UTF-8 too, so it takes something that nobody writes.
_SURELY_MISREAD = re.compile(
    f"[a-z][Â-Î]{_TRAIL}|[Ã-Å](?![’ŠŽšž]){_TRAIL}[a-z]|â€|{_SEQUENCE}{{2}}(?<![À-Ý][ŠŽ])"
)
_MISREAD = re.compile(_SEQUENCE)

SMALL_CAPITALS = "ᴀʙᴄᴅᴇꜰɢʜᴊᴋʟᴍɴᴏᴘꞯꜱᴛᴜᴠᴡʏᴢ"
_PLAIN_LETTERS = str.maketrans(SMALL_CAPITALS + "ɪʀǫғ", "abcdefghjklmnopqstuvwyz" + "irqf")
_SMALL_CAPITAL = re.compile(f"[{SMALL_CAPITALS}]")

_ALPHABETS = {
    "Latn": f"{LATIN_LETTERS}ɐ-ʯᴀ-ᴢḀ-ỿꜰꜱꞯ",
    "Cyrl": "Ѐ-ҁҊ-ԯ",
    "Grek": "ΆΈ-ϡἀ-ᾼ",
}
_ANY_ALPHABET = "".join(_ALPHABETS.values())
_WORD = re.compile(f"[{_ANY_ALPHABET}]+")
_IN_ALPHABET = {script: re.compile(f"[{letters}]*") for script, letters in _ALPHABETS.items()}
# Letters that pass for one another: Latin, Cyrillic and Greek, with `-` where there is none.
_ALIKE = """
    AАΑ BВΒ CС- EЕΕ HНΗ IІΙ JЈ- KКΚ MМΜ N-Ν OОΟ PРΡ QԚ- SЅ- TТΤ WԜ- XХΧ YУΥ Z-Ζ -ГΓ -ПΠ -ФΦ
    aаα cс- dԁ- eе- hһ- ɩ-ι iіι jј- kкκ lӏ- oоο pрρ qԛ- sѕ- v-ν wԝ- xхχ yу- IӀ- YҮ-
    ëё- ËЁ- ïї- ÏЇ- èѐ- æӕ- ÆӔ- ăӑ- ĂӐ- ĕӗ- ĔӖ- çҫ- ÇҪ- öӧ- ÖӦ- ÿӱ- əә- ƏӘ- ɛԑε ɣ-γ ó-ό
"""
# Few languages have these, so a word that could be Latin is not respelt with them.
_RARE_CYRILLIC = frozenset("ԁһӏԛѕԝԚЅԜ")
_GREEK_LETTER = re.compile(f"[{_ALPHABETS['Grek']}]")
_INTO = {
    script: {
        ord(letter): alike[column]
        for alike in reversed(_ALIKE.split())
        for other, letter in enumerate(alike)
        if other != column and "-" not in (letter, alike[column])
    }
    for column, script in enumerate(_ALPHABETS)
}

_LONE = f"[{_ANY_ALPHABET}](?![{_ANY_ALPHABET}])"
_LONE_LETTERS = re.compile(f"(?<![{_ANY_ALPHABET}'’]){_LONE}(?: {_LONE})++")
_FEWEST_SPACED_OUT = 4


def decoded_again(text: str) -> str:
    """Mend UTF-8 that was read as Windows-1252 or Latin-1.

    >>> decoded_again("TÃ¼r"), decoded_again("Viel Spaß…")
    ('Tür', 'Viel Spaß…')
    """

    def decoded(match: re.Match[str]) -> str:
        with suppress(UnicodeError):
            return match[0].translate(_BYTE_OF).encode("latin-1").decode()
        return ""

    return _MISREAD.sub(decoded, text) if _SURELY_MISREAD.search(text) else text


def without_small_capitals(text: str) -> str:
    """`ɪ`, `ʀ`, `ǫ` and `ғ` are real letters too, so they stay in an otherwise ordinary word.

    >>> without_small_capitals("ɪ ᴀᴍ kɪtɪ")
    'i am kɪtɪ'
    """

    def plain(match: re.Match[str]) -> str:
        word = match[0]
        is_styled = _SMALL_CAPITAL.search(word) or not word.strip("ɪʀғsx")
        return word.translate(_PLAIN_LETTERS) if is_styled else word

    return _WORD.sub(plain, text) if _SMALL_CAPITAL.search(text) else text


def _spellings(word: str) -> dict[str, str]:
    """The word in each alphabet that has all its letters, or their look-alikes."""
    spelt = ((script, word.translate(table)) for script, table in _INTO.items())
    forms = {script: form for script, form in spelt if _IN_ALPHABET[script].fullmatch(form)}
    cyrillic = forms.get("Cyrl", word)
    if "Latn" in forms and cyrillic != word and not _RARE_CYRILLIC.isdisjoint(cyrillic):
        del forms["Cyrl"]
    return forms


def without_lookalikes(text: str) -> str:
    """Put each word that mixes Latin, Cyrillic or Greek into one of them, letter for letter.

    Words that only one alphabet can spell say which alphabets the text uses. The others follow
    them, even if every letter was swapped. A text with no mixed word is left alone.

    >>> without_lookalikes("Sеnd а сору") == "Send a copy"
    True
    """
    spellings = {word: _spellings(word) for word in _WORD.findall(text)}
    mixed = [forms for word, forms in spellings.items() if word not in forms.values()]
    greek = (word for word, forms in spellings.items() if list(forms) == ["Grek"])
    if not any(len(_GREEK_LETTER.findall(word)) > 1 for word in greek):
        for forms in mixed:
            forms.pop("Grek", None)  # `μM` and `Δx` are no Greek words
    if not any(mixed):
        return text
    used = Counter(script for forms in spellings.values() if len(forms) == 1 for script in forms)

    def restored(word: str, forms: dict[str, str]) -> str:
        def claim(script: str) -> tuple[bool, bool, int, int]:
            kept = sum(map(str.__eq__, word, forms[script]))
            return script in used, kept == len(word), used[script], kept

        return forms[max(forms, key=claim)] if forms else word

    chosen = {word: restored(word, forms) for word, forms in spellings.items()}
    return _WORD.sub(lambda match: chosen[match[0]], text)


def rejoined(text: str) -> str:
    """Close up letters that were spaced out. Wider gaps stay, as the gaps between words.

    Real words of one letter come two or three in a row, so a run so short is closed only in a text
    that is mostly spaced out.

    >>> rejoined("o n   s a l e"), rejoined("il y a un an")
    ('on   sale', 'il y a un an')
    """
    runs = [len(run) // 2 + 1 for run in _LONE_LETTERS.findall(text)]
    if max(runs, default=0) < _FEWEST_SPACED_OUT:
        return text
    fewest = 2 if 2 * sum(runs) > len(text.split()) else _FEWEST_SPACED_OUT
    return _LONE_LETTERS.sub(
        lambda run: run[0].replace(" ", "") if len(run[0]) // 2 + 1 >= fewest else run[0], text
    )
